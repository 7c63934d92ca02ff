// A member that has more in hand than one job, or that drops what it has.
import { expect, test } from "vitest";
import { build, handedTo, inTurn, review } from "../../../test/support/jobs.ts";
import { makeWorld, reportBy, step } from "../../../test/support/world.ts";
import { answerByCommand } from "../authority/answers.ts";
import { gateCall } from "../authority/approvals.ts";
import { SERVICE } from "../charter/names.ts";
import { LATELY } from "../core/draft.ts";
import { HOUR, MINUTE, SECOND } from "../core/time.ts";
import { vouchFor } from "../core/typed.ts";
import { queueMessage } from "../mail/messages.ts";
import { closeQuestion } from "../questions/questions.ts";
import { commitsMade } from "../work/authors.ts";
import { proofChecked } from "../work/proof.ts";
import { report } from "../work/reports.ts";
import { dropJobs } from "./list.ts";

const answer = (world, text) => world.run(answerByCommand, { typed: vouchFor(text), number: null });
const askOwner = (world, blocks = "it") => inTurn(world, "builder", () => world.ask("builder", "Which?", { blocks }));
const commit = (world, id) =>
  world.run(commitsMade, [{ commit: id, at: world.now, by: ["builder"], change: id, amends: null, isCopy: false }]);

function push(world, tip) {
  const words = ["git", "push"];
  const place = { remote: "origin", address: "origin", ref: "refs/heads/main", isFromMemory: false, overwrites: null };
  const pushes = [{ ...place, tip, count: 1, commits: [{ id: tip, subject: "", isOurs: false }] }];
  const acts = [{ kind: "push", effect: "push", words, exact: true }];
  const call = { tool: "Bash", text: "git push", folder: "/project", isPlain: true, isBare: true, acts, pushes };
  return world.run(gateCall, { session: world.session("builder").id, call }).number;
}

function withJobs(text, how = {}, team = {}) {
  const world = makeWorld(team);
  world.addJobs("builder", text, how);
  return world;
}

test("a fix that ends in a question does not hold up the next job", () => {
  const world = withJobs("one\ntwo");
  build(world, "c1");
  review(world, "c1", "FIX");
  askOwner(world);
  expect(handedTo(world, "builder")).toEqual(["J1", "J2"]);
});

test("an optional question does not keep finished work from its review", () => {
  const world = withJobs("one");
  inTurn(world, "builder", () => [world.ask("builder", "Blue?"), world.report("builder", { commit: "c1" })]);
  expect(world.postsTo("reviewer", "handoff")).toHaveLength(1);
});

test("a review that is ignored, reminder and all, is asked for again, whatever its reviewer has asked", () => {
  const world = withJobs("one");
  build(world, "c1");
  inTurn(world, "reviewer", () => world.ask("reviewer", "Blue?"));
  world.pass(MINUTE + SECOND);
  inTurn(world, "reviewer");
  world.pass(30 * SECOND);
  expect([world.postsTo("reviewer", "handoff").length, world.problems()]).toEqual([2, ""]);
});

test("a commit that its author stands by goes back to the reviewer who faulted it", () => {
  const world = withJobs("one", {}, { members: ["builder", "reviewer-2", "reviewer"] });
  build(world, "c1", { next: "reviewer" });
  review(world, "c1", "FIX");
  build(world, "c1", { job: "J1" });
  expect(world.postsTo("reviewer", "handoff")).toHaveLength(2);
  review(world, "c1");
  expect(world.jobs().J1).toBe("done");
});

test("other work does not finish the job in hand when it is reported a second time", () => {
  const world = withJobs("one");
  build(world, "c1");
  review(world, "c1", "FIX");
  world.tell("builder", "Fix the typo too");
  build(world, "typo", { next: "reviewer" });
  review(world, "typo");
  build(world, "typo");
  expect(world.jobs().J1).not.toBe("done");
});

test("work that an assumed answer sets off does not finish the next job", () => {
  const world = withJobs("one\ntwo", {}, { members: ["builder"], settings: { assumeAfter: MINUTE } });
  inTurn(world, "builder", () => [world.ask("builder", "Rename?"), world.report("builder", { commit: "c1" })]);
  const job = world.session("builder").inbox.pop();
  world.pass(2 * MINUTE);
  world.write("builder", "busy", { kind: "our_post", post: job, midTurn: false }, step(""));
  inTurn(world, "builder", () => {
    world.run((team) => team.update("sessions", world.session("builder").id, { job: "J2" }), null);
    world.report("builder", { commit: "renamed" });
  });
  expect(world.jobs().J2).not.toBe("done");
});

test("the review of other work does not hold up the next job", () => {
  const world = withJobs("one\ntwo");
  build(world, "c1");
  world.tell("builder", "Fix the typo too");
  review(world, "c1");
  build(world, "typo", { next: "reviewer", job: "none" });
  expect(handedTo(world, "builder")).toEqual(["J1", "J2"]);
});

test("a push that is held belongs to its commit's job, and a question to the job that it names", () => {
  const world = withJobs("one\ntwo\nthree");
  askOwner(world);
  build(world, "c2");
  review(world, "c2");
  answer(world, "1 yes");
  inTurn(world, "builder", () => [push(world, "c2"), world.ask("builder", "And now?", { blocks: "J2" })]);
  expect(world.team.open("questions").map(({ job }) => job)).toEqual(["J2", "J2"]);
});

