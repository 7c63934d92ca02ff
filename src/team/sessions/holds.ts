// Whom the owner has stopped. A pause keeps us from waking anyone, and a freeze also keeps its members from acting.
import { memberNames } from "../charter/charter.ts";
import type { Team } from "../core/draft.ts";

/** Null for a member that is not frozen. */
export const frozenSince = (team: Team, member: string): number | null =>
  team.values.frozen.find((it) => it.member === null || it.member === member)?.at ?? null;

export const isFrozen = (team: Team, member: string): boolean => frozenSince(team, member) !== null;

export const isAllFrozen = (team: Team): boolean => team.values.frozen.some((it) => it.member === null);

export const frozenMembers = (team: Team): string[] => memberNames(team.charter).filter((it) => isFrozen(team, it));

/** Why we may not wake a member of our own accord, if the owner has said so. */
export const holdOn = (team: Team, member: string): "frozen" | "paused" | null =>
  isFrozen(team, member) ? "frozen" : team.values.paused ? "paused" : null;
