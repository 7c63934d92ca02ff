// Counts the model turns that we cause.
import type { Draft, Team } from "../core/draft.ts";
import type { Message } from "../core/records/mail.ts";

const RESENDS_KEPT = 5;

export const turnsToday = ({ values: { cost }, today }: Team): number => (cost.day === today ? cost.turns : 0);

export function countTurn(team: Draft): void {
  team.set({ cost: { ...team.values.cost, day: team.today, turns: turnsToday(team) + 1 } });
}

/** Notes a post that we made to get stalled work going. */
export function noteResend(team: Draft, { id, to, content, attempts }: Message): void {
  const { kind } = content;
  const cause =
    kind === "resume" || kind === "reminder" || kind === "handoff" ? kind : attempts.length > 1 ? "retry" : null;
  if (!cause) return;
  const { cost } = team.values;
  team.set({
    cost: {
      ...cost,
      resends: [...cost.resends, { at: team.now, member: to, message: id, cause } as const].slice(-RESENDS_KEPT),
    },
  });
}
