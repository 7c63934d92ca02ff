// Questions about commits, branches and what is not committed yet. Each throws if git cannot answer.
import { askGit, entriesOf, git, linesOf, tryGit } from "./run.ts";

/** The commit that a revision names, or null. */
export async function commitId(folder: string, revision: string): Promise<string | null> {
  if (revision.includes("\0")) return null;
  const wanted = `${revision.trim()}^{commit}`;
  const { ok, out } = await tryGit(folder, "rev-parse", "--verify", "--quiet", "--end-of-options", wanted);
  // Some revisions that name nothing, such as `@{upstream}`, fail just as a broken repository does.
  if (!ok) await git(folder, "rev-parse", "--git-dir");
  return ok ? out : null;
}

/** Null on a detached HEAD. */
export async function currentBranch(folder: string): Promise<string | null> {
  const { ok, out } = await tryGit(folder, "symbolic-ref", "--quiet", "HEAD");
  return ok ? out.replace("refs/heads/", "") : null;
}

/** As `commitId`, but stepping back over commits that changed only `ourFiles`, which are nobody's work. */
export async function workCommit(
  folder: string,
  revision: string,
  ourFiles: readonly string[],
): Promise<string | null> {
  const id = await commitId(folder, revision);
  if (!id) return null;
  const options = ["--first-parent", "-n", "500", "--name-only", "--no-renames", "--no-relative", "--format=%x00%H"];
  const history = entriesOf(await git(folder, "log", ...options, id, "--")).map(linesOf);
  return history.find(([, ...files]) => files.length === 0 || files.some((it) => !ourFiles.includes(it)))?.[0] ?? id;
}

/** A branch that holds the commit: the folder's own if it does, or else one that ends there. */
export async function branchWith(folder: string, commit: string): Promise<string | null> {
  const format = "--format=%(HEAD)%00%(objectname)%00%(refname:short)";
  const out = await git(folder, "for-each-ref", "--contains", commit, format, "refs/heads", "refs/remotes");
  const branches = linesOf(out).map((line) => line.split("\0"));
  const [, , name] = branches.find(([head]) => head === "*") ?? branches.find(([, tip]) => tip === commit) ?? [];
  return name ?? branches[0]?.[2] ?? null;
}

export async function committedAt(folder: string, commit: string): Promise<number> {
  return Number(await git(folder, "show", "--no-patch", "--format=%ct", commit, "--")) * 1000;
}

/** The size of a file in a commit. Null if there is none at that path. */
export async function sizeInCommit(folder: string, commit: string, path: string): Promise<number | null> {
  const entry = await git(folder, "ls-tree", "--full-tree", "--long", "-z", commit, "--", path);
  const size = /^100\d+ blob \w+ +(\d+)\t/.exec(entry)?.[1];
  return size === undefined ? null : Number(size);
}

/** The id of what a revision has at that path, or null. */
export const blobAt = (folder: string, revision: string, path: string): Promise<string | null> =>
  askGit(folder, "rev-parse", "--verify", "--quiet", `${revision}:${path}`);

export const hasFile = async (folder: string, revision: string, path: string): Promise<boolean> =>
  (await blobAt(folder, revision, path)) !== null;

export const isInIndex = async (folder: string, path: string): Promise<boolean> =>
  (await git(folder, "ls-files", "--cached", "--", path)) !== "";

/** Whether the newest stash has taken this untracked file. Git cannot bring back one that is there again. */
export const isStashed = async (folder: string, path: string): Promise<boolean> =>
  (await tryGit(folder, "cat-file", "-e", `refs/stash^3:${path}`)).ok;

/** The files of a checkout that differ from its commit, other than `ourFiles`. */
export async function uncommitted(folder: string, ourFiles: readonly string[], untracked: "all" | "no") {
  const out = await git(folder, "status", "--porcelain", "-z", "--no-renames", `--untracked-files=${untracked}`);
  const paths = entriesOf(out).map((entry) => entry.slice(3));
  // Claude Code keeps its own settings and worktrees there.
  return paths.filter(
    (path) => !ourFiles.includes(path) && !/^\.claude\/(settings\.local\.json|worktrees\/)/.test(path),
  );
}
