// The three ways in which an old session gives way to a new one: by the owner, in the background, or in the desktop app.

import { memberNamed } from "../charter/charter.ts";
import { SERVICE } from "../charter/names.ts";
import type { Draft, Team } from "../core/draft.ts";
import type { ByHand, Restart, RestartAt, RestartBase } from "../core/records/restarts.ts";
import type { Session } from "../core/records/sessions.ts";
import { refuse } from "../core/refusal.ts";
import { queueMessage } from "../mail/messages.ts";
import { raiseQuestion } from "../questions/questions.ts";
import { isAtRest } from "../sessions/background.ts";
import { restartOf } from "../sessions/changeover.ts";
import { holdOn } from "../sessions/holds.ts";
import { chiefIn, isMember, running, sessionOf } from "../sessions/roster.ts";
import { countLaunch, nextLaunchAt, startOf } from "../sessions/starts.ts";
import { stopOf } from "../sessions/stops.ts";
import { idleSince } from "../work/reminders.ts";
import {
  canGiveWay,
  graceEnds,
  hasUnknownOptions,
  isInWindow,
  mayBringBack,
  wasStoppedByOwner,
} from "./availability.ts";
import { endRestart, moveTo } from "./restarts.ts";
import { hasIgnoredStops } from "./supervising.ts";

/** A restart that knows what the old session leaves behind, and waits for a new one. */
export type Inspected = RestartAt<"held" | "by_owner" | "stopping" | "starting" | "in_app">;

/** What one such step passes on to the next. */
type Ready = RestartBase & Pick<Inspected, "inspection" | "inspectedUpTo">;

export function chooseWay(team: Draft, restart: Ready, old: Session): void {
  const { member, inspection, inspectedUpTo } = restart;
  if (!isOurs(team, member, old)) leaveToOwner(team, restart, null);
  else if (isForApp(team, member, old))
    moveTo(team, restart, { step: "in_app", inspection, inspectedUpTo, message: null });
  else goToBackground(team, restart, old);
}

const isAsked = (team: Team, member: string): boolean => startOf(team, member).askedAt > 0;

/** Whatever the charter says of restarts, a member that the owner had us start does not stay down. */
const isOurs = (team: Team, member: string, old: Session): boolean =>
  team.charter.settings.restarts === "chief" ||
  isAsked(team, member) ||
  (startOf(team, member).isKept && isMember(old) && mayBringBack(team, old));

function isForApp(team: Team, member: string, old: Session): boolean {
  const { chief, restarts } = team.charter.settings;
  const isChiefInApp = member !== chief && sessionOf(team, chief)?.kind === "desktop";
  const isAllowed = restarts === "chief" && !isAsked(team, member) && nextLaunchAt(team, member) <= team.now;
  return old.kind === "desktop" && isChiefInApp && isAllowed;
}

/** The owner may be talking to the chief, and a new session of ours could do more than one with restrictions. */
function needsOwner(team: Team, member: string, old: Session): boolean {
  const isOpenChief = member === team.charter.settings.chief && running(old) !== null && isInWindow(old);
  return !isAsked(team, member) && (isOpenChief || hasUnknownOptions(old));
}

/** From here on, `supervising.ts` does the stopping and the starting. */
function goToBackground(team: Draft, restart: Ready, old: Session): void {
  const { member, inspection, inspectedUpTo } = restart;
  if (needsOwner(team, member, old)) leaveToOwner(team, restart, "in_window");
  else moveTo(team, restart, { step: "stopping", inspection, inspectedUpTo });
}

function leaveToOwner(team: Draft, restart: Ready, byHand: ByHand | null): void {
  const { id, inspection, inspectedUpTo } = restart;
  const question = raiseQuestion(team, SERVICE, "task", { kind: "restart", restart: id, byHand }).number;
  moveTo(team, restart, { step: "by_owner", inspection, inspectedUpTo, question, byHand });
}

