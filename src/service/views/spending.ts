// A week's spending, by day and member, for the chart.

import type { SpendingWeek } from "../../api/desk-reads.ts";
import { memberNames } from "../../team/charter/charter.ts";
import type { Team } from "../../team/core/draft.ts";
import { hasPeriodsBefore } from "../../team/core/periods.ts";
import { DAY } from "../../team/core/time.ts";
import { type Bill, tokenCount } from "../../team/sessions/prices.ts";
import { costsSince } from "../../team/sessions/spending.ts";
import { writeSetting } from "../../writing/charter/settings.ts";
import { gistOfJob } from "../../writing/owner/work/jobs.ts";
import { describeBill, describeCaveat, shortAmount } from "../../writing/owner/work/spending.ts";
import { shown } from "./exchanges.ts";

const DAYS = 7;
const MOST_JOBS = 5;

/** The seven days up to today, or that many `weeksAgo`. */
export function spendingWeek(team: Team, weeksAgo: number): SpendingWeek {
  const { language, dailyBudget: budget } = team.charter.settings;
  const first = team.today - DAYS * (weeksAgo + 1) + 1;
  const week = Array.from({ length: DAYS }, (_, index) => first + index).map((day) => ({
    day,
    ...costsSince(team, team.startOfDay(day), team.startOfDay(day + 1) - 1),
  }));
  const unpriced = [...new Set(week.flatMap(({ total }) => total.unpriced))];
  // In dollars, a member whose model has no price would seem to cost nothing.
  const unit = budget?.unit ?? (unpriced.length > 0 ? "tokens" : "usd");
  const amountOf = (bill: Bill) => (unit === "usd" ? bill.usd : tokenCount(bill.tokens));
  const days = week.map(({ day, total, members, jobs }) => ({
    date: new Date(day * DAY).toISOString().slice(0, 10),
    amount: amountOf(total),
    short: shortAmount(amountOf(total), unit),
    total: describeBill(total, language),
    members: members
      .filter(({ bill }) => tokenCount(bill.tokens) > 0)
      .map(({ name, bill }) => ({ name, amount: amountOf(bill), text: describeBill(bill, language) })),
    jobs: jobs.slice(0, MOST_JOBS).map(({ id, bill }) => ({
      id,
      what: shown(gistOfJob(team, team.get("jobs", id))),
      text: describeBill(bill, language),
    })),
  }));
  return {
    days,
    members: [...new Set([...memberNames(team.charter), ...days.flatMap((it) => it.members.map(({ name }) => name))])],
    budget: budget && { amount: budget.amount, text: writeSetting("dailyBudget", budget, language) },
    hasEarlier: hasPeriodsBefore(team, team.startOfDay(first)),
    caveat: describeCaveat(unpriced, language),
  };
}
