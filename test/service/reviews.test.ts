import { expect, test } from "vitest";
import { SECOND, startInProcess } from "../fake/index.ts";
import { verdictOn } from "../support/proof.ts";

async function startWithReviewer() {
  const rig = await startInProcess();
  const [builder, reviewer] = await rig.team(["builder", "reviewer"], ["builder", "reviewer"], { commitPage: true });
  const report = (session, input) => verdictOn(rig, session, input, () => rig.log({ kind: "proof_checked" }));
  /** The builder commits a file and hands it to the reviewer. */
  async function build(name: string) {
    const commit = await rig.commit({ [name]: "work" });
    expect(await report(builder, { summary: `Made ${name}`, proof: [{ commit }], next: "reviewer" })).toBe("holds");
    expect((await rig.model.heard(reviewer, `Made ${name}`)).news).toContain(commit.slice(0, 10));
    await rig.settle();
    return commit;
  }
  rig.write("review.md", "Findings");
  async function review(commit: string, verdict: string, summary: string, more = {}) {
    await report(reviewer, { summary, verdict, proof: [{ commit }, { file: "review.md" }], ...more });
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
  await rig.alerted("reviewer (reviewed): Good now");
  const { questions, done } = await rig.status();
  expect(questions).toMatchObject([
    { number: 2, blocks: null, text: expect.stringContaining("The names could be shorter") },
  ]);
  expect(done.at(-1)).toMatchObject({ by: "reviewer", verified: true });
});

test("a new commit voids a PASS, unless it holds only the page or the review", async () => {
  const { rig, build, review } = await startWithReviewer();
  await review(await build("one"), "PASS", "Good");
  await rig.git("commit", "-qm", "Update the team's status page", "--", "docs/status.md");
  await rig.commit({ "reviews/one.md": "The review, committed" });
  expect((await rig.status()).done.at(-1).verified).toBe(true);
  await rig.commit({ two: "unreviewed" });
  expect((await rig.status()).done.at(-1)).toMatchObject({
    verified: false,
    proof: expect.arrayContaining([expect.stringContaining("void")]),
  });
});
