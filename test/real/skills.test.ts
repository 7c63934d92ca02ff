import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startRig } from "../rig/index.ts";
import { checkout } from "../support/checkout.ts";

// A Markdown formatter takes front matter for a rule and a heading, so biome.json keeps it away from these files.
test("Claude Code tells the model of each skill by its own description", async () => {
  const rig = await startRig();
  const [builder] = await rig.team(["builder"], ["builder"]);
  await builder.type("hello");
  const { all } = await rig.model.heard(builder, "hello");
  const folder = join(checkout, "plugin/skills");
  for (const name of readdirSync(folder)) {
    const [, description] = /^---\ndescription: (.+)\n---\n/.exec(readFileSync(join(folder, name, "SKILL.md"), "utf8"));
    expect(all).toContain(`chief:${name}: ${description}`);
  }
});
