// Counts the model turns that we cause.

import type { Draft, Team } from "../core/draft.ts";
import type { Content } from "../core/records/mail.ts";
import { carried } from "./posts.ts";

export const turnsToday = ({ values: { cost }, today }: Team): number => (cost.day === today ? cost.turns : 0);

export function countTurn(team: Draft): void {
  team.set({ cost: { day: team.today, turns: turnsToday(team) + 1 } });
}

/** It brings no work and nobody's words: only news for the chief, or a reminder. */
export function isWakeUp(team: Team, post: number): boolean {
  const contents = carried(team, (attempt) => attempt.post === post).map(({ message }) => message.content);
  const isOurs = (it: Content) =>
    ["digest", "reminder", "enough_talk"].includes(it.kind) || (it.kind === "job" && it.isAgain);
  return contents.length > 0 && contents.every(isOurs);
}
