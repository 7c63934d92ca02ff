import { memberNamed } from "../charter/charter.ts";
import { SERVICE } from "../charter/names.ts";
import type { Draft, Team } from "../core/draft.ts";
import { refuse } from "../core/refusal.ts";
import { checkText } from "../core/text.ts";
import { HOUR } from "../core/time.ts";
import { dropMessage, queueMessage } from "../mail/messages.ts";
import { closeQuestion } from "../questions/questions.ts";
import { restartOf } from "../sessions/changeover.ts";
import { chiefIn, memberIn, type Session, sessionOf } from "../sessions/roster.ts";
import { type StopReason, stopOf } from "../sessions/stops.ts";

/**
 * handing_over → checking (⇄ held) → one of three ways → briefing → done.
 * The ways are by_owner, stopping → starting, and in_app. The last two fall back to the first.
 */
export type RestartStep =
  | "handing_over"
  | "checking"
  | "held"
  | "by_owner"
  | "stopping"
  | "starting"
  | "in_app"
  | "briefing"
  | "done"
  | "cancelled";

/** Why the owner has to restart a session although the charter leaves that to the chief. */
export type ByHand = "in_window" | "still_working" | "too_often" | "failed";

/** What was found in the old session's folder and transcript. */
export type Findings = {
  branch: string | null;
  commit: string | null;
  uncommitted: readonly string[];
  lastLines: readonly string[];
};

export type Restart = {
  id: string;
  member: string;
  old: string;
  step: RestartStep;
  at: number;
  steppedAt: number;
  /** When the step's effect was last set off, and how often. */
  triedAt: number;
  tries: number;
  /** The old session's own prompt for its replacement. Null: the prompt is built from facts. */
  handover: string | null;
  findings: Findings | null;
  /** The findings take in the old session's tool calls up to this time. Null while they are being made again. */
  inspectedUpTo: number | null;
  /** What kept the old session from handing over. */
  hindrance: StopReason | null;
  cause: "asked_for" | "own_wish" | "could_not_go_on";
  /** The owner has said to go on with work uncommitted. */
  isForced: boolean;
  byHand: ByHand | null;
  /** The question or message that the step waits on. */
  question: number | null;
  message: string | null;
};

/** What outlives a member's sessions. */
export type Lineage = {
  id: string;
  firstSession: string;
  /** The first prompt that the member was ever given. */
  originalPrompt: string | null;
  /** The first of the owner's words that it got. A member that was started by mail has no other first prompt. */
  firstWords: string | null;
  lastHandover: { text: string; at: number } | null;
  /** The ids of the owner's latest words to it. */
  words: readonly string[];
  retired: number;
  /** When we last started a session for it ourselves. */
  launches: readonly number[];
};

export function moveTo(team: Draft, restart: Restart, step: RestartStep, fields: Partial<Restart> = {}): Restart {
  const { id, member, question, message } = restart;
  if (question !== null && step !== "briefing") closeQuestion(team, question, null);
  const unread = message === null ? null : team.get("messages", message);
  if (unread?.end === null) dropMessage(team, unread);
  team.journal({ kind: "restart_step", member, step });
  const fresh = {
    steppedAt: team.now,
    triedAt: 0,
    tries: 0,
    message: null,
    question: step === "briefing" ? question : null,
  };
  return team.update("restarts", id, { step, ...fresh, ...fields });
}

/** Whether a session could write its own hand-over. */
export const canTakeTurn = (team: Team, session: Session): boolean => {
  const reason = stopOf(team, session)?.reason;
  return reason === undefined || reason === "interrupted";
};

export function openRestart(team: Draft, member: string, session: Session, cause: Restart["cause"]): Restart {
  const id = `S${team.count("restarts")}`;
  team.update("sessions", session.id, { wasOfferedRestart: true });
  return team.put("restarts", {
    id,
    member,
    old: session.id,
    step: "handing_over",
    at: team.now,
    steppedAt: team.now,
    triedAt: 0,
    tries: 0,
    handover: null,
    findings: null,
    inspectedUpTo: null,
    hindrance: null,
    cause,
    isForced: false,
    byHand: null,
    question: null,
    message: null,
  });
}

/** Goes straight on to a prompt from facts if the session cannot take a turn. */
export function askForHandover(team: Draft, restart: Restart, old: Session): void {
  if (canTakeTurn(team, old)) {
    moveTo(team, restart, "handing_over", {
      message: queueMessage(team, SERVICE, restart.member, { kind: "hand_over" }).id,
      hindrance: null,
    });
  } else moveTo(team, restart, "checking", { hindrance: stopOf(team, old)?.reason ?? null });
}

/** Begins the protocol, or leaves one that is under way as it is. `force` is the owner's override for uncommitted work. */
export function beginRestart(team: Draft, { name, force }: { name: string; force: boolean }): void {
  const member = memberNamed(team.charter, name);
  const session = sessionOf(team, member) ?? refuse({ code: "nothing_to_restart", name: member });
  let restart = restartOf(team, member);
  if (!restart) {
    restart = openRestart(team, member, session, "asked_for");
    askForHandover(team, restart, session);
  }
  if (force) team.update("restarts", restart.id, { isForced: true });
}

export function chiefBeginsRestart(team: Draft, { session, name }: { session: string; name: string }): void {
  chiefIn(team, session);
  beginRestart(team, { name, force: false });
}

export function cancelRestart(team: Draft, name: string): void {
  const member = memberNamed(team.charter, name);
  moveTo(team, restartOf(team, member) ?? refuse({ code: "no_restart", name: member }), "cancelled");
}

/** A session that hands over unasked is saying that it should be restarted. */
export function handOver(team: Draft, input: { session: string; prompt: string }): void {
  const session = memberIn(team, input.session);
  const text = checkText("prompt", input.prompt);
  const restart = restartOf(team, session.member) ?? openRestart(team, session.member, session, "own_wish");
  if (restart.old !== session.id) refuse({ code: "just_restarted" });
  team.update("lineages", session.member, { lastHandover: { text, at: team.now } });
  // The request for it is being read at this moment, and must not be dropped as unread.
  moveTo(team, { ...restart, message: null }, "checking", { handover: text });
}

const MOST_LAUNCHES_AN_HOUR = 3;

export const recentLaunches = (team: Team, member: string): number[] =>
  team.get("lineages", member).launches.filter((at) => at > team.now - HOUR);

export const isTooOften = (team: Team, member: string): boolean =>
  recentLaunches(team, member).length >= MOST_LAUNCHES_AN_HOUR;

export const openingLine = ({ id, member }: Restart): string => `[Restart ${id} of ${member}]`;

/** Which restart a prompt belongs to, and whether all of it is there. */
export function restartIn(prompt: string): { restart: string; isWhole: boolean } | null {
  const restart = /^\s*\[Restart (S\d+) of /.exec(prompt)?.[1];
  return restart ? { restart, isWhole: prompt.includes(`[End of ${restart}]`) } : null;
}
