import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, startInProcess } from "../fake/index.ts";
import { approvalsOf, bash } from "../support/gate.ts";

test("a member may delete its own fresh scratch, but neither the owner's files nor another member's", async () => {
  const rig = await startInProcess();
  rig.write("drafts/plan.md", "The owner's");
  const [builder, reviewer] = await rig.team(["builder", "reviewer"], ["builder", "reviewer"]);
  const has = (path: string) => existsSync(join(rig.project, path));
  await rig.play(builder, bash("mkdir trial && seq 3 | split -l 1 - trial/"));
  await rig.play(builder, call("Write", { file_path: join(rig.project, "probe.js"), content: "1" }));
  await rig.play(reviewer, bash("echo found > review.md"));
  await rig.play(builder, bash("echo more >> drafts/plan.md"));
  await rig.settle();
  rig.write("photos/a.jpg", "The owner's too");

  expect(await rig.play(builder, bash("rm -r drafts"))).toContain("question 1");
  expect(await rig.play(builder, bash("rm -r photos"))).toContain("question 2");
  expect(await rig.play(builder, bash("rm review.md"))).toContain("question 3");
  await rig.play(builder, bash("rm -r trial probe.js"));
  const all = ["drafts", "photos", "review.md", "trial", "probe.js"];
  expect(all.filter(has)).toEqual(["drafts", "photos", "review.md"]);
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
