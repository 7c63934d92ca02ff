import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, DAY, SECOND, startInProcess } from "../fake/index.ts";
import { FAILING_PROJECT, TEST_COMMAND, verdictOn } from "../support/proof.ts";

async function startProject(members: string[]) {
  const rig = await startInProcess();
  await rig.commit(FAILING_PROJECT);
  const sessions = await rig.team(members, members, { commitPage: true });
  await rig.act("set_check", { name: "test", value: TEST_COMMAND });
  const report = (session, input) => verdictOn(rig, session, input, () => rig.log({ kind: "proof_checked" }));
  return { rig, sessions, report };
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

test("passing only with uncommitted changes is not passing, and a commit of the page is no work", async () => {
  const { rig, sessions, report } = await startProject(["builder"]);
  const [builder] = sessions;
  const broken = await rig.commit({ "other.txt": "x" });
  rig.write("result.txt", "ok\n");
  const claim = (commit: string) => report(builder, { summary: "They pass", proof: [{ commit }, { check: "test" }] });
  expect(await claim(broken)).toBe("failed");
  await rig.model.heard(builder, "It ran in a fresh checkout");
  await rig.settle();

  const fixed = await rig.commit({ "result.txt": "ok\n" });
  await rig.git("commit", "-qm", "Update the team's status page", "--", "docs/status.md");
  expect(await claim("HEAD")).toBe("holds");
  const [{ proof }] = (await rig.status()).done;
  expect(proof.slice(0, 2)).toEqual(["tests passed", `commit ${fixed.slice(0, 10)} exists on main`]);
  expect(readFileSync(/output in (.*)/.exec(proof[2])[1], "utf8")).toContain(`${rig.project}\nok`);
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
