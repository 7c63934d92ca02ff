// Takes each restart from step to step. `core/records/restarts.ts` shows their order.

import { SERVICE, sameName } from "../charter/names.ts";
import type { Draft, Team } from "../core/draft.ts";
import type { Inspection, Restart, RestartAt, RestartStep } from "../core/records/restarts.ts";
import type { Session } from "../core/records/sessions.ts";
import { isOpen } from "../core/state.ts";
import { same } from "../core/text.ts";
import { MINUTE, SECOND } from "../core/time.ts";
import { withoutSuffix } from "../core/traits.ts";
import { queueMessage } from "../mail/messages.ts";
import { raiseQuestion } from "../questions/questions.ts";
import { isAtRest } from "../sessions/background.ts";
import { updateLineage } from "../sessions/lineages.ts";
import { guests, isMember, running, seat, sessionOf } from "../sessions/roster.ts";
import { stopOf } from "../sessions/stops.ts";
import { beginUnasked } from "./restart-triggers.ts";
import type { Inspected } from "./restart-ways.ts";
import { awaitApp, awaitOwner, awaitStop, chooseWay, hasIgnored } from "./restart-ways.ts";
import {
  askForHandover,
  canTakeTurn,
  endRestart,
  inspectionOf,
  moveTo,
  questionOf,
  startChecking,
} from "./restarts.ts";

/** How soon the folder of a held restart is looked at again. */
const RECHECK = { soonest: SECOND, latest: MINUTE / 2 };

/** Takes each restart as far as it can go. Every step reads only what is stored, so a crash at any point resumes there. */
export function advanceRestarts(team: Draft): void {
  for (const session of team.open("sessions").filter(isMember)) beginUnasked(team, session);
  for (const { id } of team.open("restarts")) {
    for (let step: RestartStep | null = null; step !== team.get("restarts", id).step; ) {
      const restart = team.get("restarts", id);
      step = restart.step;
      if (isOpen.restarts(restart)) advance(team, restart, team.get("sessions", restart.old));
    }
  }
}

const isInspected = (restart: Restart): restart is Inspected => "inspectedUpTo" in restart;

function advance(team: Draft, restart: Restart, old: Session): void {
  if (isInspected(restart)) seatReplacement(team, restart);
  const isReplaced = sessionOf(team, restart.member)?.id !== old.id;
  if (isReplaced && isInspected(restart)) brief(team, restart, restart.inspection);
  else if (!isReplaced && hasRecovered(team, restart, old)) takeUpAgain(team, restart, old);
  else if (!isInspected(restart) || isInspectionCurrent(team, restart, old)) takeStep(team, restart, old, isReplaced);
}

function takeStep(team: Draft, restart: Restart, old: Session, isReplaced: boolean): void {
  if (restart.step === "handing_over") awaitHandover(team, restart, old, isReplaced);
  else if (restart.step === "checking") inspectOnce(team, restart);
  else if (restart.step === "held") awaitCommit(team, restart, old);
  else if (restart.step === "by_owner") awaitOwner(team, restart, old);
  else if (restart.step === "stopping") awaitStop(team, restart, old);
  else if (restart.step === "in_app") awaitApp(team, restart, old);
  else if (restart.step === "briefing") awaitPickUp(team, restart);
}

const hasRecovered = (team: Team, { hindrance, handover }: Restart, old: Session): boolean =>
  hindrance !== null && handover === null && !stopOf(team, old) && !old.progress.halt;

/** An owner who resumes or compacts the old session has chosen that instead. One that merely came round can hand over after all. */
function takeUpAgain(team: Draft, restart: Restart, old: Session): void {
  const wasResumed = ["asleep", "idle_chat", "exited"].includes(restart.hindrance ?? "");
  if (wasResumed || restart.cause === "could_not_go_on") endRestart(team, restart, "cancelled");
  else askForHandover(team, restart, old);
}

function awaitHandover(team: Draft, restart: RestartAt<"handing_over">, old: Session, isReplaced: boolean): void {
  const isStuck = team.get("messages", restart.message).stuck;
  if (!isReplaced && !canTakeTurn(team, old)) askForHandover(team, restart, old);
  else if (isReplaced || isStuck || hasIgnored(team, old)) startChecking(team, restart);
}

function inspectOnce(team: Draft, restart: RestartAt<"checking">): void {
  if (restart.isInspecting) return;
  team.put("restarts", { ...restart, isInspecting: true });
  team.effects.push({ kind: "inspect", restart: restart.id });
}

/** A session may change more files after it has handed over, so its folder is looked at again when it next rests. */
function isInspectionCurrent(team: Draft, restart: Inspected, old: Session): boolean {
  if (restart.inspectedUpTo === null) return false;
  if (old.progress.calledAt <= restart.inspectedUpTo || (running(old) && !isAtRest(old))) return true;
  team.put("restarts", { ...restart, inspectedUpTo: null });
  team.effects.push({ kind: "inspect", restart: restart.id });
  return false;
}

