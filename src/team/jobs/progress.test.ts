import { expect, test } from "vitest";
import { build, finish, handedTo, inTurn, review } from "../../../test/support/jobs.ts";
import { CHIEF, halted, makeWorld, step, withChief } from "../../../test/support/world.ts";
import { answerByCommand } from "../authority/answers.ts";
import { gateCall } from "../authority/approvals.ts";
import { HOUR, MINUTE, SECOND } from "../core/time.ts";
import { vouchFor } from "../core/typed.ts";
import { ownerActs } from "../owner/actions.ts";
import { commitsMade } from "../work/authors.ts";

const answer = (world, text) => world.run(answerByCommand, { typed: vouchFor(text), number: null });
const askOwner = (world) => inTurn(world, "builder", () => world.ask("builder", "Which?", { blocks: "it" }));
const commit = (world, id, amends = null) =>
  world.run(commitsMade, [{ commit: id, at: world.now, by: ["builder"], change: id, amends, isCopy: false }]);

test("a job goes through review and a fix by itself, and only then does the next begin", () => {
  const world = makeWorld();
  world.addJobs("builder", "one\ntwo");
  expect(world.jobs()).toEqual({ J1: "queued", J2: "queued" });
  build(world, "c1");
  expect(world.jobs().J1).toBe("in review, with reviewer");
  review(world, "c1", "FIX");
  expect(world.jobs().J1).toBe("working");
  build(world, "c2");
  review(world, "c2");
  expect([world.jobs().J1, handedTo(world, "builder")]).toEqual(["done", ["J1"]]);
  inTurn(world, "builder");
  expect(handedTo(world, "builder")).toEqual(["J1", "J2"]);
  finish(world, "c3");
  world.pass(HOUR);
  expect(world.jobs()).toEqual({ J1: "done", J2: "done" });
  expect(world.postsTo("builder", "reminder")).toEqual([]);
  expect(world.problems()).toBe("");
});

test("with no reviewer on the team, a proof that holds is enough, and one that fails is not", () => {
  const world = makeWorld({ members: ["builder"] });
  world.addJobs("builder", "one");
  build(world, "c1", { fault: "missing" });
  expect(world.jobs().J1).toBe("working");
  build(world, "c2");
  expect(world.jobs().J1).toBe("done");
});

test.for([
  ["names no job", {}, false, "working"],
  ["names the job", { job: "j1" }, false, "done"],
  ["leaves out the job's commits", { job: "J1" }, true, "working"],
])("a report without proof that %s", ([, report, hasCommitted, state]) => {
  const world = makeWorld();
  world.addJobs("builder", "look into it");
  inTurn(world, "builder", () => {
    if (hasCommitted) commit(world, "c1");
    world.report("builder", report);
  });
  expect(world.jobs().J1).toBe(state);
});

test("a step on the way, or other work that the owner asked for meanwhile, finishes no job", () => {
  const world = makeWorld({ members: ["builder"] });
  world.addJobs("builder", "a long one");
  build(world, "c1", { job: "none" });
  world.tell("builder", "first fix that typo");
  build(world, "c2");
  expect(world.jobs().J1).toBe("working");
});

test("word of the last job's push does not finish the next", () => {
  const world = makeWorld({ members: ["builder"] });
  world.addJobs("builder", "one\ntwo");
  build(world, "c1");
  build(world, "c1");
  expect(world.jobs()).toEqual({ J1: "done", J2: "working" });
});

test("a member cannot finish another's job", () => {
  const world = makeWorld();
  world.addJobs("builder", "one");
  expect(() => world.report("reviewer", { job: "J1" })).toThrow("not_your_job");
  expect(() => world.report("builder", { job: "J9" })).toThrow("unknown_job");
});

test("while a job waits for the owner its member takes the next, and goes back to it with the answer", () => {
  const world = makeWorld();
  world.addJobs("builder", "one\ntwo\nthree");
  askOwner(world);
  expect(world.jobs().J1).toBe("blocked, waits for your answer to question 1");
  build(world, "c2");
  answer(world, "1 yes");
  build(world, "c1");
  for (const id of ["c2", "c1"]) review(world, id);
  inTurn(world, "builder");
  expect(world.jobs()).toEqual({ J1: "done", J2: "done", J3: "queued" });
  expect(handedTo(world, "builder")).toEqual(["J1", "J2", "J3"]);
});

test("in a strict order nothing overtakes, not even a push that waits for its approval", () => {
  const world = makeWorld();
  world.addJobs("builder", "one\ntwo", { inOrder: true });
  askOwner(world);
  expect(world.jobs().J2).toBe("blocked, waits for J1, which is blocked");
  answer(world, "1 yes");
  build(world, "c1");
  review(world, "c1");
  inTurn(world, "builder", () => world.ask("builder", "Push?", { blocks: "the push" }));
  world.pass(HOUR);
  expect(world.jobs()).toEqual({ J1: "done", J2: "blocked, waits for your answer to question 2" });
  answer(world, "2 yes");
  inTurn(world, "builder");
  expect(handedTo(world, "builder")).toEqual(["J1", "J2"]);
});

