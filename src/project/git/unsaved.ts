// Asks git what it has no copy of. Nothing here changes the repository, and every failure throws.
import { askGit, entriesOf, git, linesOf } from "./run.ts";

/** `limitMs` is for each run of git. */
export type Asking = { folder: string; limitMs: number };

/** Pathspecs are a member's own, wildcards and all, and one answer is read as English. */
const asTyped = (asking: Asking) => ({ ...asking, env: { GIT_LITERAL_PATHSPECS: "0", LC_ALL: "C" } });

/** The tracked files below these paths, each with whether the index holds it as it is now. */
export async function trackedFiles(asking: Asking, paths: readonly string[]): Promise<Map<string, boolean>> {
  const listed = await git(asking, "ls-files", "-z", "-v", "--cached", "--modified", "--", ...paths);
  const files = new Map<string, boolean>();
  for (const entry of entriesOf(listed)) {
    const path = entry.slice(2);
    // Any other letter is for a file that has changed, or that git has been told not to compare.
    files.set(path, entry.startsWith("H") && files.get(path) !== false);
  }
  return files;
}

export async function ignoredAmong(asking: Asking, paths: readonly string[]): Promise<Set<string>> {
  if (paths.length === 0) return new Set();
  const input = paths.map((path) => `./${path}`).join("\0");
  const ignored = await askGit({ ...asTyped(asking), input }, "check-ignore", "-z", "--stdin");
  return new Set(entriesOf(ignored ?? "").map((path) => path.slice(2)));
}

/** Tracked files with changes, from the top of the checkout. A file that is only missing has none to lose. */
export async function changedFiles(asking: Asking, pathspecs: readonly string[], includesStaged: boolean) {
  const options = ["--porcelain", "-z", "--untracked-files=no", "--no-renames", "--ignore-submodules"];
  const status = await git(asTyped(asking), "status", ...options, "--", ...pathspecs);
  const hasChange = (entry: string) => /^.[MTAU]/.test(entry) || (includesStaged && /^[MTAU]/.test(entry));
  return entriesOf(status).flatMap((entry) => (hasChange(entry) ? entry.slice(3) : []));
}

/** The files that `commit` has and the index has not, from the top of the checkout. */
export const filesAddedBy = async (asking: Asking, commit: string): Promise<string[]> =>
  entriesOf(await git(asking, "diff-index", "-z", "--cached", "--name-only", "--diff-filter=D", commit, "--"));

/** What `git clean` would remove, from the folder that it runs in. */
export async function cleanedPaths(asking: Asking, flags: readonly string[], pathspecs: readonly string[]) {
  const said = await git(asTyped(asking), "clean", "--dry-run", ...flags, "--", ...pathspecs);
  return linesOf(said).flatMap((line): string[] => {
    const path = /^Would remove (.*)$/.exec(line)?.[1];
    if (path === undefined) return [];
    return [path.startsWith('"') ? JSON.parse(path) : path];
  });
}

/** Null if there is no such commit. */
export const commitNamed = (asking: Asking, name: string): Promise<string | null> =>
  askGit(asking, "rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`);

/** The branch that `name` stands for, or null if it is none. */
export async function branchNamed(asking: Asking, name: string): Promise<string | null> {
  const full = await git(asking, "rev-parse", "--verify", "--symbolic-full-name", "--end-of-options", name);
  return /^refs\/heads\/(.+)$/.exec(full)?.[1] ?? null;
}

/** The commits of `tip` that would be on no branch or tag, here or on a remote, once the branches `going` are gone. */
export async function strandedCommits(asking: Asking, tip: string, going: readonly string[], kept: readonly string[]) {
  const others = [...going.map((name) => `--exclude=${name}`), "--branches", "--tags", "--remotes", ...kept];
  return linesOf(await git(asking, "rev-list", tip, "--not", ...others, "--"));
}

/** Whether each file that changed from `base` to `tip` is the same in `holder`, or in the checkout if that is null. */
export async function holdsChanges(asking: Asking, base: string, tip: string, holder: string | null) {
  const differing = async (...sides: string[]) =>
    entriesOf(await git(asking, "diff", "-z", "--name-only", "--no-renames", "--no-relative", ...sides, "--"));
  const [changed, missing] = await Promise.all([differing(base, tip), differing(tip, ...(holder ? [holder] : []))]);
  const lacking = new Set(missing);
  return !changed.some((path) => lacking.has(path));
}

/** Whether the work on `tip` is in `holder` under other commits, as after a squash or a rebase. */
export async function isMergedInto(asking: Asking, tip: string, holder: string): Promise<boolean> {
  const base = await askGit(asking, "merge-base", tip, holder);
  if (base === null) return false;
  if (await holdsChanges(asking, base, tip, holder)) return true;
  return (await git(asking, "rev-list", "--cherry-pick", "--right-only", `${holder}...${tip}`, "--")) === "";
}

export type Stash = { entry: string; commit: string; subject: string; hasUntracked: boolean };

export async function stashesIn(asking: Asking): Promise<Stash[]> {
  return linesOf(await git(asking, "stash", "list", "--format=%H %P%x00%gs")).map((line, position) => {
    const [commits = "", subject = ""] = line.split("\0");
    const [commit = "", ...parents] = commits.split(" ");
    return { entry: `stash@{${position}}`, commit, subject, hasUntracked: parents.length > 2 };
  });
}

/** Whether the repository has a commit or a stash that no remote is known to have. */
export const hasUnpushedWork = async (asking: Asking): Promise<boolean> =>
  (await git(asking, "rev-list", "-n1", "--exclude=refs/tags/*", "--all", "--not", "--remotes", "--")) !== "";
