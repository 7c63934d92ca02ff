import { SERVICE, sameName } from "../charter/names.ts";
import type { Draft, Team } from "../core/draft.ts";
import { same } from "../core/text.ts";
import { MINUTE, SECOND } from "../core/time.ts";
import { queueMessage } from "../mail/messages.ts";
import { raiseQuestion } from "../questions/questions.ts";
import { guests, isMember, running, type Session, seat, sessionOf } from "../sessions/roster.ts";
import { stopOf } from "../sessions/stops.ts";
import { idleSince } from "../work/reminders.ts";
import { beginUnasked } from "./restart-triggers.ts";
import {
  askForHandover,
  type ByHand,
  cancelRestart,
  canTakeTurn,
  type Findings,
  isTooOften,
  moveTo,
  type Restart,
  type RestartStep,
  recentLaunches,
} from "./restarts.ts";

/** How long Claude Code gets to stop or start a session before we try again, and how often we do. */
const LAUNCH = { patience: 10 * SECOND, tries: 3 };
const RECHECK = { soonest: SECOND, latest: MINUTE / 2 };

/** Takes each restart as far as it can go. Every step reads only what is stored, so a crash at any point resumes there. */
export function advanceRestarts(team: Draft): void {
  for (const session of team.open("sessions").filter(isMember)) beginUnasked(team, session);
  for (const { id } of team.open("restarts")) {
    for (let step: RestartStep | null = null; step !== team.get("restarts", id).step; ) {
      const restart = team.get("restarts", id);
      step = restart.step;
      if (step !== "done" && step !== "cancelled") advance(team, restart, team.get("sessions", restart.old));
    }
  }
}

function advance(team: Draft, restart: Restart, old: Session): void {
  const { member, step, findings } = restart;
  const isReady = ["held", "by_owner", "stopping", "starting", "in_app"].includes(step) && findings !== null;
  if (isReady) seatReplacement(team, restart);
  const isReplaced = sessionOf(team, member)?.id !== old.id;
  if (isReplaced && isReady) brief(team, restart, old);
  else if (!isReplaced && hasRecovered(team, restart, old)) takeUpAgain(team, restart, old);
  else if (!isReady || isInspectionCurrent(team, restart, old)) steps[step]?.(team, restart, old, isReplaced);
}

const hasRecovered = (team: Team, { hindrance, handover }: Restart, old: Session): boolean =>
  hindrance !== null && handover === null && !stopOf(team, old) && !old.progress.halt;

/** An owner who resumes or compacts the old session has chosen that instead. One that merely came round can hand over after all. */
function takeUpAgain(team: Draft, restart: Restart, old: Session): void {
  const wasResumed = restart.hindrance === "asleep" || restart.hindrance === "exited";
  if (wasResumed || restart.cause === "could_not_go_on") moveTo(team, restart, "cancelled");
  else askForHandover(team, restart, old);
}

/** A session may change more files after it has handed over, so its folder is looked at again when it next rests. */
function isInspectionCurrent(team: Draft, { id, inspectedUpTo }: Restart, old: Session): boolean {
  if (inspectedUpTo === null) return false;
  if (old.progress.calledAt <= inspectedUpTo || (running(old) && !isAtRest(old))) return true;
  team.update("restarts", id, { inspectedUpTo: null });
  team.effects.push({ kind: "inspect", restart: id });
  return false;
}

/** During a restart a new session under the member's name takes the seat, even from an old one that still runs. */
function seatReplacement(team: Draft, { member, old, at }: Restart): void {
  if (sessionOf(team, member)?.id !== old) return;
  // A second terminal session with a taken name gets two words added to it.
  const goesByName = ({ name }: Session) =>
    sameName(name, member) || sameName(name.replace(/-[a-z]+-[a-z]+$/, ""), member);
  const [only, second] = guests(team).filter((it) => it.startedAt >= at && it.origin === "new" && goesByName(it));
  if (only && !second) seat(team, only, member, only.startedAt);
}

function brief(team: Draft, restart: Restart, old: Session, isPasted = false): void {
  const { id, member } = restart;
  const retired = team.get("lineages", member).retired + 1;
  team.update("lineages", member, { retired });
  team.update("sessions", old.id, { retiredAs: `${member}_old${retired}` });
  team.journal({ kind: "retired", member, name: `${member}_old${retired}` });
  moveTo(team, restart, "briefing");
  if (!isPasted)
    team.update("restarts", id, { message: queueMessage(team, SERVICE, member, { kind: "brief", restart: id }).id });
}

