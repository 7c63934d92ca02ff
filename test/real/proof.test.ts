import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, DATED_AHEAD, startRig, until } from "../rig/index.ts";

/** A project whose tests pass when result.txt says ok. The pipe would hide a failure from a shell without pipefail. */
async function startProject(members: string[]) {
  const rig = await startRig();
  await rig.commit({
    Makefile: "test:\n\tfalse\n",
    "result.txt": "broken\n",
    "test.sh": "pwd; cat result.txt; grep -qx ok result.txt\n",
  });
  const sessions = await rig.team(members, members);
  expect((await rig.json("charter")).checks).toEqual([{ name: "test", command: "make test" }]);
  await rig.json("charter", "check", "test", "sh test.sh | tail -n 5");
  /** Files a report, and returns the journal's verdict on its proof. */
  async function report(session, input) {
    const [id] = /R\d+/.exec(await rig.use(session, "report", input));
    const checked = async () =>
      (await rig.json("log", "--kind", "proof_checked")).find((it) => it.text.includes(`${id} `));
    return (await until(`${id} is checked`, checked)).text.includes("holds") ? "holds" : "failed";
  }
  return { rig, sessions, report };
}

test('a false "tests pass" goes back with its output and is never done, and a true one says what was established', async () => {
  const { rig, sessions, report } = await startProject(["builder"]);
  const [builder] = sessions;
  expect(await report(builder, { summary: "All tests pass", proof: [{ check: "test" }] })).toBe("failed");
  expect((await rig.model.heard(builder, "is not listed as done")).news).toMatch(
    /check "test" failed.*broken.*\[exit 1\]/s,
  );
  expect((await rig.status()).done).toEqual([]);
  expect(rig.read("docs/status.md")).not.toContain("All tests pass");
  expect(await rig.use(builder, "report", { summary: "x", proof: [{ check: "rm -rf ." }] })).toContain(
    "is not a check in the charter",
  );

  // Passing only with uncommitted changes is not passing.
  const broken = await rig.commit({ "other.txt": "x" });
  rig.write("result.txt", "ok\n");
  expect(await report(builder, { summary: "Now they pass", proof: [{ commit: broken }, { check: "test" }] })).toBe(
    "failed",
  );
  await rig.model.heard(builder, "It ran in a fresh checkout");

  const fixed = await rig.commit({ "result.txt": "ok\n" });
  await rig.git("commit", "-qm", "Update the team's status page", "--", "docs/status.md");
  expect(await report(builder, { summary: "Really fixed", proof: [{ commit: "HEAD" }, { check: "test" }] })).toBe(
    "holds",
  );
  const [done] = (await rig.status()).done;
  expect(done).toMatchObject({ by: "builder", summary: "Really fixed", verified: true });
  expect(done.proof.slice(0, 2)).toEqual(["tests passed", `commit ${fixed.slice(0, 10)} exists on main`]);
  expect(readFileSync(/output in (.*)/.exec(done.proof[2])[1], "utf8")).toContain(`${rig.project}\nok`);
  expect(await rig.alerted("Really fixed")).toContain("work is finished");

  await rig.use(builder, "report", { summary: "Just so you know" });
  await rig.pageShows("builder (claimed, not verified): Just so you know");
  expect(rig.alerts()).toHaveLength(1);
});

test("each kind of false proof is named", async () => {
  const { rig, sessions, report } = await startProject(["builder"]);
  const [builder] = sessions;
  const tree = await rig.git("rev-parse", "HEAD^{tree}");
  const loose = (await rig.run("git", ["commit-tree", tree, "-m", "Loose"], DATED_AHEAD)).stdout.trim();
  await rig.run("git", ["commit", "--allow-empty", "-m", "Old"], {
    env: { GIT_COMMITTER_DATE: "2020-01-01T00:00:00Z" },
  });
  rig.write("empty.md", "");
  symlinkSync(join(rig.env.HOME, ".gitconfig"), join(rig.project, "link"));
  const proof = [
    { commit: "--all" },
    { commit: loose },
    { commit: "HEAD" },
    { file: "gone.md" },
    { file: "empty.md" },
    { file: "link" },
    { file: "README.md" },
  ];
  expect(await report(builder, { summary: "Done", proof })).toBe("failed");
  expect((await rig.model.heard(builder, "is not listed as done")).news).toMatch(
    /--all does not exist.*is on no branch.*is older than the assignment.*gone.md does not exist.*empty.md is empty.*link is outside the project/s,
  );

  await rig.json("charter", "check", "slow", `chief -C ${rig.project} tell builder sneaky; sleep 600`);
  await rig.commit({ "empty.md": "filled" });
  await rig.set({ checkLimit: "3 s" });
  expect(await report(builder, { summary: "Done", proof: [{ check: "slow" }] })).toBe("failed");
  expect((await rig.model.heard(builder, "ran past its time limit")).news).toContain(
    "does not run under a Claude Code session",
  );
});

