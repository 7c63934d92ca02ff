// Which files of some commits look like secrets, by their names or by the lines that were added to them.

import { holdsKey, isSecretFile } from "../../writing/render/secrets.ts";
import { decode } from "../files.ts";
import { imageTypeOf } from "../images.ts";
import { entriesOf, type GitCall, git, gitBytes, linesOf } from "./run.ts";

/** A session's hook may be waiting. */
const SEARCHED = { bytesOfOne: 2 ** 20, bytesOfAll: 8 * 2 ** 20, versions: 5000, ms: 2000 };

/** Unless it `isWhole`, some content was not looked at. */
export type Search = { files: string[]; commits: string[]; isWhole: boolean };

/** One version of a file. `before` are the versions that it was made from. */
type Version = { commit: string; path: string; blob: string; before: string[] };

type Ask = (lines: readonly string[]) => GitCall;

/** With `-c` a merge has only what is its own, and with `d` a file that is removed does not count. */
async function versionsIn(ask: Ask, commits: readonly string[]): Promise<Version[]> {
  const options = ["--stdin", "-r", "--root", "--no-renames", "-c", "--diff-filter=d", "--raw", "-z"];
  const fields = entriesOf(await git(ask(commits), "diff-tree", ...options));
  const versions: Version[] = [];
  // A commit's id is followed by two fields for each of its files.
  for (let at = 0, commit = ""; at < fields.length; at++) {
    const field = fields[at] ?? "";
    const ids = field.match(/\b[\da-f]{40,}\b/g) ?? [];
    const before = ids.slice(0, -1).filter((id) => !/^0+$/.test(id));
    if (field.startsWith(":")) versions.push({ commit, path: fields[++at] ?? "", blob: ids.at(-1) ?? "", before });
    else commit = field;
  }
  return versions;
}

/** The lines that hold a key, for each blob that there was room to search. The smallest go first. */
async function keysIn(ask: Ask, ids: readonly string[]): Promise<Map<string, string[]>> {
  const found = new Map<string, string[]>();
  if (ids.length === 0) return found;
  const described = linesOf(await git(ask([...new Set(ids)]), "cat-file", "--batch-check")).map((it) => it.split(" "));
  // A submodule's commit is no content of ours.
  for (const [id = "", type] of described) if (type !== "blob") found.set(id, []);
  let room = SEARCHED.bytesOfAll;
  const blobs = described
    .flatMap(([id = "", type, size]) => (type === "blob" ? { id, size: Number(size) } : []))
    .sort((a, b) => a.size - b.size)
    .filter(({ size }) => {
      room -= size;
      return size <= SEARCHED.bytesOfOne && room >= 0;
    });
  if (blobs.length === 0) return found;
  const all = await gitBytes(ask(blobs.map(({ id }) => id)), 2 * SEARCHED.bytesOfAll, "cat-file", "--batch");
  let end = 0;
  for (const { id, size } of blobs) {
    // Each has a line of heading before it, and a line end after it.
    const start = all.indexOf("\n", end) + 1;
    end = start + size + 1;
    const text = decode(all.subarray(start, start + size));
    found.set(id, text.includes("\0") ? [] : text.split(/\r?\n/).filter(holdsKey));
  }
  return found;
}

/** A key that a file had before is not reported with every later change to that file. */
async function withNewKeys(ask: Ask, versions: readonly Version[]): Promise<{ found: Version[]; isWhole: boolean }> {
  const keys = await keysIn(
    ask,
    versions.slice(0, SEARCHED.versions).map(({ blob }) => blob),
  );
  const suspects = versions.filter(({ blob }) => keys.get(blob)?.length);
  const oldKeys = await keysIn(
    ask,
    suspects.flatMap(({ before }) => before),
  );
  const hasNew = ({ blob, before }: Version) =>
    keys.get(blob)?.some((line) => !before.some((old) => oldKeys.get(old)?.includes(line)));
  return {
    found: suspects.filter(hasNew),
    isWhole: versions.every(({ blob }) => keys.has(blob)),
  };
}

/** A secret that a later commit takes out again counts too, since it stays in the history. */
export async function secretsIn(folder: string, commits: readonly string[]): Promise<Search> {
  if (commits.length === 0) return { files: [], commits: [], isWhole: true };
  const endsAt = performance.now() + SEARCHED.ms;
  const ask: Ask = (lines) => ({
    folder,
    input: `${lines.join("\n")}\n`,
    limitMs: Math.max(Math.round(endsAt - performance.now()), 1),
  });
  const versions = await versionsIn(ask, commits).catch(() => null);
  if (!versions) return { files: [], commits: [], isWhole: false };
  const texts = versions.filter(({ path }) => !imageTypeOf(path));
  const { found, isWhole } = await withNewKeys(ask, texts).catch(() => ({ found: [], isWhole: false }));
  const all = [...versions.filter(({ path }) => isSecretFile(path)), ...found];
  const distinct = (field: "path" | "commit") => [...new Set(all.map((it) => it[field]))].sort();
  return { files: distinct("path"), commits: distinct("commit"), isWhole };
}
