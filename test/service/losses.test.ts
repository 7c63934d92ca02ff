import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, longCall, startInProcess } from "../fake/index.ts";
import { approvalsOf, bash, ownerSaves } from "../support/gate.ts";

test("a member may delete its own fresh scratch, but neither the owner's files nor another member's", async () => {
  const rig = await startInProcess({ hasRealClock: true });
  await ownerSaves(rig, "drafts/plan.md");
  const [builder, reviewer] = await rig.team(["builder", "reviewer"], ["builder", "reviewer"]);
  const has = (path: string) => existsSync(join(rig.project, path));
  await rig.play(builder, bash("mkdir trial && seq 3 | split -l 1 - trial/"));
  await rig.play(builder, call("Write", { file_path: join(rig.project, "probe.js"), content: "1" }));
  await rig.play(reviewer, bash("echo found > review.md"));
  await rig.play(builder, bash("echo more >> drafts/plan.md"));
  await ownerSaves(rig, "photos/a.jpg");

  expect(await rig.play(builder, bash("rm -r drafts"))).toContain("question 1");
  expect(await rig.play(builder, bash("rm -r photos"))).toContain("question 2");
  expect(await rig.play(builder, bash("rm review.md"))).toContain("question 3");
  await rig.play(builder, bash("rm -r trial probe.js"));
  const all = ["drafts", "photos", "review.md", "trial", "probe.js"];
  expect(all.filter(has)).toEqual(["drafts", "photos", "review.md"]);
});

test("a file that the owner saves after a member has crashed in a command is not that member's scratch", async () => {
  const rig = await startInProcess({ hasRealClock: true });
  const [builder] = await rig.team(["builder"], ["builder"]);
  rig.model.on(builder, "Build it", longCall(bash("make")).step);
  await builder.type("Build it");
  await rig.settle();
  await builder.crash();
  await ownerSaves(rig, "plan.md");
  await builder.resume();

  await rig.play(builder, bash("rm plan.md"));
  expect(await approvalsOf(rig)).toHaveLength(1);
  expect(existsSync(join(rig.project, "plan.md"))).toBe(true);
});

test("a command that the charter lists waits for the owner, and always makes it a standing permission", async () => {
  const rig = await startInProcess();
  const [builder] = await rig.team(["builder"], ["builder"]);
  await rig.set({ gate: "none", gatedCommands: "touch shipped*" });
  const ship = bash("touch shipped.txt");
  expect(await rig.play(builder, ship)).toContain("question 1");
  expect(existsSync(join(rig.project, "shipped.txt"))).toBe(false);

  await rig.answer("1 always");
  await rig.settle();
  for (const _ of [1, 2]) await rig.play(builder, ship);
  expect(existsSync(join(rig.project, "shipped.txt"))).toBe(true);
  expect(await approvalsOf(rig)).toEqual([]);
  expect(await rig.log({ kind: "permission_used" })).toHaveLength(1);
  expect(rig.read("docs/chief-of-staff.md")).toContain("kind: command; command: touch shipped.txt");
});