test("the review loop: FIX returns, a second FIX asks the owner, nobody passes their own, and a new commit voids a PASS", async () => {
  const { rig, sessions, report } = await startProject(["builder", "reviewer"]);
  const [builder, reviewer] = sessions;
  async function step(name: string) {
    const commit = await rig.commit({ [name]: "work" }, DATED_AHEAD);
    expect(await report(builder, { summary: `Made ${name}`, proof: [{ commit }], next: "reviewer" })).toBe("holds");
    expect((await rig.model.heard(reviewer, `Made ${name}`)).news).toContain(commit.slice(0, 10));
    await rig.allRead();
    return commit;
  }
  rig.write("review.md", "Findings");
  const review = (commit, verdict, summary, more = {}) =>
    report(reviewer, { summary, verdict, proof: [{ commit }, { file: "review.md" }], ...more });

  const first = await step("one");
  expect(await report(builder, { summary: "Fine by me", verdict: "PASS", proof: [{ commit: first }] })).toBe("failed");
  await rig.model.heard(builder, "nobody passes their own work");
  await review(first, "FIX", "1. It crashes on empty input");
  await rig.model.heard(builder, "It crashes on empty input");
  await rig.allRead();

  await review(await step("two"), "FIX", "1. It still crashes");
  expect((await rig.status()).questions).toMatchObject([
    { number: 1, kind: "decision", text: expect.stringMatching(/second time.*It still crashes/s) },
  ]);
  await rig.json("answer", "1 yes");
  await rig.model.heard(reviewer, "The owner answered your question 1");
  expect(rig.model.turnsOf(builder).at(-1).all).not.toContain("It still crashes");
  expect(rig.alerts().join()).not.toContain("work is finished");

  await review(await step("three"), "PASS", "Good now", { notes: ["The names could be shorter"] });
  await rig.alerted("reviewer (reviewed): Good now");
  const { questions, done } = await rig.status();
  expect(questions).toMatchObject([
    { number: 2, blocks: null, text: expect.stringContaining("The names could be shorter") },
  ]);
  expect(done.at(-1)).toMatchObject({ by: "reviewer", verified: true });

  await rig.git("commit", "-qm", "Update the team's status page", "--", "docs/status.md");
  await rig.commit({ "reviews/three.md": "The review, committed" });
  expect((await rig.status()).done.at(-1).verified).toBe(true);
  await rig.commit({ four: "unreviewed" });
  expect((await rig.status()).done.at(-1)).toMatchObject({
    verified: false,
    proof: expect.arrayContaining([expect.stringContaining("void")]),
  });
});

test("a check does not pass on code from before the work, and a commit does not go stale while its author is asked about it", async () => {
  const { rig, report } = await startProject([]);
  await rig.commit({ "result.txt": "ok\n" });
  await rig.run("git", ["commit", "--amend", "--no-edit"], { env: { GIT_COMMITTER_DATE: "2020-01-01T00:00:00Z" } });
  const builder = await rig.desktop("builder", { args: ["--allowedTools", "Bash"] });
  await rig.member("builder", (it) => it.linked);
  rig.write("feature.txt", "never added to git");
  expect(await report(builder, { summary: "New feature", proof: [{ check: "test" }] })).toBe("failed");
  await rig.allRead();
  await builder.idle();

  await rig.use(builder, "report", { summary: "Sorry" });
  await rig.play(builder, call("Bash", { command: "git add feature.txt && git commit -qm Feature" }));
  const committedAt = Number(await rig.git("show", "-s", "--format=%ct")) * 1000;
  await until("the commit is in the past", () => Date.now() > committedAt + 2000);
  expect(await report(builder, { summary: "New feature", proof: [{ commit: "HEAD" }, { check: "test" }] })).toBe(
    "holds",
  );
});
