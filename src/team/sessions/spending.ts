// Counts what each member's model uses, by job and by period.

import { memberNames } from "../charter/charter.ts";
import type { Draft, Team } from "../core/draft.ts";
import { addToPeriod, periodsSince, startOfPeriod } from "../core/periods.ts";
import type { Budget, Charge, Spending, Usage } from "../core/records/spending.ts";
import { same } from "../core/text.ts";
import { DAY } from "../core/time.ts";
import type { Bill } from "./prices.ts";
import { added, billFor, NO_USAGE, tokenCount } from "./prices.ts";

/** The store forgets a key after a month, and an old subagent that is resumed is read from its start. */
const OLDEST = 28 * DAY;

/** What a session used before it joined was not the team's. */
export function charged(team: Draft, id: string, { key, model, usage, at: written }: Charge): void {
  const { member, memberSince, job, wasWoken: isWakeUp } = team.get("sessions", id);
  if (member === null || written < Math.max(memberSince, team.now - OLDEST) || !team.firstSight(`charge/${key}`))
    return;
  const at = Math.min(written, team.now);
  const line = { member, job, isWakeUp, model };
  const before = usedToday(team);
  addToPeriod(team, at, ({ spent }) => {
    const earlier = spent.find(({ usage: _, ...rest }) => same(rest, line));
    const others = spent.filter((it) => it !== earlier);
    return { spent: [...others, { ...line, usage: added(earlier?.usage ?? NO_USAGE, usage) }] };
  });
  if (team.dayAt(at) === team.today) keepToday(team, [...before, [model, usage]]);
}

type Used = readonly (readonly [model: string, usage: Usage])[];

const isTodayKept = (team: Team): boolean => team.values.usedToday.since === team.startOfDay(team.today);

/** The periods have it too, but the budget is looked at after every input. */
const usedToday = (team: Team): Used =>
  isTodayKept(team)
    ? Object.entries(team.values.usedToday.byModel)
    : periodsSince(team, team.startOfDay(team.today)).flatMap(({ spent }) =>
        spent.map((it) => [it.model, it.usage] as const),
      );

function keepToday(team: Draft, used: Used): void {
  const byModel = new Map<string, Usage>();
  for (const [model, usage] of used) byModel.set(model, added(byModel.get(model) ?? NO_USAGE, usage));
  team.set({ usedToday: { since: team.startOfDay(team.today), byModel: Object.fromEntries(byModel) } });
}

/** At midnight, and when the clock or the time zone has changed. */
export function beginDay(team: Draft): void {
  if (team.values.firstPeriod !== null && !isTodayKept(team)) keepToday(team, usedToday(team));
}

export const billToday = (team: Team): Bill => billFor(team, usedToday(team));

export const billOf = (team: Team, spent: readonly Spending[]): Bill =>
  billFor(
    team,
    spent.map(({ model, usage }) => [model, usage]),
  );

/** How much of a budget a bill takes, where 1 is all of it. */
export const shareOf = ({ amount, unit }: Budget, { usd, tokens }: Bill): number =>
  (unit === "usd" ? usd : tokenCount(tokens)) / amount;

/** Every member, also one that has left or used nothing, and the jobs with the dearest first. It goes by whole periods. */
export function costsSince(team: Team, since = team.startOfDay(team.today), until = team.now) {
  const spent = periodsSince(team, since, until).flatMap((period) => period.spent);
  const billsBy = (keyOf: (it: Spending) => string | null, keys: readonly string[] = []) => {
    const groups = new Map<string, Spending[]>(keys.map((key) => [key, []]));
    for (const it of spent) {
      const key = keyOf(it);
      if (key !== null)
        groups
          .set(key, groups.get(key) ?? [])
          .get(key)
          ?.push(it);
    }
    return [...groups].map(([key, group]) => ({ key, bill: billOf(team, group) }));
  };
  return {
    since: startOfPeriod(since),
    total: billOf(team, spent),
    members: billsBy(({ member }) => member, memberNames(team.charter)).map(({ key, bill }) => ({ name: key, bill })),
    jobs: billsBy(({ job }) => job)
      .map(({ key, bill }) => ({ id: key, bill }))
      .sort((a, b) => b.bill.usd - a.bill.usd || tokenCount(b.bill.tokens) - tokenCount(a.bill.tokens)),
    wakeUps: billOf(
      team,
      spent.filter(({ isWakeUp }) => isWakeUp),
    ),
  };
}

export type Costs = ReturnType<typeof costsSince>;
