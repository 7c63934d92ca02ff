// How each member stands, and what is wrong, for every view of the status.

import { memberNames } from "../charter/charter.ts";
import { OWNER, sameName } from "../charter/names.ts";
import { defaultSettings } from "../core/default-settings.ts";
import type { Team } from "../core/draft.ts";
import type { Effect } from "../core/effects.ts";
import { isGivenUp } from "../core/failed-effects.ts";
import type { CharterFault } from "../core/records/charter.ts";
import type { SetAside } from "../core/records/faults.ts";
import type { Progress, Session } from "../core/records/sessions.ts";
import type { BudgetState } from "../core/records/spending.ts";
import { openDialogs } from "../questions/dialogs.ts";
import { isBlocking, openNumbers } from "../questions/questions.ts";
import { type RestartReason, restartReason } from "../recovery/restart-reasons.ts";
import { awaitedCommand, awaitsCommandSince, LONGEST_WAIT } from "../sessions/background.ts";
import { namesakes, running, sessionOf } from "../sessions/roster.ts";
import { billToday } from "../sessions/spending.ts";
import { isLooping, type Stop, stopFor, stopOf } from "../sessions/stops.ts";
import { waitsFor } from "../work/handoffs.ts";
import { phoneFailure } from "./phone.ts";

export type Condition =
  /** `longToolSince` is set once a single tool call has run for as long as would otherwise be a hang. */
  | { state: "working"; longToolSince: number | null }
  | { state: "idle" }
  | { state: "waiting"; for: string; dialog: boolean }
  | ({ state: "stopped" } & Stop);

export type MemberView = {
  name: string;
  condition: Condition;
  progress: Progress | null;
  session: Session | null;
  restart: RestartReason | null;
};

/** For a transcript with no process to look at. */
export function conditionOfTranscript(progress: Progress): Condition {
  const { inTurn, halt, calls, lastAt } = progress;
  if (inTurn && calls.some((call) => call.asksUser)) return { state: "waiting", for: OWNER, dialog: true };
  if (inTurn && isLooping(progress, defaultSettings.loopAfter))
    return { state: "stopped", reason: "loop", resetsAt: null };
  if (inTurn) return { state: "working", longToolSince: null };
  if (halt) return { state: "stopped", ...stopFor(halt) };
  const command = awaitedCommand(progress);
  return command && lastAt < command.at + LONGEST_WAIT ? { state: "working", longToolSince: null } : { state: "idle" };
}

const workingSince = (team: Team, since: number): Condition => ({
  state: "working",
  longToolSince: since + team.charter.settings.hangAfter <= team.now ? since : null,
});

function conditionOf(team: Team, name: string, session: Session | undefined): Condition {
  const stop = stopOf(team, session);
  if (stop) return { state: "stopped", ...stop };
  const activity = running(session)?.activity;
  if (activity === "dialog") return { state: "waiting", for: OWNER, dialog: true };
  if (openDialogs(team).some(({ question }) => question.from === name))
    return { state: "waiting", for: OWNER, dialog: false };
  if (activity === "busy") return workingSince(team, session?.progress.calls[0]?.at ?? team.now);
  const isBlocked = team.open("questions").some((question) => question.from === name && isBlocking(question));
  const awaited = isBlocked ? OWNER : waitsFor(team, name);
  if (awaited) return { state: "waiting", for: awaited, dialog: false };
  const commandAt = awaitsCommandSince(session);
  return commandAt !== null && team.now < commandAt + LONGEST_WAIT ? workingSince(team, commandAt) : { state: "idle" };
}

export function memberView(team: Team, name: string): MemberView {
  const session = sessionOf(team, name);
  const restart = restartReason(team, session);
  return {
    name,
    condition: conditionOf(team, name, session),
    progress: session?.progress ?? null,
    session: session ?? null,
    restart,
  };
}

export const memberViews = (team: Team): MemberView[] =>
  memberNames(team.charter).map((name) => memberView(team, name));

/** Something wrong that the owner should know of, other than a question or unread mail. */
export type Problem =
  | { kind: "charter_broken"; fault: CharterFault }
  | { kind: "charter_declined" }
  | { kind: "unlinked"; member: string; session: Session }
  | { kind: "namesakes"; member: string; bound: Session | null; others: readonly Session[] }
  | { kind: "unverified"; numbers: readonly number[] }
  | { kind: "misnamed"; member: string; name: string }
  | { kind: "left_behind" | "not_restarted"; member: string }
  | { kind: "unprepared"; why: string; log: string }
  | { kind: "paused" }
  | ({ kind: "budget" } & BudgetState)
  | { kind: "unpriced"; models: readonly string[] }
  | { kind: "alert_failed" | "phone_failed" | "desk_failed"; why: string }
  | { kind: "desk_moved"; from: number; to: number }
  | { kind: "set_aside"; part: SetAside }
  | { kind: "effect_failed"; effect: Effect; why: string; isGivenUp: boolean };

export function problemsOf(team: Team): Problem[] {
  const { charterFile: file, unverified, setAside, failedEffects } = team.values;
  const problems: Problem[] = [];
  if (file.state === "broken") problems.push({ kind: "charter_broken", fault: file.fault });
  if (file.state === "differs" && !openNumbers(team).includes(file.question))
    problems.push({ kind: "charter_declined" });
  for (const member of memberNames(team.charter)) {
    const session = sessionOf(team, member);
    const presence = running(session);
    const others = namesakes(team, member);
    if (session && presence && !presence.linked) problems.push({ kind: "unlinked", member, session });
    if (presence?.isLeftBehind) problems.push({ kind: "left_behind", member });
    const isReplacement = session && presence && team.get("lineages", member).retired > 0;
    if (isReplacement && !session.join && !sameName(session.name, member))
      problems.push({ kind: "misnamed", member, name: session.name });
    if (others.length > 0) problems.push({ kind: "namesakes", member, bound: (presence && session) ?? null, others });
  }
  for (const restart of team.open("restarts"))
    if (restart.step === "by_owner" && !openNumbers(team).includes(restart.question))
      problems.push({ kind: "not_restarted", member: restart.member });
  const numbers = unverified.filter((number) => openNumbers(team).includes(number));
  if (numbers.length > 0) problems.push({ kind: "unverified", numbers });
  for (const part of setAside) problems.push({ kind: "set_aside", part });
  for (const failed of failedEffects)
    problems.push({ kind: "effect_failed", effect: failed.effect, why: failed.why, isGivenUp: isGivenUp(failed) });
  if (team.values.checkoutFault) problems.push({ kind: "unprepared", ...team.values.checkoutFault });
  if (team.values.paused) problems.push({ kind: "paused" });
  const { budget } = team.values;
  if (budget && budget.level !== "lifted") problems.push({ kind: "budget", ...budget });
  const models = team.charter.settings.dailyBudget?.unit === "usd" ? billToday(team).unpriced : [];
  if (models.length > 0) problems.push({ kind: "unpriced", models });
  if (team.values.alertFailure) problems.push({ kind: "alert_failed", why: team.values.alertFailure });
  const unreachable = phoneFailure(team);
  if (unreachable) problems.push({ kind: "phone_failed", why: unreachable });
  const { failure, port, usualPort } = team.values.desk;
  if (failure) problems.push({ kind: "desk_failed", why: failure });
  if (port && usualPort && port !== usualPort) problems.push({ kind: "desk_moved", from: usualPort, to: port });
  return problems;
}
