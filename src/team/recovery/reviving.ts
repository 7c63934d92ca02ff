import type { Draft } from "../core/draft.ts";
import { restartOf } from "../sessions/changeover.ts";
import { holdOn } from "../sessions/holds.ts";
import { isMember } from "../sessions/roster.ts";
import { hasWork, resumesAt } from "./resuming.ts";

/**
 * Resumes, once, a background session that its agent ended for being idle, when there is mail for it or its usage limit
 * is over. One that stopped sooner than that was stopped by the owner.
 */
export function reviveRested(team: Draft): void {
  const { endsIdleAfter } = team.traits;
  if (endsIdleAfter === null) return;
  for (const session of team.open("sessions").filter(isMember)) {
    const { id, member, kind, presence, progress, revivedAt } = session;
    const hasRested =
      kind === "background" && presence.state === "asleep" && presence.since - progress.lastAt >= endsIdleAfter;
    if (!hasRested || revivedAt >= presence.since || restartOf(team, member) || holdOn(team, member)) continue;
    const hasMail = team.open("messages").some((message) => message.to === member);
    const at = progress.halt ? (hasWork(team, session) ? resumesAt(team, session) : null) : hasMail ? team.now : null;
    if (at === null || !team.reached(at)) continue;
    team.update("sessions", id, { revivedAt: team.now });
    team.effects.push({ kind: "revive", session: id });
  }
}
