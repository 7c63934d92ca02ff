// Remembers which questions the owner was shown together, for "yes to all".
import type { Draft, Team } from "../core/draft.ts";
import type { Round } from "../core/records/questions.ts";
import { same } from "../core/text.ts";

const KEPT = 20;

export function roundShown(team: Draft, round: Round): void {
  const { rounds } = team.values;
  const last = rounds.at(-1);
  if (last ? last.inChat === round.inChat && same(last.numbers, round.numbers) : round.numbers.length === 0) return;
  team.set({ rounds: [...rounds, round].slice(-KEPT) });
}

/**
 * What "all" covers for an owner typing at `at`. In the chat, the chat's last round counts before any
 * other. Null if no round was ever shown, and the owner can only have read the status page.
 */
export function lastRound(team: Team, at: number, inChat: boolean): readonly number[] | null {
  const before = team.values.rounds.filter((round) => round.at <= at);
  return (before.findLast((round) => inChat && round.inChat) ?? before.at(-1))?.numbers ?? null;
}

export function questionsPassedOver(team: Draft, numbers: readonly number[]): void {
  team.set({ passedOver: numbers });
}
