// The commits that were made in one checkout, from the log that git keeps of its HEAD.
import { join } from "node:path";
import { type Checkout, stampOf } from "./layout.ts";
import { linesOf, tryGit } from "./run.ts";

/** `change` stays the same through a rebase or a cherry-pick, which is what `isCopy` says made this one. */
export type MadeCommit = {
  commit: string;
  at: number;
  subject: string;
  change: string;
  amends: string | null;
  isCopy: boolean;
};

/** How git logs a step that makes a commit, as opposed to one that moves to a commit that was there. */
const MAKES =
  /^(?:commit|cherry-pick|revert|am)\b[^:]*: (?!fast-forward$)|^(?:rebase|pull)[^:]*\((?:pick|reword|squash|fixup|edit|continue|merge)\)|^[^:]*: Merge made by/;

const AMENDS = /^[^:]*\((?:amend|reword|squash|fixup)\)/;
const COPIES = /^cherry-pick|^[^:]*\((?:pick|edit|continue|cherry-pick)\)/;

/** Changes whenever that log does, in either of git's ways of storing it. */
export const reflogStamp = ({ gitDir }: Checkout): string =>
  stampOf(join(gitDir, "logs", "HEAD"), join(gitDir, "reftable", "tables.list"));

/** The latest ones, oldest first. Null if git cannot say. A member's command waits for this, so it gives up soon. */
export async function commitsMadeIn({ folder }: Checkout): Promise<MadeCommit[] | null> {
  const options = ["--walk-reflogs", "-n", "200", "--format=%H%x00%ct%x00%at%x00%gs%x00%s"];
  const { ok, out } = await tryGit({ folder, limitMs: 3000 }, "log", ...options, "HEAD", "--");
  if (!ok) return null;
  const steps = linesOf(out)
    .reverse()
    .map((line) => line.split("\0"));
  return steps.flatMap(([commit = "", committed, authored, step = "", subject = ""], index) => {
    if (!MAKES.test(step)) return [];
    const amends = (AMENDS.test(step) && steps[index - 1]?.[0]) || null;
    const isCopy = COPIES.test(step);
    return {
      commit,
      at: Number(committed) * 1000,
      subject,
      change: `${authored} ${subject.slice(0, 100)}`,
      amends,
      isCopy,
    };
  });
}
