// Keeps the gated calls that were let through, and whether each worked.
import type { Draft, Team } from "../core/draft.ts";
import type { WentOut } from "../core/records/freeze.ts";
import type { EndedTask, Progress } from "../core/records/sessions.ts";
import { clip } from "../core/text.ts";
import { MINUTE } from "../core/time.ts";
import { cardOf } from "../questions/cards.ts";
import { frozenSince } from "../sessions/holds.ts";

const KEPT = 50;
export const LATELY_MINUTES = 10;

export function letThrough(team: Draft, { text, ...rest }: Omit<WentOut, "at" | "worked">): void {
  const { wentOut } = team.values;
  if (rest.call !== null && wentOut.some((it) => it.call === rest.call)) return;
  team.set({ wentOut: [...wentOut, { ...rest, text: clip(text, 200), at: team.now, worked: null }].slice(-KEPT) });
}

export function resultCame(team: Draft, call: string, worked: boolean): void {
  const { wentOut } = team.values;
  const made = wentOut.find((it) => it.call === call);
  if (!made) return;
  team.set({ wentOut: wentOut.map((it) => (it === made ? { ...it, worked } : it)) });
  if (made.question === null) return;
  team.put("cards", { ...cardOf(team, made.question), worked });
  team.journal({ kind: "approved_call_ended", member: made.member, number: made.question, worked });
}

/** The result of a command in the background only says that it has begun. */
export function backgroundEnded(team: Draft, { background }: Progress, ended: readonly EndedTask[]): void {
  for (const { id, hasFinished } of ended)
    for (const { task, call } of background) if (task === id) resultCame(team, call, hasFinished);
}

/** What the frozen members sent out in the minutes before they were stopped. */
export const wentOutBeforeFreeze = (team: Team): WentOut[] =>
  team.values.wentOut.filter(
    ({ member, at }) => at >= (frozenSince(team, member) ?? Number.POSITIVE_INFINITY) - LATELY_MINUTES * MINUTE,
  );
