import type { Draft } from "../core/draft.ts";
import { restartOf } from "../sessions/changeover.ts";
import type { MemberSession } from "../sessions/roster.ts";
import { restartReason } from "./restart-reasons.ts";
import { askForHandover, moveTo, openRestart } from "./restarts.ts";

/** The restarts that begin without anyone asking. */
export function beginUnasked(team: Draft, session: MemberSession): void {
  const { id, member, predecessor } = session;
  if (predecessor !== null) team.update("sessions", id, { predecessor: null });
  if (restartOf(team, member)) return;
  if (predecessor !== null) briefFromFacts(team, session, predecessor);
  else replaceTheDead(team, session);
}

/** The owner has replaced a session that was due, with `/clear` or a fresh one, and has not waited for its hand-over. */
function briefFromFacts(team: Draft, { member, origin, progress }: MemberSession, predecessor: string): void {
  const old = team.get("sessions", predecessor);
  const wasDue = restartReason(team, { ...old, member }) !== null || old.progress.halt?.reason === "context_full";
  if (wasDue && origin === "new" && progress.tokens === null)
    moveTo(team, openRestart(team, member, old, "could_not_go_on"), "checking");
}

/** A session that crashed on an assignment, or whose context is full, cannot ask for its own restart. */
function replaceTheDead(team: Draft, session: MemberSession): void {
  const reason = session.wasOfferedRestart ? null : restartReason(team, session);
  if (reason !== "exited" && reason !== "context_full") return;
  // A background session's supervisor restarts it by itself, and we do not race that.
  if (session.kind === "background" && !team.reached(session.presence.since + team.charter.settings.retryAfter)) return;
  askForHandover(team, openRestart(team, session.member, session, "could_not_go_on"), session);
}
