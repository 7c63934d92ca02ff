// Which files of some commits look like secrets, by their names or by the lines that were added to them.

import { parsePatch } from "diff";
import { holdsKey, isSecretFile } from "../../writing/render/secrets.ts";
import { entriesOf, git, gitBytes } from "./run.ts";

/** Beyond these, only the names are looked at. A session's hook may be waiting. */
const SEARCHED = { bytes: 4 * 2 ** 20, limitMs: 2000 };

/** With `-c` a merge has only what is its own, and with `d` a file that is removed does not count. */
const EACH_COMMIT = ["--stdin", "-r", "--root", "--no-commit-id", "--no-renames", "-c", "--diff-filter=d"];

async function holdingKeys(folder: string, input: string): Promise<string[]> {
  const call = { folder, input, limitMs: SEARCHED.limitMs };
  const patches = await gitBytes(call, SEARCHED.bytes, "diff-tree", ...EACH_COMMIT, "-p", "--unified=0").catch(
    () => "",
  );
  // The last one may be cut short, so only each one's heading is parsed.
  return patches
    .toString()
    .split(/\n(?=diff --(?:git|combined) )/)
    .filter((patch) => patch.split("\n").some((line) => line.startsWith("+") && holdsKey(line)))
    .flatMap((patch) => parsePatch(patch.slice(0, patch.indexOf("\n@@")))[0]?.newFileName?.slice("b/".length) ?? []);
}

/** A secret that a later commit takes out again counts too, since it stays in the history. */
export async function secretsIn(folder: string, commits: readonly string[]): Promise<string[]> {
  if (commits.length === 0) return [];
  const input = `${commits.join("\n")}\n`;
  const [names, withKeys] = await Promise.all([
    git({ folder, input }, "diff-tree", ...EACH_COMMIT, "-z", "--name-only"),
    holdingKeys(folder, input),
  ]);
  return [...new Set([...entriesOf(names).filter(isSecretFile), ...withKeys])].sort();
}
