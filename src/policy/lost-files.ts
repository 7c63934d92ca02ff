// Which files would be gone for good if some paths were deleted: those that git has no copy of, and that are neither
// build output nor expendable.
import type { Stats } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { isGenerated, isRebuildable, isRebuildableIfIgnored } from "../gate/index.ts";
import { isInside, realPath } from "../project/files.ts";
import { checkoutOf, upwards } from "../project/git/layout.ts";
import { hasUnpushedWork, ignoredAmong, trackedFiles } from "../project/git/unsaved.ts";
import { entriesIn, statsOf } from "./expand.ts";
import { gitIn, type Look, timeLeft } from "./look.ts";

/** A folder that would lose more files than this is named itself, in their place. */
const MOST_FILES = 500;
/** More would not fit on a command line, so git is asked about the whole checkout. */
const MOST_PATHSPECS = 100;

/** Tools leave these in the folders that they make. */
const MARKS_OF_OUTPUT = ["CACHEDIR.TAG", "pyvenv.cfg", "CMakeCache.txt"];

/** `tracked` is null in a project that has no git. `ignored` keeps what git has said so far. */
type Tree = { top: string; tracked: ReadonlyMap<string, boolean> | null; ignored: Map<string, boolean>; look: Look };

const gitPath = (top: string, path: string): string => relative(top, path).replaceAll(sep, "/");

async function treeAt(top: string, paths: readonly string[], look: Look): Promise<Tree> {
  const pathspecs = paths.length > MOST_PATHSPECS ? [] : paths.map((path) => gitPath(top, path) || ".");
  const tracked = checkoutOf(top) === top ? await trackedFiles(gitIn(top, look), pathspecs) : null;
  return { top, look, tracked, ignored: new Map() };
}

/** A compiler's output often has no ending to go by. */
const isProgram = (name: string, stats: Stats): boolean =>
  stats.isFile() && !name.includes(".") && (stats.mode & 0o111) !== 0;

/** The history of a repository inside the project. A worktree has only a file there, which points to its history. */
async function lostHistory(dotGit: string, look: Look): Promise<string[]> {
  const head = await statsOf(join(dotGit, "HEAD"));
  if (!head || look.isExpendable(dotGit, head)) return [];
  return (await hasUnpushedWork(gitIn(dirname(dotGit), look))) ? [dotGit + sep] : [];
}

/** The path, and each folder above it, that is build output if git ignores it. */
function suspectsOf(inGit: string): string[] {
  const steps = inGit.split("/");
  return steps.flatMap((step, at) => (isRebuildableIfIgnored(step) ? steps.slice(0, at + 1).join("/") : []));
}

const parentOf = (inGit: string): string => inGit.split("/").slice(0, -1).join("/");

async function askIfIgnored(paths: readonly string[], { top, tracked, ignored, look }: Tree): Promise<void> {
  const all = new Set(paths.flatMap((path) => [path, parentOf(path)]));
  const unasked = [...all].filter((path) => tracked && path !== "" && !ignored.has(path));
  const found = await ignoredAmong(gitIn(top, look), unasked);
  for (const path of unasked) ignored.set(path, found.has(path));
}

async function lostAt(path: string, tree: Tree): Promise<string[]> {
  const { top, tracked, ignored, look } = tree;
  timeLeft(look);
  const [name, inGit] = [basename(path), gitPath(top, path)];
  const steps = inGit.split("/");
  if (name === ".git") return lostHistory(path, look);
  const stats = await statsOf(path);
  if (!stats || !(stats.isFile() || stats.isDirectory())) return [];
  if (stats.isFile() && tracked?.has(inGit)) return tracked.get(inGit) || isGenerated(steps) ? [] : [path];
  if (isRebuildable(steps) || (stats.isFile() && look.isExpendable(path, stats))) return [];

  const suspects = [...suspectsOf(inGit), ...(isProgram(name, stats) ? [inGit] : [])];
  await askIfIgnored(suspects, tree);
  // Git also calls a path ignored when a folder above it is, and `data/logs` is no build output for lying in `data`.
  if (suspects.some((it) => ignored.get(it) && !ignored.get(parentOf(it)))) return [];
  if (stats.isFile()) return [path];

  const names = (await entriesIn(path)).map((entry) => entry.name).sort();
  if (path !== top && names.some((it) => MARKS_OF_OUTPUT.includes(it))) return [];
  const inner = path !== top && names.includes(".git") ? await treeAt(path, [path], look) : tree;
  return lostAmong(
    names.map((child) => join(path, child)),
    inner,
    path,
  );
}

/** `folder` holds all of `paths`. */
async function lostAmong(paths: readonly string[], tree: Tree, folder: string): Promise<string[]> {
  // One run of git for them all.
  await askIfIgnored(
    paths.flatMap((path) => suspectsOf(gitPath(tree.top, path))),
    tree,
  );
  const lost: string[] = [];
  for (const path of paths) {
    lost.push(...(await lostAt(path, tree)));
    if (lost.length > MOST_FILES) return [folder + sep];
  }
  return lost;
}

const commonFolder = (paths: readonly string[], top: string): string =>
  [...upwards(paths[0] ?? top)].find((folder) => paths.every((path) => isInside(folder, path))) ?? top;

/** `paths` are real ones inside the project's checkouts. A folder in the answer ends with a separator. */
export async function lostFiles(paths: readonly string[], look: Look): Promise<string[]> {
  const topOf = new Map<string, string>();
  const byCheckout = new Map<string, string[]>();
  for (const path of paths) {
    timeLeft(look);
    const folder = (await statsOf(join(path, ".git"))) ? path : dirname(path);
    const top = topOf.get(folder) ?? checkoutOf(folder) ?? realPath(look.home.root);
    topOf.set(folder, top);
    const within = byCheckout.get(top) ?? [];
    within.push(path);
    byCheckout.set(top, within);
  }
  const lost: string[] = [];
  for (const [top, within] of byCheckout)
    lost.push(...(await lostAmong(within, await treeAt(top, within, look), commonFolder(within, top))));
  return lost;
}
