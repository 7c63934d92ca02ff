// Pausing the team, and setting it going again.

import type { Draft } from "../core/draft.ts";
import { retryAllEffects } from "../core/failed-effects.ts";
import { takeBack } from "../core/set-aside.ts";
import { type Hold, spentAt } from "../sessions/holds.ts";
import { isMember, running, sessionOf } from "../sessions/roster.ts";
import { forward, heldAt } from "../work/handoffs.ts";
import { jobMovedOn } from "../work/job-links.ts";
import { recheckReports } from "../work/proof.ts";
import { liftBudget } from "./budget.ts";
import { thaw } from "./freeze.ts";

export function pause(team: Draft): void {
  team.set({ paused: true });
  team.journal({ kind: "paused", member: null });
}

/**
 * Lifts a pause, a freeze or the day's budget, checks proofs again, and gives all that has stalled one more try at once.
 * A session that the owner interrupted is left. Returns what it lifted.
 */
export function carryOn(team: Draft, { limitLifted }: { limitLifted: boolean }): Hold[] {
  const lifted: Hold[] = [];
  if (team.values.frozen.length > 0) lifted.push("frozen");
  if (team.values.paused) lifted.push("paused");
  // Whoever ends a freeze or a pause may not know that the budget has run out meanwhile.
  if (lifted.length === 0 && spentAt(team) !== null) lifted.push("budget");
  if (lifted.includes("budget")) liftBudget(team);
  team.set({ paused: false });
  thaw(team);
  team.journal({ kind: "carried_on", member: null, endsFreeze: lifted.includes("frozen") });
  for (const session of team.open("sessions").filter(isMember))
    team.update("sessions", session.id, { urgedAt: team.now, resumes: 0, ...(limitLifted && { liftedAt: team.now }) });
  for (const { id } of team.open("assignments"))
    team.update("assignments", id, { remindedAt: null, hasStalled: false });
  for (const { id, stuck } of team.open("messages"))
    if (stuck) team.update("messages", id, { stuck: false, triesFrom: team.now });
  for (const handoff of team.open("handoffs")) {
    const presence = running(sessionOf(team, handoff.to));
    const isStillHeld = presence?.activity === "dialog" || presence?.inbox === "holds";
    if (!isStillHeld && (heldAt(team, handoff) ?? Number.POSITIVE_INFINITY) <= team.now) forward(team, handoff);
  }
  for (const { id } of team.open("jobs").filter((it) => it.nudges > 0)) jobMovedOn(team, id);
  recheckReports(team);
  retryAllEffects(team);
  // The owner has seen these. A duty or a transcript stays aside for as long as it fails.
  for (const part of team.values.setAside) if (part.kind === "record" || part.kind === "entry") takeBack(team, part);
  return lifted;
}
