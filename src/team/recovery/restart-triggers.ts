import type { Draft } from "../core/draft.ts";
import type { MemberSession } from "../core/records/sessions.ts";
import { restartOf } from "../sessions/changeover.ts";
import { isSpoilt } from "../sessions/progress.ts";
import { startOf } from "../sessions/starts.ts";
import { comesBackByItself } from "../sessions/stops.ts";
import { mayBringBack } from "./availability.ts";
import { restartReason } from "./restart-reasons.ts";
import { askForHandover, newRestart, startChecking } from "./restarts.ts";

/** The restarts that begin without anyone asking. */
export function beginUnasked(team: Draft, session: MemberSession): void {
  const { id, member, predecessor } = session;
  if (predecessor !== null) team.update("sessions", id, { predecessor: null });
  if (restartOf(team, member)) return;
  if (predecessor !== null) briefFromFacts(team, session, predecessor);
  else replaceTheDead(team, session);
}

/** The owner has replaced a session that was due, by clearing its chat or starting a fresh one, and has not waited for its hand-over. */
function briefFromFacts(team: Draft, { member, origin, progress }: MemberSession, predecessor: string): void {
  const old = team.get("sessions", predecessor);
  const wasDue = restartReason(team, { ...old, member }) !== null || isSpoilt(old.progress.halt?.reason);
  if (wasDue && origin === "new" && progress.tokens === null)
    startChecking(team, newRestart(team, member, old, "could_not_go_on"));
}

/** A session that crashed on an assignment, or whose every request fails, cannot ask for its own restart. */
function replaceTheDead(team: Draft, session: MemberSession): void {
  const reason = session.wasOfferedRestart ? null : restartReason(team, session);
  if (reason !== "exited" && reason !== "context_full" && reason !== "bad_request") return;
  // Its own conversation is better than a brief, and a session that the owner stopped is left as it is.
  if (reason === "exited" && mayBringBack(team, session)) return;
  if (reason === "exited" && startOf(team, session.member).askedAt > 0) return;
  if (comesBackByItself(team, session) && !team.reached(session.presence.since + team.charter.settings.retryAfter))
    return;
  askForHandover(team, newRestart(team, session.member, session, "could_not_go_on"), session);
}
