import type { Draft } from "../core/draft.ts";
import { MINUTE } from "../core/time.ts";
import { restartOf } from "../sessions/changeover.ts";
import { isMember } from "../sessions/roster.ts";
import { hasWork, resumesAt } from "./resuming.ts";

/** Claude Code stops a background session after about an hour of rest. One that stopped sooner was stopped by the owner. */
const RESTED = 50 * MINUTE;

/** Resumes such a session, once, when there is mail for it or its usage limit is over. */
export function reviveRested(team: Draft): void {
  if (team.values.paused) return;
  for (const session of team.open("sessions").filter(isMember)) {
    const { id, member, kind, presence, progress, revivedAt } = session;
    const hasRested =
      kind === "background" && presence.state === "asleep" && presence.since - progress.lastAt >= RESTED;
    if (!hasRested || revivedAt >= presence.since || restartOf(team, member)) continue;
    const hasMail = team.open("messages").some((message) => message.to === member);
    const at = progress.halt ? (hasWork(team, session) ? resumesAt(team, session) : null) : hasMail ? team.now : null;
    if (at === null || !team.reached(at)) continue;
    team.update("sessions", id, { revivedAt: team.now });
    team.effects.push({ kind: "revive", session: id });
  }
}
