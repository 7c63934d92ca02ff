// Finds what keeps work from moving and needs the owner.

import { isWorker, memberNames } from "../charter/charter.ts";
import { OWNER } from "../charter/names.ts";
import type { Draft } from "../core/draft.ts";
import type { Effect } from "../core/effects.ts";
import { isGivenUp } from "../core/failed-effects.ts";
import type { Trouble } from "../core/records/owner.ts";
import type { MemberSession } from "../core/records/sessions.ts";
import { same } from "../core/text.ts";
import { CHATTER_FADES, CHATTER_GRACE } from "../mail/chatter.ts";
import { announce } from "../mail/news.ts";
import { DIALOG_GRACE, hasDialogInRound } from "../questions/dialogs.ts";
import { subjectOf } from "../questions/questions.ts";
import { restartOf } from "../sessions/changeover.ts";
import { isIdleChat } from "../sessions/endings.ts";
import { holdOn } from "../sessions/holds.ts";
import { guests, isMember, running, sessionOf } from "../sessions/roster.ts";
import { startOf } from "../sessions/starts.ts";
import { comesBackByItself, hangsAt, limitedUntil, SHORT_LIMIT, stopOf } from "../sessions/stops.ts";
import { owedBy } from "../work/assignments.ts";
import { heldAt } from "../work/handoffs.ts";
import { idleSince } from "../work/reminders.ts";
import { bringsBackAt, neededAt, needsBreak } from "./availability.ts";
import { needsRestart, restartReason } from "./restart-reasons.ts";
import { hasWork, resumesAt } from "./resuming.ts";
import { isComingBack } from "./starting.ts";

export function trackIncidents(team: Draft): void {
  const before = team.values.incidents;
  // A restart that is under way is the answer to its member's troubles, and has a question of its own if it needs the owner.
  const found = findTroubles(team).filter(
    ({ kind, member }) =>
      ["dialog", "gave_up", "cannot_start"].includes(kind) ||
      (restartOf(team, member)?.step ?? "briefing") === "briefing",
  );
  const troubles = new Map(found.map((trouble) => [keyOf(trouble), trouble]));
  const incidents = [...troubles].map(
    ([key, trouble]) => before.find((it) => it.key === key) ?? { key, trouble, at: team.now },
  );
  if (same(incidents, before)) return;
  team.set({ incidents });
  team.markPageStale();
  for (const incident of incidents.filter((it) => !before.includes(it))) {
    const { key, trouble } = incident;
    team.journal({ kind: "trouble", member: trouble.member, trouble });
    if (trouble.member !== team.charter.settings.chief) announce(team, { kind: "incident", key });
  }
}

/** Another error from a later try is the same incident. */
const keyOf = (trouble: Trouble): string =>
  (trouble.kind === "cannot_start" ? [trouble.kind, trouble.member] : Object.values(trouble)).join("/");

function findTroubles(team: Draft): Trouble[] {
  const sessions = team.open("sessions").filter(isMember);
  const stalls = sessions.flatMap((session) => stallsOf(team, session));
  return [
    ...memberNames(team.charter).flatMap((member) => {
      const { isBlocked, failure } = startOf(team, member);
      if (isBlocked) return { kind: "cannot_start", member, why: failure } as const;
      const session = sessionOf(team, member);
      return stopTrouble(team, member, isMember(session) ? session : undefined) ?? [];
    }),
    ...sessions.flatMap((session): Trouble[] =>
      isAtDialog(team, session) ? [{ kind: "dialog", member: session.member }] : [],
    ),
    ...sessions.flatMap((session): Trouble[] =>
      isOversize(team, session) ? [{ kind: "oversize", member: session.member }] : [],
    ),
    ...memberNames(team.charter).flatMap((member): Trouble[] =>
      isFlooding(team, member) ? [{ kind: "flood", member }] : [],
    ),
    ...guests(team).flatMap(({ retiredAs: name }): Trouble[] =>
      name ? [{ kind: "old_runs", member: name.replace(/_old\d+$/, ""), name }] : [],
    ),
    ...stalls.map(({ member, from }): Trouble => {
      const isMutual = stalls.some((it) => it.member === from && it.from === member);
      const [first = member, second = from] = [member, from].sort();
      return isMutual ? { kind: "deadlock", member: first, with: second } : { kind: "stalled", member, from };
    }),
    ...team.open("jobs").flatMap(({ id: job, member, stalledOn, outcome }): Trouble[] => {
      if (outcome === null && !isWorker(team.charter, member)) return [{ kind: "jobs_orphaned", member }];
      return stalledOn === null ? [] : [{ kind: "job_stalled", member: stalledOn, job }];
    }),
    ...team.values.chatter.flatMap(({ pair: [member, other], count, at }): Trouble[] => {
      const isEndless =
        count >= team.charter.settings.chatterAfter + CHATTER_GRACE && !team.reached(at + CHATTER_FADES);
      return isEndless ? [{ kind: "chatter", member, with: other }] : [];
    }),
    ...team.values.failedEffects.filter(isGivenUp).flatMap(({ effect }): Trouble[] => {
      const member = waiterFor(team, effect);
      return member ? [{ kind: "gave_up", member }] : [];
    }),
    ...team.open("handoffs").flatMap((handoff): Trouble[] => {
      const at = heldAt(team, handoff);
      return at !== null && team.reached(at) ? [{ kind: "held", member: handoff.to, from: handoff.from }] : [];
    }),
  ];
}

