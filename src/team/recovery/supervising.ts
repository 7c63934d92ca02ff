// The one loop that starts and stops sessions. For each member it works out what should be running, and takes one step
// towards that: at most a few launches an hour, and then it is the owner's trouble.

import { memberNames } from "../charter/charter.ts";
import type { Draft, Team } from "../core/draft.ts";
import type { Restart } from "../core/records/restarts.ts";
import type { Session } from "../core/records/sessions.ts";
import { SECOND } from "../core/time.ts";
import { announce } from "../mail/news.ts";
import { restartOf } from "../sessions/changeover.ts";
import { holdOn } from "../sessions/holds.ts";
import { namesakes, running, sessionOf } from "../sessions/roster.ts";
import { countLaunch, nextLaunchAt, startOf, updateStart } from "../sessions/starts.ts";
import { owedBy } from "../work/assignments.ts";
import { bringsBackAt, canGiveWay, isInWindow, needsBreak } from "./availability.ts";
import { handsBackAt } from "./handing-back.ts";
import { canResume, isBlank } from "./launches.ts";
import { replaceAtOnce } from "./restarts.ts";

/** How long a launch may show no session before the next is tried. */
const LAUNCH_PATIENCE = 30 * SECOND;
/** After these, the old session only loses its seat. */
const STOPS = { tries: 3, patience: 10 * SECOND };

/** What should be running for a member. */
type Desired =
  | { kind: "anything" }
  /** Its present conversation, if that can be had. Otherwise a fresh session. */
  | { kind: "itself" }
  /** Nothing, for a moment: it hangs or loops, and is resumed once it has stopped. */
  | { kind: "a_break"; session: Session }
  /** Nothing in the background, so that the owner can have it in a chat. */
  | { kind: "nothing"; process: string }
  /** A fresh session, once the old one has stopped. */
  | { kind: "replacement"; restart: Restart };

/** `hasNews` says whether the chief has something to tell the owner. */
export function superviseMembers(team: Draft, hasNews: () => boolean): void {
  for (const member of memberNames(team.charter)) {
    const desired = desiredFor(team, member, member === team.charter.settings.chief ? hasNews : undefined);
    if (desired.kind === "replacement") replace(team, desired.restart);
    else if (desired.kind === "a_break") stop(team, member, desired.session.id);
    else if (desired.kind === "nothing") handBack(team, member, desired.process);
    else if (desired.kind === "itself") bringBack(team, member);
    else letBe(team, member);
  }
}

function desiredFor(team: Draft, member: string, hasNews?: () => boolean): Desired {
  const restart = restartOf(team, member);
  const isAsked = startOf(team, member).askedAt > 0;
  const isReplacing = restart?.step === "stopping" || restart?.step === "starting";
  const session = sessionOf(team, member);
  if (session && needsBreak(team, member)) return { kind: "a_break", session };
  if (!isReplacing && running(session)) return desiredWhileRunning(team, member);
  if (!isAsked && holdOn(team, member)) return { kind: "anything" };
  if (isReplacing) return { kind: "replacement", restart };
  // A session that has handed over can still commit what holds its restart. At any other step the restart goes first.
  const canCommit = restart?.step === "held" && (isAsked || restart.handover !== null);
  if (restart && restart.step !== "briefing" && !canCommit) return { kind: "anything" };
  const at = isAsked ? 0 : bringsBackAt(team, member, hasNews);
  return { kind: at !== null && team.reached(at) && !hasRivals(team, member) ? "itself" : "anything" };
}

function desiredWhileRunning(team: Draft, member: string): Desired {
  const process = running(sessionOf(team, member))?.process;
  const endsAt = handsBackAt(team, member);
  return process && endsAt !== null && team.reached(endsAt) ? { kind: "nothing", process } : { kind: "anything" };
}

/** Several sessions go by its name, and the owner has to choose. One more would not help. */
export const hasRivals = (team: Team, member: string): boolean =>
  namesakes(team, member).some((it) => it.origin !== "fork" && !it.unseated);

function bringBack(team: Draft, member: string): void {
  const session = sessionOf(team, member);
  if (!session || isBlank(session)) launch(team, member, { resumes: false });
  else if (canResume(team, member, session)) launch(team, member, { resumes: true });
  else replaceAtOnce(team, member, session);
}

/** The limit on launches is for sessions that keep failing, and this one has done what it was launched for. */
function handBack(team: Draft, member: string, process: string): void {
  letBe(team, member);
  updateStart(team, member, { triedAt: [] });
  stop(team, member, process);
}

