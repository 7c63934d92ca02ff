// The three ways in which an old session gives way to a new one: by the owner, in the background, or in the desktop app.

import { memberNamed } from "../charter/charter.ts";
import { SERVICE } from "../charter/names.ts";
import type { Draft, Team } from "../core/draft.ts";
import type { ByHand, Restart, RestartAt, RestartBase } from "../core/records/restarts.ts";
import type { Session } from "../core/records/sessions.ts";
import { refuse } from "../core/refusal.ts";
import { SECOND } from "../core/time.ts";
import { queueMessage } from "../mail/messages.ts";
import { raiseQuestion } from "../questions/questions.ts";
import { awaitsCommandSince } from "../sessions/background.ts";
import { restartOf } from "../sessions/changeover.ts";
import { holdOn } from "../sessions/holds.ts";
import { updateLineage } from "../sessions/lineages.ts";
import { chiefIn, isMember, running, sessionOf } from "../sessions/roster.ts";
import { stopOf } from "../sessions/stops.ts";
import { idleSince } from "../work/reminders.ts";
import { endRestart, isTooOften, moveTo, recentLaunches } from "./restarts.ts";

/** How long the agent gets to stop or start a session before we try again, and how often we do. */
const LAUNCH = { patience: 10 * SECOND, tries: 3 };

/** A restart that knows what the old session leaves behind, and waits for a new one. */
export type Inspected = RestartAt<"held" | "by_owner" | "stopping" | "starting" | "in_app">;

/** What one such step passes on to the next. */
type Ready = RestartBase & Pick<Inspected, "inspection" | "inspectedUpTo">;

export function chooseWay(team: Draft, restart: Ready, old: Session): void {
  const { inspection, inspectedUpTo } = restart;
  const isChiefs = team.charter.settings.restarts === "chief";
  const byHand = isChiefs ? whyByHand(team, restart, old) : null;
  if (!isChiefs || byHand) leaveToOwner(team, restart, byHand);
  else if (old.kind === "desktop") moveTo(team, restart, { step: "in_app", inspection, inspectedUpTo, message: null });
  else moveTo(team, restart, { step: "stopping", inspection, inspectedUpTo, tries: 0, triedAt: 0 });
}

/** Why a restart that the charter leaves to the chief is by hand all the same, if it is. */
function whyByHand(team: Team, { member }: RestartBase, old: Session): ByHand | null {
  const { chief } = team.charter.settings;
  if (isTooOften(team, member)) return "too_often";
  if (old.kind === "desktop")
    return member !== chief && sessionOf(team, chief)?.kind === "desktop" ? null : "in_window";
  // The owner talks to the chief, and would not find one that had moved to the background.
  return old.kind === "terminal" && (running(old) || member === chief || !old.launch.isPlain) ? "in_window" : null;
}

function leaveToOwner(team: Draft, restart: Ready, byHand: ByHand | null): void {
  const { id, inspection, inspectedUpTo } = restart;
  const question = raiseQuestion(team, SERVICE, "task", { kind: "restart", restart: id, byHand }).number;
  moveTo(team, restart, { step: "by_owner", inspection, inspectedUpTo, question, byHand });
}

export function awaitOwner(team: Draft, restart: RestartAt<"by_owner">): void {
  const { outcome } = team.get("questions", String(restart.question));
  if (!outcome) return;
  // Only a task whose record was lost ends unanswered.
  if (outcome.kind !== "answered") leaveToOwner(team, restart, restart.byHand);
  else if (outcome.verdict === "no") endRestart(team, restart, "cancelled");
  // The owner said that it is done, and no new session has come.
  else if (team.reached(team.get("words", outcome.words).at + team.charter.settings.retryAfter))
    leaveToOwner(team, restart, restart.byHand);
}

export function stopOld(team: Draft, restart: RestartAt<"stopping">, old: Session): void {
  if (holdOn(team, restart.member)) return;
  const presence = running(old);
  if (!presence) {
    const { inspection, inspectedUpTo } = restart;
    noteLaunch(team, restart.member);
    moveTo(team, restart, { step: "starting", inspection, inspectedUpTo, tries: 0, triedAt: 0 });
  } else if (presence.isWatched) leaveToOwner(team, restart, "in_window");
  else if (isAtRest(old)) keepTrying(team, restart);
  else if (isStillWorking(team, restart, old)) leaveToOwner(team, restart, "still_working");
}

/** Tries the step's effect again while it shows no result, and then leaves it to the owner. */
export function keepTrying(team: Draft, restart: RestartAt<"stopping" | "starting">): void {
  if (restart.tries > 0 && !team.reached(restart.triedAt + LAUNCH.patience)) return;
  if (restart.tries >= LAUNCH.tries) {
    leaveToOwner(team, restart, "failed");
    return;
  }
  team.put("restarts", { ...restart, triedAt: team.now, tries: restart.tries + 1 });
  team.effects.push({ kind: restart.step === "stopping" ? "stop_old" : "start_new", restart: restart.id });
  team.reached(team.now + LAUNCH.patience);
}

/** Only the chief has the app's tools for starting and stopping its chats. */
export function awaitApp(team: Draft, restart: RestartAt<"in_app">, old: Session): void {
  const { chief } = team.charter.settings;
  const session = sessionOf(team, chief);
  if (stopOf(team, session)) leaveToOwner(team, restart, "failed");
  else if (restart.message !== null) {
    if (team.get("messages", restart.message).stuck || hasIgnored(team, session)) leaveToOwner(team, restart, "failed");
  } else if (!running(old) || isAtRest(old)) {
    noteLaunch(team, restart.member);
    const message = queueMessage(team, SERVICE, chief, { kind: "restart_in_app", restart: restart.id }).id;
    team.put("restarts", { ...restart, message });
  } else if (isStillWorking(team, restart, old)) leaveToOwner(team, restart, "still_working");
}

function noteLaunch(team: Draft, member: string): void {
  updateLineage(team, member, { launches: [...recentLaunches(team, member), team.now] });
}

/** It has read what we asked of it, and has been idle for as long as we would wait before a reminder. */
export function hasIgnored(team: Draft, session: Session | undefined): boolean {
  const since = isMember(session) ? idleSince(team, session, { despiteQuestions: true }) : null;
  return since !== null && team.reached(since + team.charter.settings.remindAfter);
}

export const isAtRest = (session: Session): boolean =>
  running(session)?.activity === "idle" && awaitsCommandSince(session) === null && !session.progress.inTurn;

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
  leaveToOwner(team, withoutRequest, "failed");
}
