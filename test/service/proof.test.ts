import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { proofText } from "../../src/service/views/proof.ts";
import { call, DAY, SECOND, startInProcess } from "../fake/index.ts";
import { commitAs, FAILING_PROJECT, TEST_COMMAND, teamThatReports } from "../support/proof.ts";

async function startProject(members: string[]) {
  const rig = await startInProcess();
  await rig.commit(FAILING_PROJECT);
  return { rig, ...(await teamThatReports(rig, members, TEST_COMMAND, { commitPage: true })) };
}

/** Amends the last commit so that it was made long before anything in the test. */
async function backdateHead(rig) {
  rig.jump(-DAY);
  const amending = rig.git("commit", "--amend", "--no-edit", "--allow-empty");
  rig.jump(DAY);
  await amending;
}

test("only a check in the charter counts as proof", async () => {
  const { rig, sessions } = await startProject(["builder"]);
  expect(await rig.use(sessions[0], "report", { summary: "x", proof: [{ check: "rm -rf ." }] })).toContain(
    "is not a check in the charter",
  );
});

test("passing only with uncommitted changes is not passing, and a commit of the charter is no work", async () => {
  const { rig, sessions, report, done } = await startProject(["builder"]);
  const [builder] = sessions;
  const broken = await commitAs(rig, builder, { "other.txt": "x" });
  rig.write("result.txt", "ok\n");
  const claim = (commit: string) => report(builder, { proof: [{ commit }, { check: "test" }] });
  expect(await claim(broken)).toBe("failed");
  await rig.model.heard(builder, "has nothing that is uncommitted");

  const fixed = await commitAs(rig, builder, { "result.txt": "ok\n" });
  rig.write("docs/chief-of-staff.md", `${rig.read("docs/chief-of-staff.md")}\nA note.\n`);
  await rig.git("commit", "-qam", "Update the team's charter");
  expect(await claim("HEAD")).toBe("holds");
  expect((await done())[0].proof.slice(0, 2)).toEqual(["tests passed", `commit ${fixed.slice(0, 10)} exists on main`]);
});

test("a failed report stays failed when its check is removed, and one whose tests failed is not verified without them", async () => {
  const { rig, sessions, report, done } = await startProject(["builder", "reviewer"]);
  const commit = await commitAs(rig, sessions[0], { "other.txt": "x" });
  await rig.act("set_check", { name: "other", value: "false" });
  expect(await report(sessions[0], { proof: [{ commit }, { check: "other" }] })).toBe("failed");
  await rig.act("remove_check", { name: "other" });
  expect((await rig.json("charter")).checks).toHaveLength(1);
  await rig.act("carry_on");
  await rig.pass(30 * SECOND);
  expect(await done()).toEqual([]);

  await report(sessions[0], { proof: [{ commit }] });
  await report(sessions[1], { proof: [{ commit }], verdict: "PASS" });
  await rig.pass(30 * SECOND);
  expect(await done()).toMatchObject([
    { verified: false, tested: false, proof: expect.arrayContaining(["tests failed, reviewed"]) },
  ]);
  expect(rig.alerts().join()).not.toContain("work is finished");
});

test.for(["its id", "HEAD"])(
  "a commit named by %s, and a file in it, outlast the worktree that they were made in",
  async (name) => {
    const rig = await startInProcess();
    await rig.commit(FAILING_PROJECT);
    await rig.git("worktree", "add", "-qb", "feature", "../feature");
    await rig.team(["builder"]);
    await rig.act("set_check", { name: "test", value: TEST_COMMAND });
    const builder = await rig.open("builder", { folder: join(rig.root, "feature") });
    const commit = await commitAs(rig, builder, { "result.txt": "ok\n", "new.md": "New" }, "../feature");
    await rig.git("worktree", "remove", "../feature");
    await rig.problem("The folder of builder has been moved or removed");
    const proof = [{ commit: name === "HEAD" ? name : commit }, { file: "new.md" }, { check: "test" }];
    await rig.use(builder, "report", { summary: "New", proof });
    await rig.settle();
    expect((await rig.status()).done).toMatchObject([
      { tested: true, proof: expect.arrayContaining(["file new.md is in the commit"]) },
    ]);
  },
);

