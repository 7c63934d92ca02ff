import { expect, test } from "vitest";
import { call, SECOND, startInProcess } from "../fake/index.ts";
import { commitAs, verdictOn } from "../support/proof.ts";

const REVIEW = ".chief/reviews/step.md";

async function startWithReviewer() {
  const rig = await startInProcess();
  const [builder, reviewer] = await rig.team(["builder", "reviewer"], ["builder", "reviewer"], { commitPage: true });
  const report = (session, input) => verdictOn(rig, session, input, () => rig.log({ kind: "proof_checked" }));
  /** The builder commits a file and hands it to the reviewer. */
  async function build(name: string) {
    const commit = await commitAs(rig, builder, { [name]: "work" });
    expect(await report(builder, { summary: `Made ${name}`, proof: [{ commit }], next: "reviewer" })).toBe("holds");
    expect((await rig.model.heard(reviewer, `Made ${name}`)).news).toContain(commit.slice(0, 10));
    await rig.settle();
    return commit;
  }
  rig.write(REVIEW, "Findings");
  async function review(commit: string, verdict: string, summary: string, more = {}) {
    await report(reviewer, { summary, verdict, proof: [{ commit }, { file: REVIEW }], ...more });
    await rig.settle();
  }
  return { rig, builder, reviewer, report, build, review };
}

test("nobody passes their own work", async () => {
  const { rig, builder, report, build } = await startWithReviewer();
  const commit = await build("one");
  expect(await report(builder, { summary: "Fine by me", verdict: "PASS", proof: [{ commit }] })).toBe("failed");
  await rig.model.heard(builder, "nobody passes their own work");
});

test("a FIX returns to the builder, a second FIX asks the owner, and only a PASS finishes the work", async () => {
  const { rig, builder, reviewer, build, review } = await startWithReviewer();
  await review(await build("one"), "FIX", "1. It crashes on empty input");
  await rig.model.heard(builder, "It crashes on empty input");

  await review(await build("two"), "FIX", "1. It still crashes");
  expect((await rig.status()).questions).toMatchObject([
    { number: 1, kind: "decision", text: expect.stringMatching(/second time.*It still crashes/s) },
  ]);
  await rig.answer("1 yes");
  await rig.model.heard(reviewer, "The owner answered your question 1");
  await rig.pass(5 * SECOND);
  expect(rig.model.turnsOf(builder).at(-1).all).not.toContain("It still crashes");
  expect(rig.alerts().join()).not.toContain("work is finished");

  await review(await build("three"), "PASS", "Good now", { notes: ["The names could be shorter"] });
  await rig.pass(5 * SECOND);
  await rig.alerted("builder (untested, reviewed): Made three");
  const { questions, done } = await rig.status();
  expect(questions).toMatchObject([
    { number: 2, blocks: null, text: expect.stringContaining("The names could be shorter") },
  ]);
  expect(done).toMatchObject([{ by: "builder", verified: true, reviewed: true, verdict: "PASS" }]);
});

test("a PASS stays true of its commit, and a newer commit takes none of it", async () => {
  const { rig, build, review } = await startWithReviewer();
  await review(await build("one"), "PASS", "Good");
  await build("two");
  expect((await rig.status()).done).toMatchObject([
    { summary: "Made one", reviewed: true },
    { summary: "Made two", reviewed: false },
  ]);
});

test("a verdict with only a check is about the commit that was handed over, wherever its reviewer stands", async () => {
  const { rig, reviewer, report, build, review } = await startWithReviewer();
  await rig.act("set_check", { name: "test", value: "true" });
  const first = await build("one");
  await review(first, "PASS", "Good");
  rig.model.on(reviewer, "Made two", call("Bash", { command: `git switch -q --detach ${first}` }));
  await build("two");
  await report(reviewer, { summary: "1. Wrong", verdict: "FIX", proof: [{ check: "test" }] });
  expect((await rig.status()).done).toMatchObject([{ summary: "Made one", reviewed: true }]);
});

test("a review's file is out of git's sight, and its reader gets it as it was reported", async () => {
  const { rig, builder, build, review } = await startWithReviewer();
  await review(await build("one"), "FIX", "See the review");
  expect(await rig.git("status", "--short")).toBe("");
  rig.write(REVIEW, "The next review");
  const [, copy] = /as it was reported, at (\S+)/.exec((await rig.model.heard(builder, "See the review")).news);
  expect(await rig.play(builder, call("Bash", { command: `cat ${copy}` }))).toBe("Findings");
});

test("a PASS does not count when the reviewer's only subagent died, and a second one says so", async () => {
  const { rig, reviewer, build, review } = await startWithReviewer();
  const subagentEnds = (hasFinished) =>
    reviewer.write({ kind: "results", results: [], subagents: [{ id: "a1", hasFinished }] });
  const established = async () => (await rig.status()).done.at(-1).proof[0];
  const first = await build("one");
  subagentEnds(false);
  await review(first, "PASS", "Good");
  await rig.model.heard(reviewer, "subagent died before it had finished");
  expect(await established()).toBe("untested");
  await review(first, "PASS", "I have read it myself");
  expect(await established()).toBe("untested, reviewed, though the reviewer's subagent died");

  const second = await build("two");
  for (const hasFinished of [false, true]) subagentEnds(hasFinished);
  await review(second, "PASS", "It was resumed");
  expect(await established()).toBe("untested, reviewed");
});
