// Who made a commit, going by the commands that members were running when it appeared.

import type { Draft } from "../core/draft.ts";
import { SECOND } from "../core/time.ts";
import { sessionOf } from "../sessions/roster.ts";
import { addFact, authorsOf, factsOf, makersOf, replacedBy } from "./facts.ts";
import { jobInHand } from "./job-links.ts";
import { awaitPush } from "./pushes.ts";

/** A member's command in the checkout where the commit was made. */
export type Suspect = {
  member: string;
  text: string;
  /** `commits`: it runs a git command that makes commits. `may_commit`: it runs some program that could. */
  use: "commits" | "may_commit";
  /** Otherwise it had returned shortly before, and can only have left something running. */
  wasRunning: boolean;
};

/** Enough of a commit's subject to tell it from others, and little enough to come before most quoting. */
const TELLING = 40;

/** The members with the strongest evidence against them. None if the commit was made outside the team. */
export function makersAmong(suspects: readonly Suspect[], subject: string): string[] {
  const committing = suspects.filter(({ use }) => use === "commits");
  const naming = committing.filter(({ text }) => subject !== "" && text.includes(subject.slice(0, TELLING)));
  const running = (some: readonly Suspect[]) => some.filter(({ wasRunning }) => wasRunning);
  const strongest = [running(naming), running(committing), naming, running(suspects)].find((it) => it.length > 0);
  return [...new Set(strongest?.map(({ member }) => member))];
}

/** `amends` is the commit whose place it took. `isCopy`: it was made from another, by a rebase or a cherry-pick. */
export type Made = {
  commit: string;
  at: number;
  by: readonly string[];
  change: string;
  amends: string | null;
  isCopy: boolean;
};

/** A commit stays its author's through a rebase, whoever runs that. One who amends it becomes an author too. */
export function commitsMade(team: Draft, made: readonly Made[]): void {
  for (const { commit, at, by, change, amends, isCopy } of made) {
    if (makersOf(team, commit).length > 0) continue;
    // Its maker's work goes on until it is reported, even if a new prompt has come in the meantime.
    for (const { id, assignedAt } of by.flatMap((member) => sessionOf(team, member) ?? []))
      team.update("sessions", id, { hasUnreportedCommit: true, assignedAt: Math.min(assignedAt, at) });
    const jobs = by.flatMap((member) => jobInHand(team, sessionOf(team, member)) ?? []);
    for (const { id, takenAt, report } of jobs) {
      const hasWorkedOn = report !== null && team.get("reports", report).commit !== commit;
      if (!isCopy && at >= (takenAt ?? at) - SECOND) team.update("jobs", id, { hasCommits: true, hasWorkedOn });
    }
    const isOriginal = (id: string) => factsOf(team, id, "made")[0]?.change === change;
    const original = amends ?? (isCopy ? team.values.awaitingPush.findLast(isOriginal) : undefined);
    const makers = [...new Set([...(original ? authorsOf(team, original) : []), ...(isCopy ? [] : by)])];
    if (makers.length === 0) continue;
    const replaces = original ? [...replacedBy(team, original), original] : [];
    addFact(team, commit, { kind: "made", by: makers, change, replaces });
    awaitPush(team, commit);
  }
}
