// A checkout of ours at one commit. It is a repository of its own that borrows the project's objects, so the project's
// git shows no trace of it, and nothing that runs in it can reach a member's files or refs through git.
import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readText, writeAtomically } from "../files.ts";
import { commitId } from "./commits.ts";
import { patternFor } from "./exclude.ts";
import { type Checkout, commonDirOf, gitDirAt } from "./layout.ts";
import { entriesOf, git, tryGit } from "./run.ts";

/** A large repository takes its time, and a partial clone fetches what it lacks. */
const CHECKOUT_MS = 10 * 60_000;

/** `checkouts` are the project's own, most relevant first. `keep` are untracked paths that must outlast the cleaning. */
export type Source = { commonDir: string; checkouts: readonly Checkout[]; keep: readonly string[] };

/** Each tracked path, with the id of its content. */
export type Tracked = ReadonlyMap<string, string>;

/** A full checkout of a partial clone could mean fetching gigabytes, so there we take what the member has. */
async function sparsePatterns({ commonDir, checkouts: [first] }: Source): Promise<string | null> {
  const isPartial = /^\s*(?:promisor|partialclone)\s*=/im.test(readText(join(commonDir, "config")) ?? "");
  if (!first || !isPartial) return null;
  const isSparse = (await tryGit(first.folder, "config", "--bool", "core.sparseCheckout")).out === "true";
  return isSparse ? readText(join(first.gitDir, "info", "sparse-checkout")) : null;
}

/** Renewed for every run, since the project may have moved, and has new branches and tags. */
async function borrowFrom(source: Source, folder: string): Promise<void> {
  const { commonDir, keep } = source;
  const put = (path: string, text: string) => writeAtomically(join(folder, ".git", path), text);
  const theirs = (path: string) => readText(join(commonDir, path)) ?? "";
  const inSource = { folder: commonDir, env: { GIT_DIR: commonDir, GIT_WORK_TREE: folder } };
  if (!existsSync(join(folder, ".git", "borrowed"))) {
    mkdirSync(folder, { recursive: true });
    const env = {
      GIT_DEFAULT_HASH: await git(inSource, "rev-parse", "--show-object-format"),
      GIT_DEFAULT_REF_FORMAT: "files",
    };
    await git({ folder, env }, "init", "--quiet", "--template=");
    await git(folder, "config", "include.path", "borrowed");
  }
  const sparse = await sparsePatterns(source);
  const quoted = (...path: string[]) => JSON.stringify(join(...path));
  // The project's filters and remotes apply here too, but not where and how it is checked out.
  const settings = [
    `[include] path = ${quoted(commonDir, "config")}`,
    `[core] worktree = ${quoted(folder)}`,
    ...["bare", "fsmonitor", "sparseCheckoutCone"].map((name) => `[core] ${name} = false`),
    `[core] sparseCheckout = ${sparse !== null}`,
    "[submodule] recurse = false",
    "[gc] auto = 0",
    `[lfs] storage = ${quoted(commonDir, "lfs")}`,
  ];
  put("borrowed", `${settings.join("\n")}\n`);
  put("objects/info/alternates", `${join(commonDir, "objects")}\n`);
  put("info/exclude", [theirs("info/exclude"), ...keep.map(patternFor), ""].join("\n"));
  if (sparse !== null) put("info/sparse-checkout", sparse);
  if (theirs("shallow") || existsSync(join(folder, ".git", "shallow"))) put("shallow", theirs("shallow"));
  const refs = await git(
    inSource,
    "for-each-ref",
    "--format=%(objectname) %(refname)",
    "refs/heads",
    "refs/tags",
    "refs/remotes",
  );
  writeFileSync(join(folder, ".git", "packed-refs"), refs && `${refs}\n`);
}

/** What was built from a file outlives it, and a test would still find that. */
async function losesFiles(folder: string, commit: string): Promise<boolean> {
  const { ok, out } = await tryGit(folder, "diff-tree", "-r", "--name-only", "--diff-filter=D", "HEAD", commit, "--");
  return !ok || out !== "";
}

/** A folder with this tag, such as Cargo's `target`, is a cache that its tool keeps true. */
const cachesIn = (folder: string): string[] =>
  readdirSync(folder).filter((name) => existsSync(join(folder, name, "CACHEDIR.TAG")));

/**
 * Makes `folder` hold just that commit. What git ignores there stays, unless it may be out of date or `isCold` is set. It
 * throws unless the checkout is whole.
 */
export async function checkOutMirror(source: Source, commit: string, folder: string, isCold = false): Promise<Tracked> {
  await borrowFrom(source, folder);
  const cleansAll = isCold || (await losesFiles(folder, commit));
  const spared = [...source.keep, ...(isCold ? [] : cachesIn(folder))].map((path) => `--exclude=${patternFor(path)}`);
  const patiently = { folder, limitMs: CHECKOUT_MS };
  await git(patiently, "checkout", "--quiet", "--force", "--detach", commit);
  await git(patiently, "clean", "-ffdq", ...(cleansAll ? ["-x", ...spared] : []));
  const [listing, deleted] = await Promise.all([
    git(folder, "ls-files", "-z", "--stage"),
    git(folder, "ls-files", "-z", "--deleted"),
  ]);
  // Git reports success even where it could not read a file's content.
  if (deleted) throw new Error(`git could not check out ${entriesOf(deleted)[0]}`);
  const tracked = new Map<string, string>();
  for (const entry of entriesOf(listing)) {
    const [mode, id = ""] = entry.split(" ", 2);
    const path = entry.slice(entry.indexOf("\t") + 1);
    tracked.set(path, id);
    if (mode === "160000") await checkOutSubmodule(source, path, id, join(folder, path));
  }
  return tracked;
}

/** From a member's own copy, which has commits that were never pushed. One that no member has stays empty here too. */
async function checkOutSubmodule(source: Source, path: string, commit: string, folder: string): Promise<void> {
  const checkouts = source.checkouts.flatMap((parent) => {
    const gitDir = gitDirAt(join(parent.folder, path));
    return gitDir ? { folder: join(parent.folder, path), gitDir } : [];
  });
  const sourceIn = ({ gitDir }: Checkout): Source => ({ commonDir: commonDirOf(gitDir), checkouts, keep: [] });
  for (const checkout of checkouts) {
    if (await commitId(checkout.folder, commit)) return void (await checkOutMirror(sourceIn(checkout), commit, folder));
  }
  const [first] = checkouts;
  if (!first) return;
  await borrowFrom(sourceIn(first), folder);
  await git({ folder, limitMs: CHECKOUT_MS }, "fetch", "--quiet", "origin", commit);
  await checkOutMirror(sourceIn(first), commit, folder);
}
