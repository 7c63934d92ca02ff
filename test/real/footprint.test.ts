import { mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BUDGET, footprintOf, hooksOnRead } from "../rig/footprint.ts";
import { call, startRig } from "../rig/index.ts";
import { checkout } from "../support/checkout.ts";

test.for(["en", "zh-TW"])("in %s, each request has our skills, within our budget", async (lang) => {
  const rig = await startRig();
  const members = ["builder", "reviewer", "tester"];
  const [builder, chief] = await rig.team(members, ["builder", "chief-of-staff"], "--lang", lang);
  expect((await footprintOf(rig, builder)).ours).toBeLessThanOrEqual(BUDGET.worker);
  expect((await footprintOf(rig, chief)).ours).toBeLessThanOrEqual(BUDGET.chief);

  // A Markdown formatter takes front matter for a rule and a heading, so biome.json keeps it away from these files.
  const skills = join(checkout, "plugin/skills");
  expect(rig.model.turnsOf(builder)[0].all, "a skill that is the owner's alone").not.toContain("chief:join");
  for (const name of readdirSync(skills).filter((it) => it !== "join")) {
    const [, description] = /^---\ndescription: (.+)\n---\n/.exec(readFileSync(join(skills, name, "SKILL.md"), "utf8"));
    expect(rig.model.turnsOf(builder)[0].all).toContain(`chief:${name}: ${description}`);
  }

  // The schemas leave out null and do not forbid other arguments. The service still takes the one and refuses the other.
  const question = { question: "Use Postgres?", recommended: "Yes" };
  expect(await rig.use(builder, "ask", { ...question, blocks: null, choices: null })).toContain("Question 1.");
  expect(await rig.use(builder, "ask", { ...question, urgency: "high" })).toContain("urgency");
});

test("a read meets no hook, unless it leads into our state or some charter names the tool", async () => {
  const rig = await startRig();
  await rig.team(["builder"]);
  const launch = { args: ["--include-hook-events", "--allowedTools", "Read", "Grep", "Glob"] };
  const builder = await rig.desktop("builder", launch);
  expect(await hooksOnRead(rig, builder)).toBe(0);

  const [state] = rig.stateDirs();
  symlinkSync(state, join(rig.project, "shortcut"));
  const reaches = [
    call("Read", { file_path: join(rig.project, "shortcut/gate.json") }),
    call("Grep", { pattern: "builder", path: state }),
    call("Glob", { pattern: "*", path: state }),
  ];
  for (const step of reaches) expect(await rig.play(builder, step)).toContain("closed to sessions");

  await rig.set({ gatedTools: "Re*" });
  expect(await hooksOnRead(rig, await rig.desktop("visitor", launch))).toBeGreaterThan(0);
  await rig.set({ gatedTools: "none" });
  expect(await hooksOnRead(rig, await rig.desktop("later", launch))).toBe(0);
});

test("our state stays closed to reads where a symbolic link has taken it elsewhere", async () => {
  const rig = await startRig();
  const elsewhere = join(rig.root, "elsewhere");
  for (const folder of [elsewhere, join(rig.env.HOME, ".local/state")]) mkdirSync(folder, { recursive: true });
  symlinkSync(elsewhere, join(rig.env.HOME, ".local/state/chief-of-staff"));
  await rig.team(["builder"]);
  const builder = await rig.desktop("builder", { args: ["--allowedTools", "Read"] });
  await rig.member("builder", (it) => it.linked);
  const file_path = join(realpathSync(rig.stateDirs()[0]), "gate.json");
  expect(await rig.play(builder, call("Read", { file_path }))).toContain("closed to sessions");
});
