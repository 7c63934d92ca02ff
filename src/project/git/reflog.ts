// The commits that were made in one checkout, from the log that git keeps of its HEAD.
import { join } from "node:path";
import { type Checkout, stampOf } from "./layout.ts";
import { linesOf, tryGit } from "./run.ts";

export type MadeCommit = { commit: string; at: number; subject: string };

/** How git logs a step that makes a commit, as opposed to one that moves to a commit that was there. */
const MAKES =
  /^(?:commit|cherry-pick|revert|am)\b[^:]*: (?!fast-forward$)|^(?:rebase|pull)[^:]*\((?:pick|reword|squash|fixup|edit|continue|merge)\)|^[^:]*: Merge made by/;

/** Changes whenever that log does, in either of git's ways of storing it. */
export const reflogStamp = ({ gitDir }: Checkout): string =>
  stampOf(join(gitDir, "logs", "HEAD"), join(gitDir, "reftable", "tables.list"));

/** The latest ones, oldest first. None where git keeps no log. A member's command waits for this, so it gives up soon. */
export async function commitsMadeIn({ folder }: Checkout): Promise<MadeCommit[]> {
  const options = ["--walk-reflogs", "-n", "200", "--format=%H%x00%ct%x00%gs%x00%s"];
  const { out } = await tryGit({ folder, limitMs: 3000 }, "log", ...options, "HEAD", "--");
  return linesOf(out)
    .reverse()
    .flatMap((line) => {
      const [commit = "", seconds, step = "", subject = ""] = line.split("\0");
      return MAKES.test(step) ? { commit, at: Number(seconds) * 1000, subject } : [];
    });
}
