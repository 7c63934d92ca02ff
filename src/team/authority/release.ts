// Sets members going again after a freeze, or after a budget that was used up.

import { SERVICE } from "../charter/names.ts";
import type { Draft } from "../core/draft.ts";
import { queueMessage } from "../mail/messages.ts";
import { stoppedSince } from "../sessions/holds.ts";
import { isChief, isMember } from "../sessions/roster.ts";
import { owedBy } from "../work/assignments.ts";

/** For each member that `lift` sets free, grants get back the time that they lost, and it is woken if it was at work. */
export function release(team: Draft, kind: "thawed" | "within_budget", lift: () => void): void {
  const sessions = team.open("sessions").filter(isMember);
  const stopped = sessions.map((session) => ({ session, since: stoppedSince(team, session.member) }));
  lift();
  for (const { session, since } of stopped) {
    const { id, member, progress } = session;
    if (since === null || stoppedSince(team, member) !== null) continue;
    extendGrants(team, id, since);
    if (isChief(team, session) || !(progress.inTurn || progress.lastAt >= since)) continue;
    queueMessage(team, SERVICE, member, { kind, assignments: owedBy(team, member).map((it) => it.id) });
  }
}

function extendGrants(team: Draft, session: string, since: number): void {
  const { grantFor } = team.charter.settings;
  const grants = team.values.grants.map((grant) =>
    grant.session !== session || grant.spentOn
      ? grant
      : { ...grant, expiresAt: team.now + Math.min(grant.expiresAt - since, grantFor) },
  );
  team.set({ grants });
}