/** J2 is dropped while its builder is at it, and J1 is what the builder has read of last. */
function droppedUnawares() {
  const world = withJobs("one\ntwo");
  build(world, "c1");
  review(world, "c1", "STOP");
  inTurn(world, "builder", () => world.ask("builder", "Which?", { blocks: "J2" }));
  answer(world, "2 yes");
  world.write("builder", "busy", { kind: "our_post", post: world.session("builder").inbox.pop() }, step(""));
  world.run((team) => team.update("sessions", world.session("builder").id, { job: "J1" }), null);
  world.run(dropJobs, ["J2"]);
  return world;
}

test("work for a job that its member does not yet know to be dropped does not finish another", () => {
  const world = droppedUnawares();
  world.report("builder", { commit: "c2" });
  expect(world.team.get("reports", world.team.get("jobs", "J1").report).commit).toBe("c1");
});

test("a question about a job that its member does not yet know to be dropped does not hold up another", () => {
  const world = droppedUnawares();
  world.ask("builder", "And now?", { blocks: "J2" });
  expect(world.team.open("questions").at(-1)).toMatchObject({ number: 3, job: null });
});

test("a fix that was left undone is handed out again past an optional question, however much others have reported", () => {
  const world = withJobs("one");
  inTurn(world, "builder", () => [world.ask("builder", "Blue?"), world.report("builder", { commit: "c1" })]);
  review(world, "c1", "FIX");
  for (let count = 0; count < LATELY.reports; count++) inTurn(world, "reviewer", () => world.report("reviewer", {}));
  for (let turns = 0; turns < 2; turns++) {
    inTurn(world, "builder");
    world.pass(5 * MINUTE);
  }
  expect(world.jobs().J1).toBe("working");
  expect(world.team.open("messages")).toMatchObject([{ to: "builder", content: { job: "J1", isAgain: true } }]);
});

test("a push whose approval has lapsed keeps its place in a strict order", () => {
  const world = withJobs("one\ntwo", { inOrder: true });
  build(world, "c1");
  review(world, "c1");
  const number = inTurn(world, "builder", () => push(world, "c1"));
  world.run((team) => {
    closeQuestion(team, number, null, "session_replaced");
    queueMessage(team, SERVICE, "builder", { kind: "lapsed", number });
  }, null);
  inTurn(world, "builder", () => push(world, "c1"));
  expect(world.jobs().J2).toBe("blocked, waits for your answer to question 2");
});

test("a report that leaves the job's commit out earns no more reminders", () => {
  const world = withJobs("one\ntwo");
  inTurn(world, "builder", () => commit(world, "c1"));
  for (let turns = 0; turns < 3; turns++) {
    world.pass(MINUTE + SECOND);
    const claims = [{ kind: "file", path: "notes.md", seen: null }];
    const said = {
      ...reportBy(world.session("builder"), { commit: null, next: null, verdict: null }),
      claims,
      job: "J1",
    };
    inTurn(world, "builder", () => world.run(proofChecked, { report: world.run(report, said), findings: [] }));
  }
  expect(world.jobs().J1).toMatch(/^blocked, builder keeps leaving J1/);
});

test("a job may end without a commit once all its commits have passed", () => {
  const world = withJobs("one");
  inTurn(world, "builder", () => [
    commit(world, "c1"),
    world.report("builder", { commit: "c1", job: "none", next: "reviewer" }),
  ]);
  review(world, "c1");
  inTurn(world, "builder", () => world.report("builder", { job: "J1" }));
  expect(world.jobs().J1).toBe("done");
});

test("a turn that a crash cut off does not keep the next job from a member", () => {
  const world = makeWorld();
  world.write(
    "builder",
    "busy",
    { kind: "other_prompt", text: "", sender: null, token: null, midTurn: false },
    step(""),
  );
  world.close("builder", { hasCrashed: true });
  world.pass(SECOND);
  world.start("builder", { resume: true });
  world.addJobs("builder", "one");
  expect(handedTo(world, "builder")).toEqual(["J1"]);
});

test("a review is asked for twice more before the owner is shown, as a job is", () => {
  const world = withJobs("one");
  build(world, "c1");
  for (let turns = 0; turns < 3; turns++) inTurn(world, "reviewer", () => world.report("reviewer", {}));
  expect(world.postsTo("reviewer", "handoff")).toHaveLength(3);
  expect(world.jobs().J1).toMatch(/^blocked, reviewer keeps leaving J1/);
});

const BUDGET = { settings: { dailyBudget: { amount: 10, unit: "tokens" }, assumeAfter: MINUTE } };
const usage = { input: 10, output: 0, cacheRead: 0, cacheWrite: 0, longCacheWrite: 0 };
const runOut = (world) =>
  inTurn(world, "builder", () => world.write("builder", "busy", step("", { billed: { model: "m", usage } })));

test("a push that the budget cut short keeps its place in a strict order", () => {
  const world = withJobs("one\ntwo", { inOrder: true }, BUDGET);
  build(world, "c1");
  review(world, "c1");
  runOut(world);
  world.pass(12 * HOUR);
  inTurn(world, "builder", () => push(world, "c1"));
  expect(handedTo(world, "builder")).toEqual(["J1"]);
});

test("what an assumed answer has set off is still in hand after the budget has cut it short, for one turn", () => {
  const world = withJobs("one", {}, BUDGET);
  askOwner(world);
  world.pass(MINUTE);
  runOut(world);
  world.pass(12 * HOUR);
  expect(world.team.open("assignments")).toMatchObject([{ job: "J1" }]);
  inTurn(world, "builder");
  expect(world.team.open("assignments")).toEqual([]);
});
