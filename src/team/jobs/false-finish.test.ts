// Reports that look like the end of a job, and are not.
import { expect, test } from "vitest";
import { build, finish, handedTo, inTurn, review } from "../../../test/support/jobs.ts";
import { makeWorld, reportBy } from "../../../test/support/world.ts";
import { recapLines } from "../../writing/owner/work/recap.ts";
import { answerByCommand } from "../authority/answers.ts";
import { MINUTE, SECOND } from "../core/time.ts";
import { vouchFor } from "../core/typed.ts";
import { recapSince } from "../owner/recap.ts";
import { commitsMade } from "../work/authors.ts";
import { proofChecked } from "../work/proof.ts";
import { report } from "../work/reports.ts";

const commit = (world, id, amends = null) =>
  world.run(commitsMade, [{ commit: id, at: world.now, by: ["builder"], change: id, amends, isCopy: false }]);

function withJobs(text, settings = {}) {
  const world = makeWorld({ settings });
  world.addJobs("builder", text, { inOrder: true });
  return world;
}

test("the commit of the job before is no proof of this one", () => {
  const world = withJobs("one\ntwo");
  finish(world, "c1");
  world.pass(SECOND);
  expect(() => build(world, "c1", { job: "J2" })).toThrow("earlier_work");
});

test("a job that has not been handed out cannot be finished", () => {
  const world = withJobs("one\ntwo");
  expect(() => build(world, "c1", { job: "J2" })).toThrow("job_not_begun");
});

test("a member that reports no proof and then asks has not finished", () => {
  const world = withJobs("one\ntwo");
  inTurn(world, "builder", () => {
    world.report("builder", { job: "J1" });
    world.ask("builder", "Give me the API key", { kind: "task", blocks: "J1" });
  });
  expect(world.jobs().J1).toBe("blocked, waits for your answer to question 1");
  expect(handedTo(world, "builder")).toEqual(["J1"]);
});

test("the recap says of a job without proof that it is not verified", () => {
  const world = withJobs("one");
  inTurn(world, "builder", () => world.report("builder", { job: "J1" }));
  expect(recapLines(world.team, recapSince(world.team, 0))[0]).toContain("1 finished (one, not verified)");
});

test("a commit after the report needs a report and a review of its own", () => {
  const world = withJobs("one");
  inTurn(world, "builder", () => [
    commit(world, "c1"),
    world.report("builder", { commit: "c1", next: "reviewer" }),
    commit(world, "c2"),
  ]);
  review(world, "c1");
  inTurn(world, "builder");
  expect(world.jobs().J1).toBe("working");
  world.pass(2 * MINUTE);
  finish(world, "c2");
  expect(world.jobs().J1).toBe("done");
});

test.for(["J1", null])("what a changed answer brings to a job that is done goes to review, with job %s", (job) => {
  const world = withJobs("one", { assumeAfter: MINUTE });
  inTurn(world, "builder", () => world.ask("builder", "Blue?", { blocks: "it" }));
  world.pass(MINUTE);
  finish(world, "blue");
  world.run(answerByCommand, { typed: vouchFor("1 no, red"), number: null });
  build(world, "red", { job });
  expect(world.postsTo("reviewer", "handoff")).toHaveLength(2);
});

test("the push of a version that has been amended since does not finish the job", () => {
  const world = withJobs("one");
  build(world, "c1");
  inTurn(world, "builder", () => [commit(world, "c2", "c1"), world.report("builder", { commit: "c2", job: "J1" })]);
  review(world, "c1");
  inTurn(world, "builder", () => {
    const said = reportBy(world.session("builder"), { commit: "c1", next: null, verdict: null });
    const id = world.run(report, { ...said, claims: [{ kind: "pushed", revision: "c1", id: "c1" }], job: "J1" });
    world.run(proofChecked, { report: id, findings: [] });
  });
  expect(world.team.get("jobs", "J1")).toMatchObject({ outcome: null, report: "R2" });
});