function replace(team: Draft, restart: Restart): void {
  const old = team.get("sessions", restart.old);
  if (running(old) && !canGiveWay(team, old)) holdBack(team, restart.member);
  else if (restart.step === "starting") launch(team, restart.member, { resumes: false });
  else if (mayLaunch(team, restart.member)) stop(team, restart.member, restart.id);
}

/** The old session is not stopped before a new one could take its place. */
function mayLaunch(team: Draft, member: string): boolean {
  if (team.reached(nextLaunchAt(team, member))) return true;
  updateStart(team, member, { isBlocked: true, launch: null });
  return false;
}

function stopsFor(team: Team, member: string, of: string) {
  const { stops } = startOf(team, member);
  return stops?.of === of ? stops : { of, count: 0, at: 0 };
}

export function hasIgnoredStops(team: Draft, restart: Restart): boolean {
  const { count, at } = stopsFor(team, restart.member, restart.id);
  return count >= STOPS.tries && team.reached(at + STOPS.patience);
}

function stop(team: Draft, member: string, of: string): void {
  const stops = stopsFor(team, member, of);
  if (stops.count >= STOPS.tries || !team.reached(stops.at + STOPS.patience)) return;
  updateStart(team, member, { stops: { ...stops, count: stops.count + 1, at: team.now } });
  team.effects.push({ kind: "stop", member });
  team.reached(team.now + STOPS.patience);
}

/** The session that a `stop` effect is for, if it is still to be stopped. */
export function sessionToStop(team: Team, member: string): Session | null {
  const isHandedBack = (handsBackAt(team, member) ?? Number.POSITIVE_INFINITY) <= team.now;
  if (needsBreak(team, member) || isHandedBack) return sessionOf(team, member) ?? null;
  const restart = restartOf(team, member);
  const old = restart?.step === "stopping" ? team.get("sessions", restart.old) : null;
  const isHeld = startOf(team, member).askedAt === 0 && holdOn(team, member);
  return old && canGiveWay(team, old) && !isInWindow(old) && !isHeld ? old : null;
}

function launch(team: Draft, member: string, { resumes }: { resumes: boolean }): void {
  const start = startOf(team, member);
  const isAsked = start.askedAt > 0;
  // One that has not begun is still in the outbox.
  if (start.launch?.hasBegun === false) {
    updateStart(team, member, { launch: { ...start.launch, resumes } });
    return;
  }
  if (start.launch && !team.reached(start.launch.at + LAUNCH_PATIENCE)) return;
  if (!mayLaunch(team, member)) return;
  const retryAt = (start.triedAt.at(-1) ?? 0) + team.charter.settings.retryAfter;
  if (start.failure !== null && !isAsked && !team.reached(retryAt)) return;
  const old = sessionOf(team, member);
  countLaunch(team, member);
  updateStart(team, member, {
    launch: { at: team.now, resumes, hasBegun: false },
    since: start.since || team.now,
    ...(old && old.kind !== "background" && { move: isAsked ? null : { at: team.now, hasArrived: false } }),
  });
  team.effects.push({ kind: "launch", member });
}

/** Calls off a launch that has not begun. */
function holdBack(team: Draft, member: string): void {
  const { launch: due, triedAt } = startOf(team, member);
  if (due && !due.hasBegun) updateStart(team, member, { launch: null, triedAt: triedAt.slice(0, -1) });
}

function letBe(team: Draft, member: string): void {
  if (!team.values.starts.some((it) => it.member === member)) return;
  holdBack(team, member);
  updateStart(team, member, { isBlocked: false });
  const session = sessionOf(team, member);
  if (!session || !running(session)) return;
  const { launch: made, askedAt } = startOf(team, member);
  if (made && session.kind === "background") welcome(team, member, session);
  // A request to start a member whose restart waits for the owner is met by its replacement.
  const awaitsRestart = restartOf(team, member)?.step === "by_owner";
  updateStart(team, member, { launch: null, since: 0, failure: null, askedAt: awaitsRestart ? askedAt : 0 });
  if (!startOf(team, member).move?.hasArrived) updateStart(team, member, { move: null });
}

/** A launch of ours has worked. */
function welcome(team: Draft, member: string, session: Session): void {
  const { move, launch: made } = startOf(team, member);
  updateStart(team, member, { mode: team.charter.settings.permissionMode, lost: null });
  team.journal({ kind: "launched", member });
  if (move && !move.hasArrived) {
    updateStart(team, member, { move: { at: team.now, hasArrived: true } });
    announce(team, { kind: "moved", member });
  }
  if (!made?.resumes || session.progress.halt) return;
  // A resumed session sits idle, whatever it was in the middle of. It is reminded of its work at once.
  team.update("sessions", session.id, { urgedAt: team.now });
  for (const { id } of owedBy(team, member)) team.update("assignments", id, { remindedAt: null, hasStalled: false });
}
