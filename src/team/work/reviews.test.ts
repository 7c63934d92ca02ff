import { expect, test } from "vitest";
import { makeWorld } from "../../../test/support/world.ts";
import { SECOND } from "../core/time.ts";

const done = (world) => world.status().done.map((it) => [it.by, it.verified]);

test("work that is sent back is not done, even when its check fails, and its author cannot pass the next commit", () => {
  const world = makeWorld();
  world.report("builder", { commit: "c1", next: "reviewer" });
  world.turn("reviewer");
  world.report("reviewer", { commit: "c1", verdict: "FIX" }, [
    { kind: "check", name: "test", log: "", tail: "", fault: "failed" },
  ]);
  expect([world.postsTo("builder", "handoff").length, done(world)]).toEqual([1, []]);
  world.turn("builder");
  world.report("builder", { commit: "c2", verdict: "PASS" });
  world.pass(30 * SECOND);
  expect([done(world), world.alerts()]).toEqual([[["builder", false]], []]);
});

test("with a tester the work is finished once, and a new commit voids both passes", () => {
  const world = makeWorld({ members: ["builder", "reviewer", "tester"] });
  world.report("builder", { commit: "c1", next: "reviewer" });
  world.turn("reviewer");
  world.report("reviewer", { commit: "c1", verdict: "PASS", next: "tester" });
  world.turn("tester");
  world.pass(30 * SECOND);
  expect(world.alerts()).toEqual([]);
  world.report("tester", { commit: "c1", verdict: "PASS" });
  world.pass(30 * SECOND);
  expect(world.alerts()).toHaveLength(1);
  world.report("builder", { commit: "c2" });
  expect(done(world).map(([, verified]) => verified)).toEqual([true, false, false, true]);
});

test("STOP becomes a question for the owner, and the work goes no further", () => {
  const world = makeWorld();
  world.report("builder", { commit: "c1" });
  world.report("reviewer", { commit: "c1", verdict: "STOP", next: "builder" });
  expect([world.status().questions.map((it) => it.blocks), world.posts]).toEqual([["this step"], []]);
});
