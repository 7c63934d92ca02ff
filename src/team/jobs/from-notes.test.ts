import { expect, test } from "vitest";
import { build, finish, handedTo, inTurn } from "../../../test/support/jobs.ts";
import { makeWorld, reportBy } from "../../../test/support/world.ts";
import { fullText } from "../../writing/model/post.ts";
import { answerByCommand } from "../authority/answers.ts";
import { HOUR } from "../core/time.ts";
import { vouchFor } from "../core/typed.ts";
import { proofChecked } from "../work/proof.ts";
import { report } from "../work/reports.ts";

const answer = (world, text) => world.run(answerByCommand, { typed: vouchFor(text), number: null });
const lastMail = (world, name) => fullText(world.team, world.postsTo(name).at(-1).letters[0]);

/** The first of three jobs has passed with two notes, and the builder is at the second. */
function withNotes(settings = {}) {
  const world = makeWorld({ settings: { retryAfter: 10 * HOUR, ...settings } });
  world.addJobs("builder", "one\ntwo\nthree", { inOrder: true });
  passWithNotes(world, "c1");
  return world;
}

function passWithNotes(world, commit) {
  build(world, commit);
  inTurn(world, "reviewer", () => {
    const verdict = reportBy(world.session("reviewer"), { commit, next: null, verdict: "PASS" });
    const id = world.run(report, { ...verdict, notes: ["Reject zero", "Name the constant"] });
    world.run(proofChecked, { report: id, findings: [] });
  });
  inTurn(world, "builder");
}

test("the notes of one review that the owner accepts are one job, which goes next and is reviewed", () => {
  const world = withNotes();
  answer(world, "1 yes 2 yes, call it LIMIT");
  expect(world.postsTo("builder", "answer")).toEqual([]);
  finish(world, "c2");
  expect(lastMail(world, "builder")).toMatch(
    /Job J4\..*Reject zero.*Name the constant.*The owner says: 1 yes 2 yes, call it LIMIT/s,
  );
  build(world, "c3");
  expect(lastMail(world, "reviewer")).toContain("for job J4: Reject zero Name the constant");
  expect(handedTo(world, "builder")).toEqual(["J1", "J2", "J4"]);
});

test("a note that is taken back before its job has left costs no mail", () => {
  const world = withNotes();
  answer(world, "1 yes 2 yes");
  answer(world, "1 no");
  expect(world.status().jobs[0].text).toBe("Name the constant");
  answer(world, "2 no");
  expect([world.jobs().J4, world.postsTo("builder", "answer")]).toEqual(["dropped", []]);
});

test("a note that is assumed is a job too, and says so", () => {
  const world = withNotes({ assumeAfter: HOUR });
  world.pass(HOUR);
  finish(world, "c2");
  expect(lastMail(world, "builder")).toMatch(/Job J4\..*Reject zero\n\[The owner did not answer in time/s);
});

test("a reviewer is shown what was decided for the job", () => {
  const world = makeWorld();
  world.addJobs("builder", "a discount, ask me what kind");
  inTurn(world, "builder", () => world.ask("builder", "What kind?", { recommended: "A percentage", blocks: "it" }));
  answer(world, "1 yes");
  build(world, "c1");
  expect(lastMail(world, "reviewer")).toMatch(/ask me what kind\n- What kind\? \[.*A percentage/);
});

test("a note on the work that came of a note waits for the owner", () => {
  const world = withNotes({ assumeAfter: HOUR });
  world.pass(HOUR);
  finish(world, "c2");
  passWithNotes(world, "c3");
  world.pass(2 * HOUR);
  expect(world.status().questions.map(({ number }) => number)).toEqual([3, 4]);
});
