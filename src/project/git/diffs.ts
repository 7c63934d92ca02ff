// What commits change: their files, and a file's lines. Each throws if git cannot answer.
// They use plumbing, which runs no diff driver or text filter of the project's.

import { parsePatch } from "diff";
import { entriesOf, git, gitBytes } from "./run.ts";

export type Commit = { id: string; parents: string[]; author: string; at: number; message: string };

/** In the order given. */
export async function commitsNamed(folder: string, ids: readonly string[]): Promise<Commit[]> {
  if (ids.length === 0) return [];
  const options = ["--no-walk=unsorted", "--stdin", "-z", "--encoding=UTF-8", "--format=%H%n%P%n%an%n%ct%n%B"];
  return entriesOf(await git({ folder, input: ids.join("\n") }, "log", ...options)).map((entry) => {
    const [id = "", parents = "", author = "", seconds, ...message] = entry.split("\n");
    return {
      id,
      parents: parents.split(" ").filter(Boolean),
      author,
      at: Number(seconds) * 1000,
      message: message.join("\n").trim(),
    };
  });
}

export type ChangedFile = {
  path: string;
  /** Its path before, if it was moved. */
  from: string | null;
  change: "added" | "removed" | "changed" | "moved";
  /** Null if git takes it for no text, which the project's attributes can make it do. */
  lines: { added: number; removed: number } | null;
  /** The id of its new content, or of the old if it was removed. */
  blob: string;
};

const changes: Partial<Record<string, ChangedFile["change"]>> = { A: "added", D: "removed", R: "moved" };

const againstParent = ({ id, parents: [first] }: Commit): string[] => (first ? [first, id] : ["--root", id]);

const TREE_DIFF = ["-r", "--no-commit-id", "--find-renames"];

/** A merge counts only for the files that it has from none of its parents. The rest are in the commits that it merges. */
export async function filesOf(folder: string, commit: Commit): Promise<ChangedFile[]> {
  const fields = entriesOf(
    await git(folder, "diff-tree", ...TREE_DIFF, "-z", "--raw", "--numstat", ...againstParent(commit)),
  );
  let at = 0;
  const next = () => fields[at++] ?? "";
  const listed: Omit<ChangedFile, "lines">[] = [];
  while (fields[at]?.startsWith(":")) {
    const [, , before = "", after = "", status = ""] = next().split(" ");
    const change = changes[status.charAt(0)] ?? "changed";
    listed.push({
      from: change === "moved" ? next() : null,
      path: next(),
      change,
      blob: change === "removed" ? before : after,
    });
  }
  const files = listed.map((file): ChangedFile => {
    const [added, removed] = next().split("\t");
    // A move has its two paths as fields of their own.
    if (file.from !== null) at += 2;
    return { ...file, lines: added === "-" ? null : { added: Number(added), removed: Number(removed) } };
  });
  if (commit.parents.length < 2) return files;
  const own = new Set(entriesOf(await git(folder, "diff-tree", ...TREE_DIFF, "-z", "-c", "--name-only", commit.id)));
  return files.filter(({ path }) => own.has(path));
}

/** Each line begins with `+`, `-` or a space. */
export type Hunk = { oldStart: number; newStart: number; lines: string[] };

const LARGEST_DIFF = 8 * 2 ** 20;

export async function hunksOf(
  folder: string,
  commit: Commit,
  file: ChangedFile,
): Promise<Hunk[] | "binary" | "too_large"> {
  const { path, from } = file;
  const paths = from === null ? [path] : [from, path];
  const patch = await gitBytes(
    folder,
    LARGEST_DIFF,
    "diff-tree",
    ...TREE_DIFF,
    "-p",
    "--text",
    ...againstParent(commit),
    "--",
    ...paths,
  );
  if (patch.includes(0)) return "binary";
  if (patch.length >= LARGEST_DIFF) return "too_large";
  // A file's path also matches all below a folder that has taken its place.
  const isIt = (name: string | undefined) => name?.slice("a/".length).trim() === path.trim();
  return parsePatch(patch.toString())
    .filter(({ oldFileName, newFileName }) => isIt(newFileName) || isIt(oldFileName))
    .flatMap(({ hunks }) => hunks)
    .map(({ oldStart, newStart, lines }) => ({
      oldStart,
      newStart,
      lines: lines.flatMap((it) => (it.startsWith("\\") ? [] : it || " ")),
    }));
}
