// How the charter and the status page stand in the project's git.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CHARTER_FILE, MEMBERS_FOLDER } from "../team/charter/charter.ts";
import type { Settings } from "../team/core/records/charter.ts";
import { refuse } from "../team/core/refusal.ts";
import { draftName, writeAtomically } from "./files.ts";
import { commitId, currentBranch, uncommitted } from "./git/commits.ts";
import { commitFile, SigningFailed } from "./git/committing.ts";
import { exclude, patternFor } from "./git/exclude.ts";
import { commonDirOf, type GitFile, gitFileAt, isMidOperation } from "./git/layout.ts";
import { git, gitAtOnce } from "./git/run.ts";
import type { Home } from "./locate.ts";

/** Null for a file that the main checkout's git does not see, as when `docs` is a link to somewhere else. */
export function inMainCheckout({ root }: Home, path: string): GitFile | null {
  const file = gitFileAt(join(root, path));
  return file?.folder === root ? file : null;
}

/** Our two files, as git names them. They are no part of anyone's work. */
export const ourFilesIn = (home: Home, { pageFile }: Settings): string[] =>
  [CHARTER_FILE, pageFile].flatMap((path) => inMainCheckout(home, path)?.path ?? []);

/** Has git ignore the page, the members' own folder, and the drafts under which our files are written. */
export function hideFromGit({ root, gitDir }: Home, { pageFile }: Settings): void {
  if (gitDir) exclude(gitDir, [`${MEMBERS_FOLDER}/`]);
  for (const path of [CHARTER_FILE, pageFile]) {
    const file = gitFileAt(join(root, path));
    if (!file) continue;
    const pattern = patternFor(file.path);
    exclude(commonDirOf(file.gitDir), [
      ...(path === pageFile ? [pattern] : []),
      pattern.replace(/[^/]+$/, (name) => draftName(name, "*")),
    ]);
  }
}

/** The branch that our files are committed on: the charter's or, if that is gone, the one that is checked out. */
export async function teamBranch({ root }: Home, { branch }: Settings): Promise<string | null> {
  return branch && (await commitId(root, `refs/heads/${branch}`)) ? branch : currentBranch(root);
}

/** Whether a commit of ours would now be in nobody's way, as far as git can tell. */
export async function isGitAtRest(home: Home, settings: Settings, file: GitFile): Promise<boolean> {
  const branch = await currentBranch(home.root);
  if (branch === null || branch !== (await teamBranch(home, settings))) return false;
  return (await uncommitted(home.root, ourFilesIn(home, settings), "no")).length === 0 && !isMidOperation(file);
}

/** Changes a tracked file and commits it, or does neither. With no text the file is removed. Returns whether it is done. */
export async function writeAndCommit(file: GitFile, text: string | null, message: string): Promise<boolean> {
  const path = join(file.folder, file.path);
  const before = existsSync(path) ? readFileSync(path) : null;
  let isDone = false;
  try {
    if (text === null) rmSync(path, { force: true });
    else writeAtomically(path, text);
    isDone = await commitFile(file, message);
    return isDone;
  } finally {
    if (!isDone && before) writeFileSync(path, before);
    else if (!isDone) rmSync(path, { force: true });
  }
}

/** Setup's own commit. The owner is waiting for it, so it is signed if their git signs. */
export async function commitNewCharter(home: Home): Promise<void> {
  const file = inMainCheckout(home, CHARTER_FILE);
  const listing = ["--cached", "--others", "--exclude-standard", "--"];
  const isIgnored = !file || (await git(file.folder, "ls-files", ...listing, file.path)) === "";
  if (isIgnored) return;
  try {
    const isDone = !isMidOperation(file) && (await commitFile(file, "Set up the team's charter", { maySign: true }));
    if (!isDone) refuse({ code: "git_busy" });
  } catch (error) {
    throw error instanceof SigningFailed ? refuse({ code: "signing_failed", why: error.message }) : error;
  }
}

/** Whether the charter's file is just as another branch has it. That is nobody's edit until it reaches the team's branch. */
export function isAnotherBranchsCharter(home: Home, { branch }: Settings): boolean {
  const file = inMainCheckout(home, CHARTER_FILE);
  if (!file) return false;
  const ask = (...args: string[]) => gitAtOnce(file.folder, ...args);
  const [current, teams] = [ask("symbolic-ref", "--quiet", "HEAD"), `refs/heads/${branch}`];
  const isElsewhere = current === null || (current !== teams && ask("rev-parse", "--verify", teams) !== null);
  return isElsewhere && ask("status", "--porcelain", "--ignored", "--", file.path) === "";
}
