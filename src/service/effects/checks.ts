// Runs one of the charter's checks on one commit.
import { spawn } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, statfsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkOutApart, type IsPaperwork, uncommitted, workCommit } from "../../project/commits.ts";
import { messageOf, writeAtomically } from "../../project/files.ts";
import { checkoutOf, type Project } from "../../project/locate.ts";
import { sha256 } from "../../project/sha256.ts";
import type { Check } from "../../team/core/records/charter.ts";
import type { Finding } from "../../team/core/records/work.ts";

const KEPT_OUTPUT = 2 ** 20;
const QUOTED_OUTPUT = 3000;
const NEARLY_FULL = 2 ** 20;

type Result = { fault: "failed" | "timed_out" | null; output: string };

/** Ends the whole process group once descriptor 3 closes, which it does however the service dies. */
const TETHERED = '( (read -r <&3; kill -9 0) >/dev/null 2>&1 & ); exec bash -o pipefail -c "$0" 3<&-';

/** With pipefail, so that `npm test | tail` does not pass on the word of `tail`. */
function runCommand({ check: { command }, limitMs, env }: CheckRun, folder: string): Promise<Result> {
  const hasGroups = process.platform !== "win32";
  const child = spawn("bash", hasGroups ? ["-c", TETHERED, command] : ["-o", "pipefail", "-c", command], {
    cwd: folder,
    env,
    stdio: ["ignore", "pipe", "pipe", "pipe"],
    detached: hasGroups,
    windowsHide: true,
  });
  const endAll = () => {
    try {
      if (child.pid) process.kill(hasGroups ? -child.pid : child.pid, "SIGKILL");
    } catch {
      // Nothing of it is left.
    }
  };
  let [output, hasTimedOut] = ["", false];
  const timer = setTimeout(() => {
    hasTimedOut = true;
    endAll();
  }, limitMs);
  process.on("exit", endAll);
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding("utf8").on("data", (chunk: string) => {
      output = output.length > 2 * KEPT_OUTPUT ? output.slice(-KEPT_OUTPUT) + chunk : output + chunk;
    });
  }
  child.on("error", (error) => {
    output += messageOf(error);
  });
  // A server that the check left behind would hold its output open.
  child.on("exit", () => {
    endAll();
    setTimeout(() => child.stdio.map((stream) => stream?.destroy()), 1000).unref();
  });
  return new Promise((resolve) => {
    child.on("close", (code, signal) => {
      clearTimeout(timer);
      process.off("exit", endAll);
      const fault = code === 0 ? null : hasTimedOut ? "timed_out" : "failed";
      resolve({
        fault,
        output: `$ ${command}\n${output.slice(-KEPT_OUTPUT)}\n[${fault === "timed_out" ? "time limit" : `exit ${code ?? signal}`}]\n`,
      });
    });
  });
}

export type CheckRun = {
  check: Check;
  folder: string;
  commit: string | null;
  isPaperwork: IsPaperwork;
  limitMs: number;
  env: NodeJS.ProcessEnv;
  log: string;
};

/**
 * A result belongs to one commit. The reporter's own checkout has its dependencies in place, so it is used
 * if it is clean at that commit before the run and unchanged after. Otherwise the commit is checked out apart.
 */
export async function runCheck({ root, gitDir }: Project, run: CheckRun): Promise<Finding> {
  const { check, folder, commit, isPaperwork, log } = run;
  const checkout = gitDir ? (checkoutOf(folder) ?? root) : root;
  const isAtCommit = async (untracked: "all" | "no") =>
    !commit ||
    ((await workCommit(checkout, "HEAD", isPaperwork)) === commit &&
      (await uncommitted(checkout, isPaperwork, untracked)).length === 0);
  const inPlace = (await isAtCommit("all")) ? await runCommand(run, checkout) : null;
  // Files that the run itself left behind are no change to what it tested.
  const apart = !inPlace || !(await isAtCommit("no"));
  const { fault, output } = inPlace && !apart ? inPlace : await runApart(gitDir ?? root, commit ?? "HEAD", run);
  writeAtomically(log, output);
  return {
    kind: "check",
    name: check.name,
    commit,
    log,
    apart,
    tail: fault ? output.slice(-QUOTED_OUTPUT) : "",
    fault,
  };
}

async function runApart(gitDir: string, commit: string, run: CheckRun): Promise<Result> {
  const ours = `chief-check-${sha256(gitDir).slice(0, 8)}-`;
  // A service that was killed has left its checkout behind, and this is the run that it did not finish.
  for (const name of readdirSync(tmpdir())) {
    if (name.startsWith(ours) && !name.startsWith(`${ours}${process.pid}-`))
      await rm(join(tmpdir(), name), { recursive: true, force: true }).catch(() => {});
  }
  const folder = mkdtempSync(join(tmpdir(), `${ours}${process.pid}-`));
  try {
    await checkOutApart(gitDir, commit, folder);
    return await runCommand(run, folder);
  } catch (error) {
    // That is no fault of the member's. The owner is told, and the check is tried again. Git's own error has no code.
    const { bavail, bsize } = statfsSync(folder);
    if (bavail * bsize < NEARLY_FULL) throw Object.assign(error as Error, { code: "ENOSPC", path: tmpdir() });
    return { fault: "failed", output: messageOf(error) };
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
