// Where a repository's folders are. This reads git's own files, which costs a hundredth of running git.
import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { readText, realPath } from "../files.ts";

export function* upwards(start: string): Generator<string> {
  for (let folder = start; ; folder = dirname(folder)) {
    yield folder;
    if (dirname(folder) === folder) return;
  }
}

export const isBare = (gitDir: string): boolean =>
  ["config", "config.worktree"].some((name) => /^\s*bare\s*=\s*true/im.test(readText(join(gitDir, name)) ?? ""));

/** The git folder of the checkout, or of the bare repository, whose top is `folder`. */
export function gitDirAt(folder: string): string | null {
  const dotGit = join(folder, ".git");
  if (!existsSync(dotGit)) {
    const looksLikeOne = ["HEAD", "objects", "refs"].every((name) => existsSync(join(folder, name)));
    return looksLikeOne && isBare(folder) ? folder : null;
  }
  if (statSync(dotGit).isDirectory()) return realPath(dotGit);
  const pointer = /^gitdir: (.+)$/m.exec(readText(dotGit) ?? "")?.[1];
  return pointer ? realPath(resolve(folder, pointer.trim())) : null;
}

/** The git folder that all worktrees share, given that of one of them. */
export function commonDirOf(gitDir: string): string {
  const common = readText(join(gitDir, "commondir"))?.trim();
  return common ? realPath(resolve(gitDir, common)) : gitDir;
}

/** `gitDir` is its own, with its HEAD and its index. */
export type Checkout = { folder: string; gitDir: string };

/** The checkout or worktree that `folder` is in. */
export function checkoutAround(folder: string): Checkout | null {
  for (const above of upwards(realPath(folder))) {
    const gitDir = gitDirAt(above);
    if (gitDir) return isBare(gitDir) ? null : { folder: above, gitDir };
  }
  return null;
}

/** The top of that checkout. */
export const checkoutOf = (folder: string): string | null => checkoutAround(folder)?.folder ?? null;

/** Those that `git worktree add` made, and that are still there. */
export function worktreesOf(commonDir: string): Checkout[] {
  const all = join(commonDir, "worktrees");
  return (existsSync(all) ? readdirSync(all) : []).flatMap((name) => {
    const gitDir = join(all, name);
    const pointer = readText(join(gitDir, "gitdir"))?.trim();
    const dotGit = pointer && resolve(gitDir, pointer);
    return dotGit && existsSync(dotGit) ? { folder: realPath(dirname(dotGit)), gitDir } : [];
  });
}

/** A file as git names it: from the top of its checkout, and past any symbolic link. */
export type GitFile = Checkout & { path: string };

/** Null for a file in no checkout. It need not exist. */
export function gitFileAt(file: string): GitFile | null {
  const real = realPath(file);
  const checkout = checkoutAround(dirname(real));
  return checkout && { ...checkout, path: relative(checkout.folder, real).replaceAll(sep, "/") };
}

/** Changes whenever one of the files does. */
export const stampOf = (...paths: string[]): string =>
  paths
    .map((path) => (existsSync(path) ? statSync(path, { throwIfNoEntry: false }) : undefined))
    .map((stats) => `${stats?.ino}/${stats?.ctimeMs}/${stats?.size}`)
    .join();

/** A lock that is older is held by a commit that waits for its editor or signer, or by nobody. */
const SWITCH_MS = 2000;

/** Whether git may be replacing the checkout's files just now. */
export function isSwitching({ gitDir }: Checkout): boolean {
  const lock = statSync(join(gitDir, "index.lock"), { throwIfNoEntry: false });
  return lock !== undefined && Math.abs(Date.now() - lock.mtimeMs) < SWITCH_MS;
}

const UNFINISHED = "index.lock MERGE_HEAD CHERRY_PICK_HEAD REVERT_HEAD BISECT_LOG rebase-merge rebase-apply sequencer";

export const isMidOperation = ({ gitDir }: Checkout): boolean =>
  UNFINISHED.split(" ").some((name) => existsSync(join(gitDir, name)));
