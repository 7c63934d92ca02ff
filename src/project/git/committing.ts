// Commits one file of ours. The commit is built from git's plumbing, so no lock is held meanwhile, not even while a
// signer waits, and what others have staged stays as it is.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { blobAt, commitId } from "./commits.ts";
import type { GitFile } from "./layout.ts";
import { askGit, entriesOf, git, gitFailure, tryGit } from "./run.ts";

const PLAIN_FILE = "100644";

export class SigningFailed extends Error {}

/** `tree` with the blob at that path, or with nothing there. Null stands for an empty tree. */
async function treeWith(
  folder: string,
  tree: string | null,
  [name, ...below]: string[],
  blob: string | null,
): Promise<string | null> {
  const entries = tree ? entriesOf(await git(folder, "ls-tree", "-z", tree)) : [];
  const old = entries.find((entry) => entry.slice(entry.indexOf("\t") + 1) === name);
  const subtree = /^\d+ tree (\w+)/.exec(old ?? "")?.[1] ?? null;
  const id = below.length > 0 ? await treeWith(folder, subtree, below, blob) : blob;
  const kind = below.length > 0 ? "040000 tree" : `${PLAIN_FILE} blob`;
  const all = [...entries.filter((entry) => entry !== old), ...(id ? [`${kind} ${id}\t${name}`] : [])];
  // A partial clone lacks some of the blobs.
  return all.length > 0 ? git({ folder, input: `${all.join("\0")}\0` }, "mktree", "-z", "--missing") : null;
}

/** The tree of `parent` with that one change. Null if it is no change. */
async function changedTree(folder: string, parent: string | null, path: string, blob: string | null) {
  const before = parent && (await blobAt(folder, parent, path));
  if (before === blob) return null;
  return (await treeWith(folder, parent, path.split("/"), blob)) ?? git({ folder, input: "" }, "mktree");
}

const parentOption = (parent: string | null): string[] => (parent ? ["-p", parent] : []);

export type Addition = { branch: string; path: string; text: string; message: string };

const OUR_NAME = "chief-of-staff";

/** Adds a commit to a branch of our own. It waits while someone has that branch checked out. Returns whether it is done. */
export async function commitToOwnBranch(folder: string, { branch, path, text, message }: Addition): Promise<boolean> {
  const ref = `refs/heads/${branch}`;
  const format = "--format=%(objectname)%00%(committername)%00%(worktreepath)";
  const [parent = "", committer, checkout] = (await git(folder, "for-each-ref", format, ref)).split("\0");
  if (parent && committer !== OUR_NAME) throw new Error(`The branch ${branch} has someone else's commit on top.`);
  if (checkout) return false;
  const blob = await git({ folder, input: text }, "hash-object", "-w", "--stdin", "--path", path);
  const tree = await changedTree(folder, parent || null, path, blob);
  if (!tree) return true;
  const env = {
    GIT_AUTHOR_NAME: OUR_NAME,
    GIT_AUTHOR_EMAIL: "",
    GIT_COMMITTER_NAME: OUR_NAME,
    GIT_COMMITTER_EMAIL: "",
  };
  const commit = await git(
    { folder, env },
    "commit-tree",
    "--no-gpg-sign",
    ...parentOption(parent),
    "-m",
    message,
    tree,
  );
  await git(folder, "update-ref", ref, commit, parent);
  return true;
}

/**
 * Commits a file as it is on disk, or its absence, on the branch that is checked out. With `maySign` it signs if the
 * owner's git does. Returns false, having changed nothing, if someone else's git came in between.
 */
export async function commitFile({ folder, path }: GitFile, message: string, { maySign = false } = {}) {
  const parent = await commitId(folder, "HEAD");
  const blob = existsSync(join(folder, path)) ? await git(folder, "hash-object", "-w", "--", path) : null;
  const tree = await changedTree(folder, parent, path, blob);
  if (!tree) return true;
  // So that a missing name is not taken for a fault of the signer's.
  await git(folder, "var", "GIT_COMMITTER_IDENT");
  const signs = maySign && (await askGit(folder, "config", "--bool", "commit.gpgSign")) === "true";
  const options = [signs ? "--gpg-sign" : "--no-gpg-sign", ...parentOption(parent), "-m", message];
  const made = await tryGit({ folder, mayPrompt: signs }, "commit-tree", ...options, tree);
  if (!made.ok) throw signs ? new SigningFailed(made.error.split("\n").join(" ")) : gitFailure("commit-tree", made);

  // Naming the path as well has git note the file's size and time, by which it knows that the file is clean.
  const entry = blob ? ["--add", "--cacheinfo", `${PLAIN_FILE},${blob},${path}`] : ["--force-remove"];
  if (!(await tryGit(folder, "update-index", ...entry, "--", path)).ok) return false;
  const { ok } = await tryGit(folder, "update-ref", "-m", `${OUR_NAME}: ${message}`, "HEAD", made.out, parent ?? "");
  if (!ok) await tryGit(folder, "reset", "--quiet", "--", path);
  return ok;
}