/** A new session, of any name, was given a restart's prompt by hand. `isWhole` if it got all of it. */
export function promptPasted(team: Draft, input: { session: string; restart: string; isWhole: boolean }): void {
  const restart = team.open("restarts").find((it) => it.id === input.restart);
  const session = team.get("sessions", input.session);
  const isAwaited = restart?.step === "by_owner" || restart?.step === "in_app";
  if (!restart || !isAwaited || session.member !== null || session.startedAt < restart.at) return;
  seat(team, session, restart.member, session.startedAt);
  brief(team, restart, team.get("sessions", restart.old), input.isWhole);
}

type Step = (team: Draft, restart: Restart, old: Session, isReplaced: boolean) => void;

function setOff(team: Draft, restart: Restart, kind: "inspect" | "stop_old" | "start_new"): void {
  team.update("restarts", restart.id, { triedAt: team.now, tries: restart.tries + 1 });
  team.effects.push({ kind, restart: restart.id });
}

function toOwner(team: Draft, restart: Restart, byHand: ByHand | null): void {
  moveTo(team, restart, "by_owner", { byHand });
  const { number } = raiseQuestion(team, SERVICE, "task", { kind: "restart", restart: restart.id });
  team.update("restarts", restart.id, { question: number });
}

/** Tries an effect again while it shows no result, and then leaves it to the owner. */
function persist(team: Draft, restart: Restart, kind: "stop_old" | "start_new"): void {
  if (restart.tries > 0 && !team.reached(restart.triedAt + LAUNCH.patience)) return;
  if (restart.tries >= LAUNCH.tries) toOwner(team, restart, "failed");
  else {
    setOff(team, restart, kind);
    team.reached(team.now + LAUNCH.patience);
  }
}

const outcomeOf = (team: Team, { question }: Restart) =>
  question === null ? null : team.get("questions", String(question)).outcome;

/** It has read what we asked of it, and has been idle for as long as we would wait before a reminder. */
function hasIgnored(team: Draft, session: Session | undefined): boolean {
  const since = isMember(session) ? idleSince(team, session, { despiteQuestions: true }) : null;
  return since !== null && team.reached(since + team.charter.settings.remindAfter);
}

const steps: Partial<Record<RestartStep, Step>> = {
  handing_over(team, restart, old, isReplaced) {
    const isStuck = restart.message !== null && team.get("messages", restart.message).stuck;
    if (!isReplaced && !canTakeTurn(team, old)) askForHandover(team, restart, old);
    else if (isReplaced || isStuck || hasIgnored(team, old)) moveTo(team, restart, "checking");
  },

  checking(team, restart) {
    if (restart.tries === 0) setOff(team, restart, "inspect");
  },

  held(team, restart, old) {
    const outcome = outcomeOf(team, restart);
    if (outcome?.kind === "answered" && outcome.verdict === "no") return cancelRestart(team, restart.member);
    const isForced = restart.isForced || outcome?.kind === "answered";
    if (isForced || restart.findings?.uncommitted.length === 0)
      return chooseWay(team, team.update("restarts", restart.id, { isForced }), old);
    if (restart.question === null && (!canTakeTurn(team, old) || hasIgnored(team, old))) {
      const { number } = raiseQuestion(team, SERVICE, "approval", { kind: "restart_anyway", restart: restart.id });
      team.update("restarts", restart.id, { question: number });
    }
    const lookedAt = Math.max(restart.triedAt, restart.steppedAt);
    const wait = Math.min(Math.max((lookedAt - restart.steppedAt) / 10, RECHECK.soonest), RECHECK.latest);
    if (team.reached(lookedAt + wait)) setOff(team, team.get("restarts", restart.id), "inspect");
  },

  by_owner(team, restart) {
    const outcome = outcomeOf(team, restart);
    if (outcome?.kind !== "answered") return;
    if (outcome.verdict === "no") return cancelRestart(team, restart.member);
    // The owner said that it is done, and no new session has come.
    if (team.reached(team.get("words", outcome.words).at + team.charter.settings.retryAfter))
      toOwner(team, restart, restart.byHand);
  },

  stopping(team, restart, old) {
    const presence = running(old);
    if (team.values.paused) return;
    if (!presence) {
      team.update("lineages", restart.member, { launches: [...recentLaunches(team, restart.member), team.now] });
      moveTo(team, restart, "starting");
    } else if (presence.isWatched) toOwner(team, restart, "in_window");
    else if (isAtRest(old)) persist(team, restart, "stop_old");
    else if (isStillWorking(team, restart, old)) toOwner(team, restart, "still_working");
  },

  starting: (team, restart) => persist(team, restart, "start_new"),

  in_app(team, restart, old) {
    const { chief } = team.charter.settings;
    const session = sessionOf(team, chief);
    if (stopOf(team, session)) return toOwner(team, restart, "failed");
    if (restart.message !== null) {
      if (team.get("messages", restart.message).stuck || hasIgnored(team, session)) toOwner(team, restart, "failed");
    } else if (!running(old) || isAtRest(old)) {
      team.update("lineages", restart.member, { launches: [...recentLaunches(team, restart.member), team.now] });
      team.update("restarts", restart.id, {
        message: queueMessage(team, SERVICE, chief, { kind: "restart_in_app", restart: restart.id }).id,
      });
    } else if (isStillWorking(team, restart, old)) toOwner(team, restart, "still_working");
  },

  briefing(team, restart) {
    const session = sessionOf(team, restart.member);
    const hasPickedUp =
      restart.message === null
        ? (session?.progress.repliedAt ?? 0) > restart.steppedAt
        : team.get("messages", restart.message).end !== null;
    if (hasPickedUp) moveTo(team, restart, "done");
  },
};