export function inspected(
  team: Draft,
  input: { restart: string; inspection: Inspection; originalPrompt: string | null; upTo: number },
): void {
  const before = team.get("restarts", input.restart);
  if (before.step !== "checking" && !isInspected(before)) return;
  const { inspection, originalPrompt, upTo: inspectedUpTo } = input;
  const { member, isForced } = before;
  const old = team.get("sessions", before.old);
  if (team.get("lineages", member).originalPrompt === null) updateLineage(team, member, { originalPrompt });
  if (!same(inspection, inspectionOf(before))) team.markPageStale();
  const restart = { ...before, inspection, inspectedUpTo };
  if (restart.step !== "checking") team.put("restarts", restart);
  if (restart.step === "held") return;
  if (old.member !== member) brief(team, restart, inspection);
  else if (inspection.uncommitted.length > 0 && !isForced) {
    const request = { kind: "commit_first", restart: restart.id } as const;
    const message = canTakeTurn(team, old) ? queueMessage(team, SERVICE, member, request).id : null;
    moveTo(team, restart, { step: "held", inspection, inspectedUpTo, message, question: null, triedAt: 0 });
  } else if (restart.step === "checking") chooseWay(team, restart, old);
}

function awaitCommit(team: Draft, restart: RestartAt<"held">, old: Session): void {
  const { id, question, steppedAt } = restart;
  const outcome = question === null ? null : team.get("questions", String(question)).outcome;
  const verdict = outcome?.kind === "answered" ? outcome.verdict : null;
  const isForced = restart.isForced || verdict !== null;
  if (verdict === "no") endRestart(team, restart, "cancelled");
  else if (isForced || restart.inspection.uncommitted.length === 0) chooseWay(team, { ...restart, isForced }, old);
  else {
    const isAsked = question !== null && outcome === null;
    const needsOwner = !isAsked && (!canTakeTurn(team, old) || hasIgnored(team, old));
    const subject = { kind: "restart_anyway", restart: id, files: restart.inspection.uncommitted } as const;
    const asked = needsOwner ? raiseQuestion(team, SERVICE, "approval", subject) : null;
    const held = { ...restart, question: asked?.number ?? question };
    if (asked) team.put("restarts", held);
    const lookedAt = Math.max(restart.triedAt, steppedAt);
    const wait = Math.min(Math.max((lookedAt - steppedAt) / 10, RECHECK.soonest), RECHECK.latest);
    if (!team.reached(lookedAt + wait)) return;
    team.put("restarts", { ...held, triedAt: team.now });
    team.effects.push({ kind: "inspect", restart: id });
  }
}

/** During a restart a new session under the member's name takes the seat, even from an old one that still runs. */
function seatReplacement(team: Draft, { member, old, at }: Restart): void {
  if (sessionOf(team, member)?.id !== old) return;
  const goesByName = ({ name }: Session) =>
    sameName(name, member) || sameName(withoutSuffix(name, team.traits.duplicateSuffix), member);
  // After the clock has been set back, one that was replaced earlier can seem to have started since.
  const isNew = ({ startedAt, origin, unseated }: Session) => startedAt >= at && origin === "new" && !unseated;
  const [only, second] = guests(team).filter((it) => isNew(it) && goesByName(it));
  if (only && !second) seat(team, only, member, only.startedAt);
}

/** A new session, of any name, was given a restart's prompt by hand. `isWhole` if it got all of it. */
export function promptPasted(team: Draft, input: { session: string; restart: string; isWhole: boolean }): void {
  const restart = team.open("restarts").find((it) => it.id === input.restart);
  const session = team.get("sessions", input.session);
  const isAwaited = restart?.step === "by_owner" || restart?.step === "in_app" || restart?.step === "starting";
  if (!isAwaited || session.member !== null || session.startedAt < restart.at) return;
  seat(team, session, restart.member, session.startedAt);
  brief(team, restart, restart.inspection, input.isWhole);
}

function brief(team: Draft, restart: Restart, inspection: Inspection, isPasted = false): void {
  const { id, member, old } = restart;
  const retired = team.get("lineages", member).retired + 1;
  updateLineage(team, member, { retired });
  team.update("sessions", old, { retiredAs: `${member}_old${retired}` });
  team.journal({ kind: "retired", member, name: `${member}_old${retired}` });
  const message = isPasted ? null : queueMessage(team, SERVICE, member, { kind: "brief", restart: id }).id;
  moveTo(team, restart, { step: "briefing", inspection, message, question: questionOf(restart) });
}

function awaitPickUp(team: Draft, restart: RestartAt<"briefing">): void {
  const hasPickedUp =
    restart.message === null
      ? (sessionOf(team, restart.member)?.progress.repliedAt ?? 0) > restart.steppedAt
      : team.get("messages", restart.message).end !== null;
  if (hasPickedUp) endRestart(team, restart, "done");
}
