import { git } from "./git.ts";

/** Whether a path, from the top of the checkout, is only about the work and no part of it. */
export type IsPaperwork = (path: string) => boolean;

/** The commit that a revision names, or null. */
export async function commitId(folder: string, revision: string): Promise<string | null> {
  if (revision.includes("\0")) return null;
  const { ok, out } = await git(
    folder,
    "rev-parse",
    "--verify",
    "--quiet",
    "--end-of-options",
    `${revision.trim()}^{commit}`,
  );
  return ok ? out : null;
}

/** As `commitId`, but stepping back over commits that changed only paperwork, so that they never spoil a proof or a PASS. */
export async function workCommit(folder: string, revision: string, isPaperwork: IsPaperwork): Promise<string | null> {
  const id = await commitId(folder, revision);
  if (!id) return null;
  const { out } = await git(
    folder,
    "-c",
    "core.quotePath=false",
    "log",
    "--first-parent",
    "-n",
    "500",
    "--name-only",
    "--no-relative",
    "--format=%x00%H",
    id,
  );
  const history = out
    .split("\0")
    .slice(1)
    .map((entry) => entry.split("\n").filter(Boolean));
  return history.find(([, ...files]) => files.length === 0 || files.some((file) => !isPaperwork(file)))?.[0] ?? id;
}

/** A branch that holds the commit, the folder's own if it does. */
export async function branchWith(folder: string, commit: string): Promise<string | null> {
  const { out } = await git(
    folder,
    "for-each-ref",
    "--contains",
    commit,
    "--format=%(HEAD)%(refname:short)",
    "refs/heads",
    "refs/remotes",
  );
  const branches = out.split("\n").filter(Boolean);
  const atTip = (
    await git(folder, "for-each-ref", "--points-at", commit, "--format= %(refname:short)", "refs/heads")
  ).out.split("\n");
  return (branches.find((it) => it.startsWith("*")) ?? (atTip[0] || branches[0]))?.slice(1) ?? null;
}

export async function committedAt(folder: string, commit: string): Promise<number> {
  return Number((await git(folder, "show", "--no-patch", "--format=%ct", commit)).out) * 1000;
}

/** The files of a checkout that differ from its commit, other than paperwork. */
export async function uncommitted(
  folder: string,
  isPaperwork: IsPaperwork,
  untracked: "all" | "no",
): Promise<string[]> {
  const { out } = await git(folder, "status", "--porcelain", "-z", "--no-renames", `--untracked-files=${untracked}`);
  const paths = out
    .split("\0")
    .filter(Boolean)
    .map((entry) => entry.slice(3));
  // Claude Code keeps its own settings and worktrees there.
  return paths.filter((path) => !isPaperwork(path) && !/^\.claude\/(settings\.local\.json|worktrees\/)/.test(path));
}

/** A checkout of one commit that shares the repository's objects and leaves no trace in it. */
export async function checkOutApart(gitDir: string, commit: string, folder: string): Promise<void> {
  for (const args of [
    ["clone", "--quiet", "--shared", "--no-checkout", gitDir, "."],
    ["checkout", "--quiet", "--detach", commit],
  ]) {
    const { ok, error } = await git(folder, ...args);
    if (!ok) throw new Error(`git ${args[0]}: ${error}`);
  }
}
