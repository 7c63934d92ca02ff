// The team's history in periods of five minutes: what was spent, finished and assumed.

import type { Draft, Team } from "./draft.ts";
import type { Period } from "./records/spending.ts";
import { MINUTE } from "./time.ts";

/** Every time zone's midnight is the start of one. */
const LENGTH = 5 * MINUTE;

const numberAt = (time: number): number => Math.floor(time / LENGTH);

export const startOfPeriod = (time: number): number => numberAt(time) * LENGTH;

export function addToPeriod(team: Draft, at: number, change: (period: Period) => Partial<Period>): void {
  const number = numberAt(at);
  const period = team.find("periods", String(number)) ?? { id: String(number), spent: [], finished: [], assumed: [] };
  team.put("periods", { ...period, ...change(period) });
  if (number < (team.values.firstPeriod ?? Number.POSITIVE_INFINITY)) team.set({ firstPeriod: number });
}

export function noteFinished(team: Draft, report: string, job: string | null): void {
  addToPeriod(team, team.now, ({ finished }) => ({ finished: [...finished, { at: team.now, report, job }] }));
}

/** Those that have a record, from the one in which `since` lies to the one in which `until` does. */
export function periodsSince(team: Team, since: number, until = team.now): Period[] {
  const last = numberAt(Math.min(until, team.now));
  const periods: Period[] = [];
  for (let number = Math.max(numberAt(since), team.values.firstPeriod ?? last + 1); number <= last; number++) {
    const period = team.find("periods", String(number));
    if (period) periods.push(period);
  }
  return periods;
}

export const hasPeriodsBefore = ({ values: { firstPeriod } }: Team, time: number): boolean =>
  firstPeriod !== null && firstPeriod < numberAt(time);
