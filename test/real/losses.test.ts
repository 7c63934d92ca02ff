import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startRig } from "../rig/index.ts";
import { approvalsOf, bash, ownerSaves } from "../support/gate.ts";
import { until } from "../support/until.ts";

test("a real session deletes its own scratch unasked, and waits before a file that the owner made between its turns", async () => {
  const rig = await startRig({ unprivileged: true });
  await rig.team(["builder"], ["chief-of-staff"]);
  const builder = await rig.desktop("builder", { mode: "bypassPermissions" });
  await rig.play(builder, bash("mkdir trial && echo 1 > trial/a.txt"));
  await ownerSaves(rig, "drafts/plan.md");
  await rig.play(builder, bash("rm -r trial"));
  expect(await rig.play(builder, bash("rm -r drafts"))).toContain("question 1");
  expect(["trial", "drafts"].filter((path) => existsSync(join(rig.project, path)))).toEqual(["drafts"]);
  expect(await rig.json("gate", "rm -r drafts")).toMatchObject({
    gated: true,
    kind: "delete",
    loses: ["drafts/plan.md"],
  });
});

test("a file that the owner saves while a real session waits at a dialog is not that session's scratch", async () => {
  const rig = await startRig();
  await rig.team(["builder"], ["chief-of-staff"]);
  const builder = await rig.desktop("builder", { mode: "default", args: ["--allowedTools=Bash(rm:*)"] });
  const played = rig.play(builder, bash("touch probe.js"));
  await until("the dialog is in the round", async () => (await approvalsOf(rig)).length === 1);
  await ownerSaves(rig, "plan.md");
  await rig.answer("1 yes");
  await played;
  expect(await rig.play(builder, bash("rm plan.md"))).toContain("question 2");
  await rig.play(builder, bash("rm probe.js"));
  expect(["plan.md", "probe.js"].filter((path) => existsSync(join(rig.project, path)))).toEqual(["plan.md"]);
});