/** What made it the owner's task may have passed, and then the work need not wait for them. */
function canGoOn(team: Draft, { member }: Restart, old: Session): boolean {
  if (!isOurs(team, member, old) || needsOwner(team, member, old)) return false;
  if (running(old)) return canGiveWay(team, old);
  return isAsked(team, member) || (!wasStoppedByOwner(team, old) && team.reached(graceEnds(team, old)));
}

export function awaitOwner(team: Draft, restart: RestartAt<"by_owner">, old: Session): void {
  const { outcome } = team.get("questions", String(restart.question));
  if (!outcome) {
    if (canGoOn(team, restart, old)) goToBackground(team, restart, old);
    return;
  }
  // Only a task whose record was lost ends unanswered.
  if (outcome.kind !== "answered") leaveToOwner(team, restart, restart.byHand);
  else if (outcome.verdict === "no") endRestart(team, restart, "cancelled");
  // The owner said that it is done, and no new session has come.
  else if (team.reached(team.get("words", outcome.words).at + team.charter.settings.retryAfter))
    leaveToOwner(team, restart, restart.byHand);
}

/** An old session that we may not or cannot end runs on. It loses its seat to the new one. */
export function awaitStop(team: Draft, restart: RestartAt<"stopping">, old: Session): void {
  const { member, inspection, inspectedUpTo } = restart;
  if (holdOn(team, member) && !isAsked(team, member)) return;
  if (needsOwner(team, member, old)) leaveToOwner(team, restart, "in_window");
  else if (running(old) && !canGiveWay(team, old)) {
    if (isStillWorking(team, restart, old)) leaveToOwner(team, restart, "still_working");
  } else if (!running(old) || isInWindow(old) || hasIgnoredStops(team, restart))
    moveTo(team, restart, { step: "starting", inspection, inspectedUpTo });
}

/** Only the chief has the app's tools for starting and stopping its chats. */
export function awaitApp(team: Draft, restart: RestartAt<"in_app">, old: Session): void {
  const { chief } = team.charter.settings;
  const session = sessionOf(team, chief);
  if (stopOf(team, session) || isAsked(team, restart.member)) goToBackground(team, restart, old);
  else if (restart.message !== null) {
    if (team.get("messages", restart.message).stuck || hasIgnored(team, session)) goToBackground(team, restart, old);
  } else if (!running(old) || isAtRest(old)) {
    countLaunch(team, restart.member);
    const message = queueMessage(team, SERVICE, chief, { kind: "restart_in_app", restart: restart.id }).id;
    team.put("restarts", { ...restart, message });
  } else if (isStillWorking(team, restart, old)) leaveToOwner(team, restart, "still_working");
}

/** It has read what we asked of it, and has been idle for as long as we would wait before a reminder. */
export function hasIgnored(team: Draft, session: Session | undefined): boolean {
  const since = isMember(session) ? idleSince(team, session, { despiteQuestions: true }) : null;
  return since !== null && team.reached(since + team.charter.settings.remindAfter);
}

/** A session gets time to end the turn in which it handed over. One that hangs or loops never will. */
const isStillWorking = (team: Draft, restart: Restart, old: Session): boolean =>
  (running(old)?.activity === "busy" && stopOf(team, old) !== null) ||
  team.reached(restart.steppedAt + team.charter.settings.hangAfter);

/** The chief has found that it lacks the app's tools, or that they refuse. */
export function chiefCannotRestart(team: Draft, { session, name }: { session: string; name: string }): void {
  chiefIn(team, session);
  const restart = restartOf(team, memberNamed(team.charter, name)) ?? refuse({ code: "no_restart", name });
  if (restart.step !== "in_app") return;
  // The request is being read at this moment, and must not be dropped as unread.
  const withoutRequest = { ...restart, message: null };
  goToBackground(team, withoutRequest, team.get("sessions", restart.old));
}
