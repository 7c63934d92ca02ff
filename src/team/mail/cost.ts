// Counts the model turns that we cause.
import type { Draft, Team } from "../core/draft.ts";

export const turnsToday = ({ values: { cost }, today }: Team): number => (cost.day === today ? cost.turns : 0);

export function countTurn(team: Draft): void {
  team.set({ cost: { day: team.today, turns: turnsToday(team) + 1 } });
}