export const isAtRest = (session: Session): boolean =>
  running(session)?.activity === "idle" && !running(session)?.hasBackgroundWork && !session.progress.inTurn;

/** A session gets time to end the turn in which it handed over. One that hangs or loops never will. */
const isStillWorking = (team: Draft, restart: Restart, old: Session): boolean =>
  (running(old)?.activity === "busy" && stopOf(team, old) !== null) ||
  team.reached(restart.steppedAt + team.charter.settings.hangAfter);

/** Why a restart that the charter leaves to the chief is by hand all the same, if it is. */
function whyByHand(team: Team, { member }: Restart, old: Session): ByHand | null {
  const { chief } = team.charter.settings;
  if (isTooOften(team, member)) return "too_often";
  if (old.kind === "desktop")
    return member !== chief && sessionOf(team, chief)?.kind === "desktop" ? null : "in_window";
  // The owner talks to the chief, and would not find one that had moved to the background.
  return old.kind === "terminal" && (running(old) || member === chief || !old.launch.isPlain) ? "in_window" : null;
}

function chooseWay(team: Draft, restart: Restart, old: Session): void {
  const isChiefs = team.charter.settings.restarts === "chief";
  const byHand = isChiefs ? whyByHand(team, restart, old) : null;
  if (isChiefs && !byHand) moveTo(team, restart, old.kind === "desktop" ? "in_app" : "stopping");
  else toOwner(team, restart, byHand);
}

export function inspected(
  team: Draft,
  input: { restart: string; findings: Findings; originalPrompt: string | null; upTo: number },
): void {
  const before = team.get("restarts", input.restart);
  if (["briefing", "done", "cancelled"].includes(before.step)) return;
  const { member, step } = before;
  const { findings } = input;
  const old = team.get("sessions", before.old);
  if (team.get("lineages", member).originalPrompt === null)
    team.update("lineages", member, { originalPrompt: input.originalPrompt });
  if (!same(findings, before.findings)) team.markPageStale();
  const restart = team.update("restarts", before.id, { findings, inspectedUpTo: input.upTo });
  if (step === "held" || step === "handing_over") return;
  if (old.member !== member) brief(team, restart, old);
  else if (findings.uncommitted.length > 0 && !restart.isForced) hold(team, restart, old);
  else if (step === "checking") chooseWay(team, restart, old);
}

function hold(team: Draft, restart: Restart, old: Session): void {
  const content = { kind: "commit_first", restart: restart.id } as const;
  moveTo(team, restart, "held", {
    message: canTakeTurn(team, old) ? queueMessage(team, SERVICE, restart.member, content).id : null,
  });
}
