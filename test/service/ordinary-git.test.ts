// Promise 11: the same git commands give the same results beside a busy team as with no product at all.

import { spawn } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { call, count, longCall, SECOND, say, startInProcess } from "../fake/index.ts";

const COMMANDS = 300 * Number(process.env.FUZZ ?? 1);

/** `old` is from when the status page was tracked. */
const BRANCHES = ["main", "main", "one", "two", "old"];

/** Each is given a branch, a file and a number that no other step has. */
const MOVES = [
  (_, file, n) => `echo ${n} >> ${file}`,
  (_, file, n) => `echo ${n} >> ${file} && git add -A && git commit -qm "Change ${n}"`,
  (_, __, n) => `echo ${n} > new-${n}.txt && git add -A && git commit -qm "Add ${n}"`,
  (_, __, n) => `echo ${n} > scratch-${n}.txt`,
  (_, __, n) => `git commit -qam "All ${n}"`,
  (_, __, n) => `git commit -qa --amend --allow-empty -m "Amended ${n}"`,
  () => "git revert --no-edit HEAD || git revert --abort",
  () => "git stash",
  () => "git stash -u",
  () => "git stash pop || git reset --hard",
  (branch) => `git checkout ${branch}`,
  (branch) => `git switch ${branch}`,
  (branch) => `git checkout --detach ${branch}`,
  (branch) => `git merge --no-edit ${branch} || git merge --abort`,
  (branch) => `git rebase ${branch}`,
  () => "git add -A && git rebase --continue",
  () => "git rebase --abort",
  (branch) => `git cherry-pick ${branch} || git cherry-pick --abort`,
  () => "git pull --rebase origin main",
  () => "git push origin HEAD:main",
  () => "git reset --hard",
  () => "git clean -fd",
  () => "git clean -fdx",
  (branch, _, n) =>
    `git worktree add --detach ../tree ${branch} && git -C ../tree commit -q --allow-empty -m "Apart ${n}"`,
  () => "git worktree remove ../tree",
];

/** After each command: its exit code, the branch, the latest commits with their trees, the index and the files. */
const STATE = `echo "exit $?"; git log -3 --format='%T %s'; git status --porcelain=v2 --branch; git diff | cksum`;
const FINAL_STATE = "git log --format='%T %s' main one two old; git stash list; git worktree list | wc -l";

/** The dates are fixed, so that both repositories make the very same commits. */
const DATES = { GIT_AUTHOR_DATE: "1800000000 +0000", GIT_COMMITTER_DATE: "1800000000 +0000" };

/** One shell for all of a repository's steps, since starting a process from a test is slow. */
function shellIn(cwd: string) {
  const child = spawn("sh", {
    cwd,
    env: { ...process.env, ...DATES, GIT_EDITOR: "true" },
    stdio: ["pipe", "pipe", "ignore"],
  });
  onTestFinished(() => void child.stdin.end());
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return async (script: string) => {
    child.stdin.write(`{ ${script}\n} </dev/null; echo END\n`);
    let out = "";
    for (let line = await lines.next(); !line.done && line.value !== "END"; line = await lines.next())
      out += `${line.value}\n`;
    return out;
  };
}

test("a few hundred ordinary git commands give the same exit codes, trees and subjects beside a busy team", async () => {
  const rig = await startInProcess({ folder: "team/project" });
  const names = ["builder", "reviewer", "chief-of-staff"];
  const [builder, reviewer] = await rig.team(["builder", "reviewer"], names, {
    commitPage: true,
    commitEvery: 10 * SECOND,
  });
  const runs = join(rig.root, "runs");
  await rig.act("set_check", { name: "test", value: `echo ran | tee -a a.txt ${runs}` });
  await rig.settle();
  rig.stopService();
  const besideTeam = shellIn(rig.project);
  await besideTeam(
    `touch a.txt b.txt c.txt && git add -A && git add -f docs && git commit -qm Start
     echo 0 > c.txt && git commit -qam Early && git branch old
     git rm -q --cached docs/status.md && git commit -qm Untrack
     echo 0 > a.txt && git commit -qam Begin && git branch one && git branch two
     git clone -q --bare --single-branch . ../remote && git remote add origin ../remote`,
  );
  cpSync(join(rig.root, "team"), join(rig.root, "alone"), { recursive: true });
  const alone = join(rig.root, "alone/project");
  rmSync(join(alone, "docs/status.md"));
  writeFileSync(join(alone, ".git/info/exclude"), "");
  const withNoProduct = shellIn(alone);
  await rig.startService();
  // The builder has the checkout for the whole run, as it has whenever it runs git.
  const job = longCall(call("Bash", { command: "true" }));
  rig.model.on(builder, "Build", job.step, say("Built."));
  await builder.type("Build");

  /** Nothing waits for what this sets off, so the service's own work runs alongside the commands. */
  async function keepBusy(n: number) {
    rig.jump(SECOND);
    if (n % 2 === 0) await rig.tell("reviewer", `Note ${n}`);
    if (n % 30 === 10) await rig.use(reviewer, "report", { summary: `Ran ${n}`, proof: [{ check: "test" }] });
    if (n % 30 === 20) await rig.act("set", { setting: "hangAfter", value: `${n} h` }).catch(() => {});
  }

  const choices = fc.tuple(fc.constantFrom(...MOVES), fc.constantFrom(...BRANCHES), fc.constantFrom("a", "b", "c"));
  const steps = fc.sample(choices, { numRuns: COMMANDS, seed: Number(process.env.SEED ?? 1), unbiased: true });
  let succeeded = 0;
  for (const [n, [move, branch, name]] of steps.entries()) {
    const command = move(branch, `${name}.txt`, n);
    const script = `(${command}) >/dev/null 2>&1; ${STATE}`;
    const [beside, without] = await Promise.all([besideTeam(script), withNoProduct(script), keepBusy(n)]);
    expect(beside, `step ${n}: ${command}`).toBe(without);
    if (without.startsWith("exit 0")) succeeded++;
  }
  expect(await besideTeam(FINAL_STATE)).toBe(await withNoProduct(FINAL_STATE));

  expect(succeeded, "commands that worked").toBeGreaterThan(COMMANDS / 2);
  expect(Number(await rig.git("rev-list", "--count", "chief-status")), "pages").toBeGreaterThan(COMMANDS / 20);
  expect(count(readFileSync(runs, "utf8"), "ran"), "checks").toBeGreaterThan(COMMANDS / 100);
});
