// Which commits and stashes a command would leave with no name. The reflog does not count as a copy: it expires, and
// an owner cannot be expected to search it.
import type { Stake } from "../gate/index.ts";
import {
  branchNamed,
  commitNamed,
  holdsChanges,
  isMergedInto,
  stashesIn,
  strandedCommits,
} from "../project/git/unsaved.ts";
import { gitIn, type Look } from "./look.ts";

const SHORT = 10;

/** `going` holds every branch that the same command deletes, since none of them can keep another's commits. */
export async function lostBranches(
  { folder, names }: Stake & { kind: "branches" },
  going: readonly string[],
  look: Look,
) {
  const asking = () => gitIn(folder, look);
  const current = await branchNamed(asking(), "HEAD");
  const lost: string[] = [];
  for (const name of names) {
    const tip = await commitNamed(asking(), `refs/heads/${name}`);
    if (tip === null || (await strandedCommits(asking(), tip, going, [])).length === 0) continue;
    const isHeadKept = current !== null && !going.includes(current);
    if (!isHeadKept || !(await isMergedInto(asking(), tip, "HEAD")))
      lost.push(`branch ${name} at ${tip.slice(0, SHORT)}`);
  }
  return lost;
}

export async function lostCommits({ folder, from, to }: Stake & { kind: "reset" }, look: Look): Promise<string[]> {
  if (to === "HEAD") return [];
  const asking = () => gitIn(folder, look);
  // `HEAD~1` is counted from wherever the command has gone by then.
  const [tip, target] = await Promise.all(
    [from, to.replace(/^(?:HEAD|@)(?=[~^])/, from)].map((name) => commitNamed(asking(), name)),
  );
  if (!tip || !target) throw new Error(`There is no commit ${tip ? to : from}`);
  const branch = await branchNamed(asking(), from);
  const stranded = await strandedCommits(asking(), tip, branch ? [branch] : [], [target]);
  if (stranded.length === 0 || (await isMergedInto(asking(), tip, target))) return [];
  return stranded.map((commit) => `commit ${commit.slice(0, SHORT)}`);
}

/** One that has been applied lives on in the checkout, unless the same command `discardsMore`. */
export async function lostStashes({ folder, entry }: Stake & { kind: "stashes" }, discardsMore: boolean, look: Look) {
  const lost: string[] = [];
  for (const { entry: name, commit, subject, hasUntracked } of await stashesIn(gitIn(folder, look))) {
    if (entry !== null && entry !== name) continue;
    const isApplied =
      !discardsMore && !hasUntracked && (await holdsChanges(gitIn(folder, look), `${commit}^`, commit, null));
    if (!isApplied) lost.push(`stash ${commit.slice(0, SHORT)} (${subject})`);
  }
  return lost;
}
