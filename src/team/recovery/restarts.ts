// Begins and ends restarts, and moves one to its next step.

import { memberNamed } from "../charter/charter.ts";
import { SERVICE } from "../charter/names.ts";
import type { Draft, Team } from "../core/draft.ts";
import type { Inspection, Restart, RestartAt, RestartBase, RestartStep } from "../core/records/restarts.ts";
import type { Session } from "../core/records/sessions.ts";
import { refuse } from "../core/refusal.ts";
import { checkText } from "../core/text.ts";
import { dropMessage, queueMessage } from "../mail/messages.ts";
import { closeQuestion } from "../questions/questions.ts";
import { restartOf } from "../sessions/changeover.ts";
import { updateLineage } from "../sessions/lineages.ts";
import { chiefIn, memberIn, sessionOf } from "../sessions/roster.ts";
import { stopOf } from "../sessions/stops.ts";

/** A step with the fields that are its own. */
type NextStep = { [Step in RestartStep]: Omit<RestartAt<Step>, keyof RestartBase> }[RestartStep];

/** Only what holds at every step is carried over. */
export function moveTo(team: Draft, restart: Restart | RestartBase, next: NextStep): void {
  const { id, member, old, cause, at, handover, hindrance, isForced } = restart;
  const [question, message] = "step" in restart ? [questionOf(restart), messageOf(restart)] : [null, null];
  if (question !== null && next.step !== "briefing") closeQuestion(team, question, null);
  const unread = message === null ? null : team.get("messages", message);
  if (unread?.end === null) dropMessage(team, unread);
  team.journal({ kind: "restart_step", member, step: next.step });
  team.put("restarts", { id, member, old, cause, at, handover, hindrance, isForced, steppedAt: team.now, ...next });
}

const messageOf = (restart: Restart): string | null => ("message" in restart ? restart.message : null);

export const questionOf = (restart: Restart): number | null => ("question" in restart ? restart.question : null);

export const inspectionOf = (restart: Restart): Inspection | null =>
  "inspection" in restart ? restart.inspection : null;

export const startChecking = (team: Draft, restart: RestartBase): void =>
  moveTo(team, restart, { step: "checking", isInspecting: false });

export const endRestart = (team: Draft, restart: Restart, step: "done" | "cancelled"): void =>
  moveTo(team, restart, { step, inspection: inspectionOf(restart) });

/** Whether a session could write its own hand-over. */
export const canTakeTurn = (team: Team, session: Session): boolean => {
  const reason = stopOf(team, session)?.reason;
  return reason === undefined || reason === "interrupted";
};

/** It is stored with its first step. */
export function newRestart(team: Draft, member: string, old: Session, cause: Restart["cause"]): RestartBase {
  const id = `S${team.count("restarts")}`;
  team.update("sessions", old.id, { wasOfferedRestart: true });
  const at = team.now;
  return { id, member, old: old.id, cause, at, steppedAt: at, handover: null, hindrance: null, isForced: false };
}

/** Goes straight on to a prompt from facts if the session cannot take a turn. */
export function askForHandover(team: Draft, restart: RestartBase, old: Session): void {
  if (canTakeTurn(team, old)) {
    const message = queueMessage(team, SERVICE, restart.member, { kind: "hand_over" }).id;
    moveTo(team, { ...restart, hindrance: null }, { step: "handing_over", message });
  } else startChecking(team, { ...restart, hindrance: stopOf(team, old)?.reason ?? null });
}

/** Begins the protocol, or leaves one that is under way as it is. `force` is the owner's override for uncommitted work. */
export function beginRestart(team: Draft, { name, force }: { name: string; force: boolean }): void {
  const member = memberNamed(team.charter, name);
  const session = sessionOf(team, member) ?? refuse({ code: "nothing_to_restart", name: member });
  const restart = restartOf(team, member);
  if (!restart) askForHandover(team, { ...newRestart(team, member, session, "asked_for"), isForced: force }, session);
  else if (force) {
    // The folder may be one that git cannot look at, and the tries at that may have been given up.
    team.put("restarts", { ...restart, isForced: true, ...(restart.step === "checking" && { isInspecting: false }) });
  }
}

export function chiefBeginsRestart(team: Draft, { session, name }: { session: string; name: string }): void {
  chiefIn(team, session);
  beginRestart(team, { name, force: false });
}

export function cancelRestart(team: Draft, name: string): void {
  const member = memberNamed(team.charter, name);
  endRestart(team, restartOf(team, member) ?? refuse({ code: "no_restart", name: member }), "cancelled");
}

/** A session that hands over unasked is saying that it should be restarted. */
export function handOver(team: Draft, input: { session: string; prompt: string }): void {
  const session = memberIn(team, input.session);
  const text = checkText("prompt", input.prompt);
  const restart = restartOf(team, session.member) ?? newRestart(team, session.member, session, "own_wish");
  if (restart.old !== session.id) refuse({ code: "just_restarted" });
  updateLineage(team, session.member, { lastHandover: { text, at: team.now } });
  // The request for it is being read at this moment, and must not be dropped as unread.
  const withoutRequest = { ...restart, message: null, handover: text };
  startChecking(team, withoutRequest);
}

/** For a member whose conversation cannot be resumed. What it left uncommitted holds nothing up: the next one starts in the same folder. */
export function replaceAtOnce(team: Draft, member: string, old: Session): void {
  const earlier = restartOf(team, member);
  if (earlier) endRestart(team, earlier, "cancelled");
  const restart = newRestart(team, member, old, "could_not_go_on");
  const known = {
    handover: earlier?.old === old.id ? earlier.handover : null,
    hindrance: stopOf(team, old)?.reason ?? null,
  };
  moveTo(team, { ...restart, ...known, isForced: true }, { step: "checking", isInspecting: true });
  team.effects.push({ kind: "inspect", restart: restart.id });
}

export const openingLine = ({ id, member }: Restart): string => `[Restart ${id} of ${member}]`;

/** Which restart a prompt belongs to, and whether all of it is there. */
export function restartIn(prompt: string): { restart: string; isWhole: boolean } | null {
  const restart = /^\s*\[Restart (S\d+) of /.exec(prompt)?.[1];
  return restart ? { restart, isWhole: prompt.includes(`[End of ${restart}]`) } : null;
}

/** Where the replacement starts. */
export const folderFor = (team: Team, restart: Restart): string =>
  inspectionOf(restart)?.startIn ?? team.get("sessions", restart.old).folder;

/** Whether this task is still the owner's to do. Their word that it is done brings no session. */
export const isAwaitingOwner = (restart: Restart, task: number): boolean =>
  restart.step === "by_owner" && restart.question === task;
