// When a session is due for a restart.

import type { Team } from "../core/draft.ts";
import type { Session, StopReason } from "../core/records/sessions.ts";
import { restartOf } from "../sessions/changeover.ts";
import { isSpoilt } from "../sessions/progress.ts";
import { isMember } from "../sessions/roster.ts";
import { stopOf } from "../sessions/stops.ts";
import { owedBy } from "../work/assignments.ts";
import { wasStoppedByOwner } from "./availability.ts";

export type RestartReason = "size" | "hung" | "loop" | "context_full" | "bad_request" | "exited" | "own_wish";

/** The stops that make a restart due whether or not work is open. */
export const needsRestart = (stop: StopReason | undefined): stop is Exclude<RestartReason & StopReason, "exited"> =>
  stop === "hung" || stop === "loop" || isSpoilt(stop);

/** The charter's line for a session, in tokens. */
export function contextLine({ charter: { settings } }: Team, { window }: Session): number {
  return Math.min(
    settings.restartAtTokens,
    window ? (window * settings.restartAtPercent) / 100 : Number.POSITIVE_INFINITY,
  );
}

/** Why a fresh session would do better than this one, as measured. Being idle, asleep or at a usage limit is never a reason. */
export function restartReason(team: Team, session: Session | undefined): RestartReason | null {
  if (!isMember(session)) return null;
  const stop = stopOf(team, session)?.reason;
  if (needsRestart(stop)) return stop;
  if (stop === "exited" && owedBy(team, session.member).length > 0 && !wasStoppedByOwner(team, session)) return stop;
  if ((session.progress.tokens ?? 0) > contextLine(team, session)) return "size";
  const restart = restartOf(team, session.member);
  return restart?.cause === "own_wish" && restart.old === session.id ? "own_wish" : null;
}