test("a commit that was reported may be tested later, and is not the work of the next assignment too", async () => {
  const { rig, sessions, report, done } = await startProject(["builder"]);
  const commit = await commitAs(rig, sessions[0], { "result.txt": "ok\n" });
  const verdicts = [];
  for (const more of [[], [{ check: "test" }], [{ check: "test" }]]) {
    verdicts.push(await report(sessions[0], { proof: [{ commit }, ...more] }));
    await rig.pass(10 * SECOND);
  }
  expect([verdicts, await done()]).toMatchObject([["holds", "holds", "failed"], [{ tested: true }]]);
});

test("a file is proof of what it was when reported", async () => {
  const { rig, sessions, report } = await startProject(["builder"]);
  const commit = await commitAs(rig, sessions[0], { "in.md": "As committed" });
  rig.write("in.md", "");
  rig.write("out.md", "As reported");
  expect(await report(sessions[0], { proof: [{ commit }, { file: "in.md" }, { file: "out.md" }] })).toBe("holds");
  rig.write("out.md", "Changed since");
  expect(await Promise.all([1, 2].map((index) => proofText(rig.service(), { report: "R1", index })))).toEqual([
    "As committed",
    "As reported",
  ]);

  expect(await report(sessions[0], { proof: [{ file: "late.md" }] })).toBe("failed");
  rig.write("late.md", "Written afterwards");
  await rig.act("carry_on");
  await rig.settle();
  expect((await rig.status()).done).toHaveLength(1);
});

test("a report with no proof is shown as a claim, and only a proven one raises an alert", async () => {
  const { rig, sessions, report } = await startProject(["builder"]);
  const [builder] = sessions;
  expect(await report(builder, { summary: "All tests pass", proof: [{ check: "test" }] })).toBe("failed");
  await rig.settle();
  const commit = await rig.commit({ "result.txt": "ok\n" });
  expect(await report(builder, { summary: "Really fixed", proof: [{ commit }, { check: "test" }] })).toBe("holds");
  await rig.pass(5 * SECOND);
  expect(await rig.alerted("Really fixed")).toContain("work is finished");

  await rig.use(builder, "report", { summary: "Just so you know" });
  await rig.pageShows("builder (claimed, not verified): Just so you know");
  await rig.pass(30 * SECOND);
  expect(rig.alerts()).toHaveLength(1);
});

test("a check alone does not pass on old code because git could not say what is uncommitted", async () => {
  const { rig, sessions, report } = await startProject(["builder"]);
  await rig.commit({ "result.txt": "ok\n" });
  await backdateHead(rig);
  expect(await report(sessions[0], { proof: [{ check: "test" }] })).toBe("holds");
  rig.write(".git/index", "damaged");
  expect(await report(sessions[0], { proof: [{ check: "test" }] })).toBe("failed");
  await rig.model.heard(sessions[0], "is older than the assignment");
});

test("each kind of false proof is named", async () => {
  const { rig, sessions, report } = await startProject(["builder"]);
  const [builder] = sessions;
  const loose = await rig.git("commit-tree", "HEAD^{tree}", "-m", "Loose");
  await rig.git("commit", "--allow-empty", "-m", "Old");
  await backdateHead(rig);
  rig.write("empty.md", "");
  symlinkSync(join(rig.root, "home/.gitconfig"), join(rig.project, "link"));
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
});

test("a check that runs past its time limit has failed", async () => {
  const { rig, sessions, report } = await startProject(["builder"]);
  const [builder] = sessions;
  await rig.act("set_check", { name: "slow", value: "sleep 600" });
  // A check is a real process, and its limit runs on the real clock.
  await rig.set({ checkLimit: "0.1 s" });
  expect(await report(builder, { summary: "Done", proof: [{ check: "slow" }] })).toBe("failed");
  expect((await rig.model.heard(builder, "ran past its time limit")).news).toMatch(/\$ sleep 600.*\[time limit\]/s);
});

test("a check does not pass on code from before the work, and a commit does not go stale while its author is asked about it", async () => {
  const { rig, sessions, report } = await startProject(["builder"]);
  const [builder] = sessions;
  await rig.commit({ "result.txt": "ok\n" });
  await backdateHead(rig);
  rig.write("feature.txt", "never added to git");
  expect(await report(builder, { summary: "New feature", proof: [{ check: "test" }] })).toBe("failed");
  await rig.settle();

  await rig.use(builder, "report", { summary: "Sorry" });
  await rig.play(builder, call("Bash", { command: "git add feature.txt && git commit -qm Feature" }));
  await rig.pass(10 * SECOND);
  expect(await report(builder, { summary: "New feature", proof: [{ commit: "HEAD" }, { check: "test" }] })).toBe(
    "holds",
  );
});
