// Watches the day's spending against the owner's budget, stops the team when it is used up, and lets it go on.

import type { Draft, Team } from "../core/draft.ts";
import type { Budget } from "../core/records/spending.ts";
import { same } from "../core/text.ts";
import { announce } from "../mail/news.ts";
import { spentAt } from "../sessions/holds.ts";
import { billToday, shareOf } from "../sessions/spending.ts";
import { release } from "./release.ts";

const WARN_AT = 0.8;

/** Null while the day is well within the budget. */
function levelToday(team: Team, budget: Budget): "near" | "spent" | null {
  const share = shareOf(budget, billToday(team));
  if (share >= 1) return "spent";
  return share >= WARN_AT ? "near" : null;
}

export function watchBudget(team: Draft): void {
  const [budget, before, day] = [team.charter.settings.dailyBudget, team.values.budget, team.today];
  const isCurrent = before?.day === day && same(before.budget, budget);
  if (isCurrent && before.level === "lifted") return;
  const level = budget && levelToday(team, budget);
  if (level === "spent") team.reached(team.startOfDay(day + 1));
  if (isCurrent ? before.level === level : !before && !level) return;
  if (level !== "spent") release(team, "within_budget", () => team.set({ budget: null }));
  team.markPageStale();
  if (!budget || !level) return;
  team.set({ budget: { day, budget, level, at: spentAt(team) ?? team.now } });
  team.journal({ kind: "budget", member: null, level });
  // Telling of it must not add to it.
  announce(team, { kind: "budget", day, level }, { isQuiet: true });
}

/** The owner's word holds for the rest of the day, or until they set another budget. */
export function liftBudget(team: Draft): void {
  const { budget } = team.values;
  if (budget?.level !== "spent") return;
  release(team, "within_budget", () => team.set({ budget: { ...budget, level: "lifted", at: team.now } }));
  team.journal({ kind: "budget", member: null, level: "lifted" });
}
