// Freezes members, follows what they had running, and lets them go on.

import { memberNames } from "../charter/charter.ts";
import type { Draft, Team } from "../core/draft.ts";
import type { RunningCommand } from "../core/records/freeze.ts";
import type { MemberSession } from "../core/records/sessions.ts";
import { announce } from "../mail/news.ts";
import { closeQuestion, subjectOf } from "../questions/questions.ts";
import { isAllFrozen, isFrozen, spentAt } from "../sessions/holds.ts";
import { running } from "../sessions/roster.ts";
import { whomToFreeze } from "./freeze-words.ts";
import { release } from "./release.ts";

/** `member` is null for everyone. A freeze only narrows, so it asks nobody. */
export function freeze(team: Draft, member: string | null): void {
  if (member === null ? isAllFrozen(team) : isFrozen(team, member)) return;
  team.set({ frozen: [...team.values.frozen, { member, at: team.now, hasStock: false }] });
  team.journal({ kind: "frozen", member });
  team.effects.push({ kind: "take_stock" });
}

/** For a freeze that so far is only in the gate's file. */
export function takeOverFreeze(team: Draft, frozen: readonly string[]): void {
  const members = memberNames(team.charter);
  const named = members.filter((member) => frozen.includes(member));
  if (named.every((member) => isFrozen(team, member))) return;
  for (const member of named.length === members.length ? [null] : named) freeze(team, member);
}

/** Returns whether the text, typed in the chief's chat, plainly called for a freeze. */
export function freezeIfSaid(team: Draft, text: string): boolean {
  const members = whomToFreeze(
    text,
    team.charter.members.map(({ name }) => name),
  );
  for (const member of members) freeze(team, member);
  return members.length > 0;
}

export const isTakingStock = (team: Team): boolean => team.values.frozen.some((it) => !it.hasStock);

/** A command dies with the process that began it. One of a subagent's shows only in how its session is listed. */
export function runningInBackground(session: MemberSession): RunningCommand[] {
  const [{ member, progress }, presence] = [session, running(session)];
  const known = progress.background.filter(({ at }) => presence && at >= presence.launchedAt);
  if (known.length > 0) return known.map(({ call, text }) => ({ member, call, text }));
  return presence?.hasBackgroundWork ? [{ member, call: null, text: null }] : [];
}

const isSame = (a: RunningCommand, b: RunningCommand): boolean => a.member === b.member && a.call === b.call;

export function stockTaken(team: Draft, commands: readonly RunningCommand[]): void {
  const { frozen, lingering } = team.values;
  const found = commands.filter((it) => isFrozen(team, it.member) && !lingering.some((known) => isSame(known, it)));
  team.set({
    frozen: frozen.map((it) => ({ ...it, hasStock: true })),
    lingering: [...lingering, ...found.map((it) => ({ ...it, hasEnded: false }))],
  });
  team.markPageStale();
}

export const endedAmong = (team: Team, commands: readonly RunningCommand[]) =>
  team.values.lingering.filter((it) => !it.hasEnded && !commands.some((other) => isSame(other, it)));

/** Notes the end of each lingering command that is no longer among those that run. */
export function followLingering(team: Draft, commands: readonly RunningCommand[]): void {
  const ended = endedAmong(team, commands);
  team.set({ lingering: team.values.lingering.map((it) => (ended.includes(it) ? { ...it, hasEnded: true } : it)) });
  for (const { member, text: command } of ended) {
    team.journal({ kind: "command_ended", member, command });
    announce(team, { kind: "ended", member, command });
  }
}

/** Lifts every freeze, and runs the checks that it held up. */
export function thaw(team: Draft): void {
  for (const { id, by, state } of team.open("reports"))
    if (state === "checking" && isFrozen(team, by)) team.effects.push({ kind: "verify", report: id });
  release(team, "thawed", () => team.set({ frozen: [], lingering: [] }));
}

/** The chief asked whether the team may go on, and it has been set going in some other way. */
export function closeThawQuestion(team: Draft): void {
  if (team.values.frozen.length > 0 || spentAt(team) !== null) return;
  for (const question of team.open("questions"))
    if (subjectOf(question, "thaw")) closeQuestion(team, question.number, null);
}