/** The member whose work cannot go on without an effect. */
function waiterFor(team: Draft, effect: Effect): string | null {
  if ("report" in effect) return team.get("reports", effect.report).by;
  if ("restart" in effect) return team.get("restarts", effect.restart).member;
  return "session" in effect ? team.get("sessions", effect.session).member : null;
}

function stopTrouble(team: Draft, member: string, session: MemberSession | undefined): Trouble | null {
  const hangs = session && hangsAt(team, session);
  if (hangs) team.reached(hangs);
  const halt = running(session) && session?.progress.halt;
  // A halt lasts until the model really answers, so a try that fails again is the same incident.
  const reason = stopOf(team, session)?.reason ?? halt?.reason;
  if (!reason || needsBreak(team, member)) return null;
  const stopped = { kind: "stopped", member, reason } as const;
  if (!session || !running(session)) {
    const comesAfterHold = holdOn(team, member) !== null && bringsBackAt(team, member) !== null;
    return !isComingBack(team, member) && !comesAfterHold && isMissed(team, member, session) ? stopped : null;
  }
  if (reason === "interrupted") return isAwaited(team, member) ? stopped : null;
  if (reason !== "usage_limit" && reason !== "api_error") return stopped;
  if (!hasWork(team, session)) return null;
  if (resumesAt(team, session) === null) return stopped;
  const until = limitedUntil(session);
  return halt && until - halt.at > SHORT_LIMIT ? { kind: "long_limit", member, until } : null;
}

/** A member that is not running matters only while work waits for it. Its agent gets a moment to restart it. */
function isMissed(team: Draft, member: string, session: MemberSession | undefined): boolean {
  const { remindAfter, retryAfter } = team.charter.settings;
  if (session && isIdleChat(session)) {
    const at = holdOn(team, member) ? null : neededAt(team, member, session);
    return at !== null && team.reached(Math.max(at, session.presence.since + remindAfter));
  }
  if (!session || owedBy(team, member).length === 0) return isAwaited(team, member);
  const afterCrash = comesBackByItself(team, session) ? retryAfter : 0;
  return team.reached(session.presence.since + (session.presence.state === "exited" ? afterCrash : remindAfter));
}

/** The owner's words, a hand-off or its brief have been waiting for it for a while. */
function isAwaited(team: Draft, member: string): boolean {
  const waiting = team
    .open("messages")
    .find(
      ({ to, from, content, arrivedIn }) =>
        to === member && (content.kind === "brief" || (!arrivedIn && (from === OWNER || content.kind === "handoff"))),
    );
  return waiting !== undefined && team.reached(waiting.at + team.charter.settings.remindAfter);
}

/** More than an owner reads in one round. A review's notes are raised for the reviewer, and are capped. */
export const FLOOD = 10;

const isFlooding = (team: Draft, member: string): boolean =>
  team.open("questions").filter((it) => it.from === member && !subjectOf(it, "review_note")).length >= FLOOD;

function isAtDialog(team: Draft, session: MemberSession): boolean {
  const presence = running(session);
  if (presence?.activity !== "dialog") return false;
  const isAsked = hasDialogInRound(team, session.id);
  return !isAsked && team.reached(presence.since + DIALOG_GRACE);
}

/** It was reminded, had its turn, and sat idle again. That stands until the work is dealt with, whatever other turns it takes. */
function stallsOf(team: Draft, session: MemberSession): { member: string; from: string }[] {
  const reminded = owedBy(team, session.member).filter((it) => it.remindedAt !== null && !it.answered);
  const since = reminded.length > 0 ? idleSince(team, session) : null;
  return reminded.filter(({ id, hasStalled, remindedAt }) => {
    if (
      hasStalled ||
      since === null ||
      !team.reached(Math.max(since, remindedAt ?? 0) + team.charter.settings.retryAfter)
    )
      return hasStalled;
    return team.update("assignments", id, { hasStalled: true }).hasStalled;
  });
}

/** It is raised at the end of a turn, and then stays. */
function isOversize(team: Draft, session: MemberSession): boolean {
  const wasRaised = team.values.incidents.some(
    ({ trouble }) => trouble.kind === "oversize" && trouble.member === session.member,
  );
  return restartReason(team, session) === "size" && (wasRaised || running(session)?.activity === "idle");
}

export const callsForRestart = (trouble: Trouble): boolean =>
  trouble.kind === "oversize" ||
  (trouble.kind === "stopped" && (needsRestart(trouble.reason) || trouble.reason === "exited"));
