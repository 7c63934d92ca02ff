// Whom the owner has stopped. A pause keeps us from waking anyone. A freeze, or a budget that is spent, also keeps members
// from acting.
import { memberNames } from "../charter/charter.ts";
import type { Team } from "../core/draft.ts";

/** Null for a member that is not frozen. */
export const frozenSince = (team: Team, member: string): number | null =>
  team.values.frozen.find((it) => it.member === null || it.member === member)?.at ?? null;

export const isFrozen = (team: Team, member: string): boolean => frozenSince(team, member) !== null;

export const isAllFrozen = (team: Team): boolean => team.values.frozen.some((it) => it.member === null);

export const frozenMembers = (team: Team): string[] => memberNames(team.charter).filter((it) => isFrozen(team, it));

/** Null unless the day's budget is used up. The duty that watches it ends this when a new day begins. */
export const spentAt = ({ values: { budget } }: Team): number | null => (budget?.level === "spent" ? budget.at : null);

/** The owner can always reach the chief. */
export const isOutOfBudget = (team: Team, member: string): boolean =>
  spentAt(team) !== null && member !== team.charter.settings.chief;

/** Since when a member's calls are turned away. */
export const stoppedSince = (team: Team, member: string): number | null =>
  frozenSince(team, member) ?? (isOutOfBudget(team, member) ? spentAt(team) : null);

export type Hold = "frozen" | "budget" | "paused";

/** Why we may not wake a member of our own accord, if the owner has said so. */
export function holdOn(team: Team, member: string): Hold | null {
  if (isFrozen(team, member)) return "frozen";
  if (spentAt(team) !== null) return "budget";
  return team.values.paused ? "paused" : null;
}
