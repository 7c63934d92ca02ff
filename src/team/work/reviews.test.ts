import { expect, test } from "vitest";
import { makeWorld } from "../../../test/support/world.ts";
import { SECOND } from "../core/time.ts";
import { proofChecked } from "./proof.ts";
import { report } from "./reports.ts";

const done = (world) => world.status().done.map((it) => [it.by, it.verified]);

test("work that is sent back is not done, even when its check fails, and its author cannot pass the next commit", () => {
  const world = makeWorld();
  world.report("builder", { commit: "c1", next: "reviewer" });
  world.turn("reviewer");
  world.report("reviewer", { commit: "c1", verdict: "FIX" }, [
    { kind: "check", name: "test", log: "", tail: "", tests: null, fault: "failed" },
  ]);
  expect([world.postsTo("builder", "handoff").length, done(world)]).toEqual([1, []]);
  world.turn("builder");
  world.report("builder", { commit: "c2", verdict: "PASS" });
  world.pass(30 * SECOND);
  expect([done(world), world.alerts()]).toEqual([[["builder", false]], []]);
});

test("with a tester the work is finished once, and a new commit takes neither of its passes", () => {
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
  expect(world.status().done).toMatchObject([
    { by: "builder", reviewed: true },
    { by: "builder", reviewed: false },
  ]);
});

test("STOP becomes a question for the owner, and the work goes no further", () => {
  const world = makeWorld();
  world.report("builder", { commit: "c1" });
  world.report("reviewer", { commit: "c1", verdict: "STOP", next: "builder" });
  expect([world.status().questions.map((it) => it.blocks), world.posts]).toEqual([["this step"], []]);
});

test("work with no commit is no longer done once it is sent back", () => {
  const world = makeWorld();
  const session = world.session("builder").id;
  const filed = {
    summary: "The manual",
    claims: [{ kind: "file", path: "a.md" }],
    commit: null,
    verdict: null,
    notes: [],
  };
  const id = world.run(report, { ...filed, session, next: "reviewer" });
  world.run(proofChecked, { report: id, findings: [{ kind: "file", path: "a.md", fault: null }] });
  world.turn("reviewer");
  expect(done(world)).toEqual([["builder", true]]);
  world.run(proofChecked, { report: world.report("reviewer", { verdict: "FIX" }), findings: [] });
  expect(done(world)).toEqual([]);
});