test("a job waits for another member's", () => {
  const world = makeWorld({ members: ["builder", "reviewer", "writer"] });
  world.addJobs("writer", "the docs", { after: world.addJobs("builder", "the code") });
  expect([world.jobs().J2, handedTo(world, "writer")]).toEqual(["queued, waits for J1", []]);
  finish(world, "c1");
  expect(handedTo(world, "writer")).toEqual(["J2"]);
});

test("a job that is left is handed out twice more, and then shown while its member goes on", () => {
  const world = makeWorld();
  world.addJobs("builder", "one\ntwo");
  for (let turns = 0; turns < 3; turns++) {
    inTurn(world, "builder");
    world.pass(MINUTE + SECOND);
  }
  expect(handedTo(world, "builder")).toEqual(["J1", "J1", "J1", "J2"]);
  expect(world.jobs().J1).toMatch(/^blocked, builder keeps leaving J1 unfinished/);
  finish(world, "c2");
  world.run(ownerActs, { kind: "carry_on", limitLifted: false });
  finish(world, "c1");
  expect([world.jobs(), world.problems()]).toEqual([{ J1: "done", J2: "done" }, ""]);
});

test("a review that ends without a verdict is asked for again", () => {
  const world = makeWorld();
  world.addJobs("builder", "one");
  build(world, "c1");
  inTurn(world, "reviewer", () => world.report("reviewer", {}));
  review(world, "c1");
  expect(world.jobs().J1).toBe("done");
  expect(world.postsTo("reviewer", "handoff")).toHaveLength(2);
});

test("a reviewer's verdict on one job leaves its other reviews open", () => {
  const world = makeWorld({ members: ["builder", "writer", "reviewer"] });
  for (const name of ["builder", "writer"]) {
    world.addJobs(name, "work");
    build(world, name, {}, name);
  }
  review(world, "builder");
  expect(world.jobs()).toEqual({ J1: "done", J2: "in review, with reviewer" });
  expect(world.postsTo("reviewer", "handoff")).toHaveLength(2);
});

test("a job outlasts a usage limit and a session that never had it", () => {
  const world = makeWorld();
  world.addJobs("builder", "one");
  world.turn("builder", step("Starting"), halted("usage_limit", world.now + HOUR));
  world.pass(2 * HOUR);
  inTurn(world, "builder");
  world.close("builder");
  world.start("builder");
  world.pass(2 * MINUTE);
  finish(world, "c1");
  expect(world.jobs().J1).toBe("done");
});

test("no job starts in a pause, and none is sent into a usage limit", () => {
  const world = makeWorld();
  world.run(ownerActs, { kind: "pause" });
  world.addJobs("builder", "one");
  expect(world.jobs().J1).toBe("queued, the team is paused");
  world.tell("reviewer", "hello");
  world.turn("reviewer", halted("usage_limit", world.now + HOUR));
  world.run(ownerActs, { kind: "carry_on", limitLifted: false });
  world.pass(HOUR / 2);
  expect(handedTo(world, "builder")).toEqual([]);
  world.pass(HOUR / 2 + SECOND);
  expect(handedTo(world, "builder")).toEqual(["J1"]);
});

test("the owner hears once that the list has run dry", () => {
  const world = makeWorld(withChief);
  world.addJobs("builder", "one\ntwo");
  for (const id of ["c1", "c2"]) {
    finish(world, id);
    world.pass(5 * SECOND);
    world.turn(CHIEF);
  }
  world.pass(24 * HOUR);
  const dry = [{ kind: "jobs_done", count: 2 }];
  const isDry = ({ kind }) => kind === "jobs_done";
  expect(world.postsTo(CHIEF).flatMap(({ letters }) => letters[0].content.news.filter(isDry))).toEqual(dry);
  expect(world.postsTo(CHIEF)).toHaveLength(2);
  expect(world.alerts().flatMap(({ about }) => about.filter(isDry))).toEqual(dry);
});

test("a question that comes before the transcript shows the job is that job's", () => {
  const world = makeWorld();
  world.addJobs("builder", "one");
  world.ask("builder", "Which?", { blocks: "it" });
  inTurn(world, "builder");
  expect(world.jobs().J1).toBe("blocked, waits for your answer to question 1");
});

test("a job's push is asked for again when its chat is cleared under the approval", () => {
  const world = makeWorld();
  world.addJobs("builder", "one\ntwo", { inOrder: true });
  build(world, "c1");
  review(world, "c1");
  const acts = [{ kind: "push", effect: "push", words: ["git", "push"], exact: true }];
  const call = { tool: "Bash", text: "git push", folder: "/project", acts, isPlain: true, isBare: true };
  inTurn(world, "builder", () => world.run(gateCall, { session: world.session("builder").id, call }));
  world.start("builder", { process: world.session("builder").process });
  expect([world.postsTo("builder", "lapsed").length, handedTo(world, "builder")]).toEqual([1, ["J1"]]);
});
