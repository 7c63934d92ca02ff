// Reads and changes what is noted about starting each member. The rules for that are in recovery/.
import type { Draft, Team } from "../core/draft.ts";
import type { Start } from "../core/records/starts.ts";
import { same } from "../core/text.ts";
import { DAY, HOUR } from "../core/time.ts";

export const MOST_LAUNCHES_AN_HOUR = 3;

const neverStarted: Omit<Start, "member"> = {
  isKept: false,
  askedAt: 0,
  mode: "own",
  launch: null,
  since: 0,
  triedAt: [],
  stops: null,
  failure: null,
  isBlocked: false,
  lost: null,
  move: null,
};

export const startOf = (team: Team, member: string): Start =>
  team.values.starts.find((it) => it.member === member) ?? { ...neverStarted, member };

export function updateStart(team: Draft, member: string, fields: Partial<Start>): void {
  const before = startOf(team, member);
  const start = { ...before, ...fields };
  if (!same(start, before)) team.set({ starts: [...team.values.starts.filter((it) => it !== before), start] });
}

const recentLaunches = (team: Team, member: string): number[] =>
  startOf(team, member).triedAt.filter((at) => at > team.now - HOUR);

/** When the hour's launches allow another. */
export const nextLaunchAt = (team: Team, member: string): number =>
  (recentLaunches(team, member).at(-MOST_LAUNCHES_AN_HOUR) ?? -HOUR) + HOUR;

export function countLaunch(team: Draft, member: string): void {
  updateStart(team, member, { triedAt: [...recentLaunches(team, member), team.now] });
}

/** That it has moved to the background is news for a day, which outlasts any quiet hours. */
export function hasJustMoved(team: Team, member: string): boolean {
  const { move } = startOf(team, member);
  return move?.hasArrived === true && team.now < move.at + DAY;
}
