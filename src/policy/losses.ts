// Settles a delete or a discard by looking at what it puts at stake.
import { existsSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { type Act, type Finding, HOLE, isGenerated, isInTemp, type Stake, type Where } from "../gate/index.ts";
import { isInside, realPath } from "../project/files.ts";
import { checkoutOf } from "../project/git/layout.ts";
import { changedFiles, cleanedPaths, filesAddedBy } from "../project/git/unsaved.ts";
import { checkoutsOf, type Home, homeOf } from "../project/locate.ts";
import { expand, hasWildcard, statsOf } from "./expand.ts";
import { gitIn, type IsExpendable, type Look } from "./look.ts";
import { lostBranches, lostCommits, lostStashes } from "./lost-commits.ts";
import { lostFiles } from "./lost-files.ts";

/** For all the looks of one command. A session waits meanwhile. */
const LIMIT_MS = 5000;

const foldersOf = (home: Home): string[] => [realPath(home.root), ...checkoutsOf(home).map(({ folder }) => folder)];

/** The folders of a pattern that come before its first wildcard. */
const fixedPart = (pattern: string): string => (hasWildcard(pattern) ? fixedPart(dirname(pattern)) : pattern);

/** Whether a path has to do with the project, rather than being scratch in a temp folder. */
function matters(path: string, home: Home, where: Where): boolean {
  if (!isInTemp(path, where)) return true;
  const fixed = realPath(fixedPart(path));
  return foldersOf(home).some((folder) => isInside(folder, fixed) || (!hasWildcard(path) && isInside(fixed, folder)));
}

/** Leaves out what is harmless with no need to ask git: scratch in a temp folder, and a checkout of a branch. */
export function worthALook({ stake, isCertain, act, ifMissing }: Finding, home: Home, where: Where): boolean {
  if (ifMissing !== undefined && existsSync(ifMissing)) return false;
  if (!stake || isCertain) return true;
  if (stake.kind === "files") return stake.paths.some((path) => matters(path, home, where));
  if (stake.folder.includes(HOLE)) return act.effect !== "delete_unsaved" && !isInTemp(stake.folder, where);
  if (!matters(stake.folder, home, where)) return false;
  if (stake.kind !== "changes" || !stake.mayBeBranch) return true;
  return stake.pathspecs.some((path) => /^:|[*?[]/.test(path) || existsSync(resolve(stake.folder, path)));
}

async function deleted({ paths, isRecursive }: Stake & { kind: "files" }, look: Look, where: Where) {
  const folders = foldersOf(look.home);
  const isOurs = (path: string) => folders.some((folder) => isInside(folder, path));
  const inside: string[] = [];
  const outside: string[] = [];
  for (const pattern of paths.filter((path) => matters(path, look.home, where))) {
    // The rest of the disk is not ours to walk through.
    if (!isOurs(realPath(fixedPart(dirname(pattern)))) && !isOurs(realPath(fixedPart(pattern)))) {
      outside.push(pattern);
      continue;
    }
    for (const found of await expand(pattern, look)) {
      const path = pattern.endsWith("/") ? realPath(found) : join(realPath(dirname(found)), basename(found));
      if (!isRecursive && !pattern.includes("**") && (await statsOf(path))?.isDirectory()) continue;
      if (isOurs(path)) inside.push(path);
      else if (!isInTemp(path, where)) outside.push(path);
    }
  }
  return [...outside, ...(await lostFiles(inside, look))];
}

async function discarded(folder: string, pathspecs: readonly string[], includesStaged: boolean, look: Look) {
  const changed = await changedFiles(gitIn(folder, look), pathspecs, includesStaged);
  const top = checkoutOf(folder) ?? folder;
  return changed.filter((path) => !isGenerated(path.split("/"))).map((path) => join(top, path));
}

/** Paths are absolute. Anything else is named in words, such as `branch topic`. */
async function lossesAt(stake: Stake, all: readonly Stake[], look: Look, where: Where): Promise<string[]> {
  if (stake.kind === "files") return deleted(stake, look, where);
  const folder = realPath(stake.folder);
  switch (stake.kind) {
    case "changes":
      return discarded(folder, stake.pathspecs, stake.includesStaged, look);
    case "reset": {
      const commits = await lostCommits(stake, look);
      const added = stake.to === "HEAD" ? [] : await filesAddedBy(gitIn(folder, look), stake.to);
      const top = checkoutOf(folder) ?? folder;
      const inTheWay = added.map((path) => join(top, path)).filter((path) => existsSync(path));
      return [...commits, ...(await discarded(folder, [], true, look)), ...(await lostFiles(inTheWay, look))];
    }
    case "untracked": {
      const cleaned = await cleanedPaths(gitIn(folder, look), stake.flags, stake.pathspecs);
      return lostFiles(
        cleaned.map((path) => resolve(folder, path)),
        look,
      );
    }
    case "branches":
      return lostBranches(
        stake,
        all.flatMap((it) => (it.kind === "branches" ? it.names : [])),
        look,
      );
    case "stashes":
      return lostStashes(
        stake,
        all.some((it) => it.kind !== "stashes"),
        look,
      );
    case "worktree": {
      // Git also takes the last steps of a worktree's path for its name.
      const isIt = (path: string) => path === realPath(resolve(folder, stake.name)) || path.endsWith(sep + stake.name);
      return lostFiles(foldersOf(homeOf(folder)).filter(isIt), look);
    }
    case "repository":
      throw new Error("What it would destroy is only known when it runs");
  }
}

function shown(loss: string, { root }: Home): string {
  const top = realPath(root);
  if (!isAbsolute(loss) || !isInside(top, loss)) return loss;
  return (relative(top, loss) || ".").replaceAll(sep, "/") + (loss.endsWith(sep) ? "/" : "");
}

export type Settled = { acts: Act[]; loses: string[] };

/** The acts that stand once the repository has been looked at. One whose look fails or takes too long stands. */
export async function settle(
  findings: readonly Finding[],
  { home, where, isExpendable = () => false }: { home: Home; where: Where; isExpendable?: IsExpendable | undefined },
): Promise<Settled> {
  const look = { home, isExpendable, endsAt: performance.now() + LIMIT_MS };
  const stakes = findings.flatMap(({ stake }) => stake ?? []);
  const acts: Act[] = [];
  const loses = new Set<string>();
  for (const { act, stake, isCertain } of findings) {
    const lost = stake ? await lossesAt(stake, stakes, look, where).catch(() => null) : null;
    if (isCertain || lost === null || lost.length > 0) acts.push(act);
    for (const loss of lost ?? []) loses.add(shown(loss, home));
  }
  return { acts, loses: [...loses].sort() };
}
