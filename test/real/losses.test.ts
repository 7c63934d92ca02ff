import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startRig } from "../rig/index.ts";
import { bash } from "../support/gate.ts";

test("a real session deletes its own scratch unasked, and waits before a file that the owner made between its turns", async () => {
  const rig = await startRig({ unprivileged: true });
  await rig.team(["builder"], ["chief-of-staff"]);
  const builder = await rig.desktop("builder", { mode: "bypassPermissions" });
  await rig.play(builder, bash("mkdir trial && echo 1 > trial/a.txt"));
  rig.write("drafts/plan.md", "The owner's");
  await rig.play(builder, bash("rm -r trial"));
  expect(await rig.play(builder, bash("rm -r drafts"))).toContain("question 1");
  expect(["trial", "drafts"].filter((path) => existsSync(join(rig.project, path)))).toEqual(["drafts"]);
  expect(await rig.json("gate", "rm -r drafts")).toMatchObject({
    gated: true,
    kind: "delete",
    loses: ["drafts/plan.md"],
  });
});
