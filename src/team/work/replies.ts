// A member's reply to the owner: what belongs to it, when it is complete, and whether it says anything.

import { OWNER, RETURN_ADDRESS } from "../charter/names.ts";
import type { Draft, Team } from "../core/draft.ts";
import type { Words } from "../core/records/mail.ts";
import type { Call, MemberSession } from "../core/records/sessions.ts";
import type { Assignment } from "../core/records/work.ts";
import { TEXT_LIMIT } from "../core/text.ts";
import { SECOND } from "../core/time.ts";
import { wordsIn } from "../mail/messages.ts";
import { announce } from "../mail/news.ts";
import { openNumbers } from "../questions/questions.ts";
import { holdOn, stoppedSince } from "../sessions/holds.ts";
import { isChief, isMember, running } from "../sessions/roster.ts";
import { closeAssignment, owedBy, replyTo, unsaid } from "./assignments.ts";
import { isWork } from "./job-links.ts";
import { forbids, onlyAcknowledges, onlyWaits, warns } from "./small-talk.ts";

/** A session is listed as idle a moment before its last lines are on disk. */
const TRANSCRIPT_LAG = SECOND;

/** True from the moment that the owner's words are posted: a session acts on them before its transcript shows them. */
export const owesReply = (team: Team, member: string): boolean =>
  owedBy(team, member).some((assignment) => replyTo(team, assignment)) ||
  team
    .open("messages")
    .some(
      (message) =>
        message.to === member && wordsIn(message) && message.content.kind !== "job" && message.attempts.length > 0,
    );

/** Such as "Let me run the tests." Anything longer that comes before a tool call may be the answer itself, and a warning is never dropped. */
const isNarration = (text: string): boolean =>
  text.length < 300 && !text.trim().includes("\n") && !warns(text) && !forbids(text);

function joined(...paragraphs: string[]): string {
  const all = paragraphs.filter((it) => it.trim() !== "").join("\n\n");
  return all.length > TEXT_LIMIT ? `…${all.slice(-TEXT_LIMIT)}` : all;
}

type ModelStep = { text: string; calls: readonly Call[]; last: boolean };

/** Keeps what a member writes to the owner in its own chat, as the chief always does, unless it is part of a reply to mail. */
export function hearInChat(team: Draft, session: MemberSession, { text, last }: ModelStep): void {
  if (text.trim() === "" || (!last && isNarration(text))) return;
  const fromOwner = owedBy(team, session.member).filter(({ from }) => from === OWNER);
  const wasSpokenTo = isChief(team, session) || fromOwner.some(({ source }) => team.find("words", source));
  if (wasSpokenTo && !fromOwner.some((it) => replyTo(team, it)))
    team.journal({ kind: "said", member: session.member, text: joined(text) });
}

/** One step of the model's. Its text and its calls may come as two steps. */
export function hearReply(team: Draft, member: string, { text, calls }: ModelStep): void {
  const sentToUs = calls.flatMap(({ send }) => (send?.to === RETURN_ADDRESS ? send.text : []));
  const hasText = text.trim() !== "";
  for (const assignment of owedBy(team, member).filter((it) => it.from === OWNER || !it.isOwed)) {
    const { id, said, lastSaid } = assignment;
    if (hasText || sentToUs.length > 0) team.update("assignments", id, { answered: true });
    if (!replyTo(team, assignment)) continue;
    const [earlier, last] = hasText ? [joined(said, lastSaid), joined(text)] : [said, lastSaid];
    if (calls.length === 0) team.update("assignments", id, { said: earlier, lastSaid: last });
    else
      team.update("assignments", id, {
        said: joined(earlier, isNarration(last) ? "" : last, ...sentToUs),
        lastSaid: "",
      });
  }
}

/** Whether the owner would miss nothing without a reply: they have been told the same in another way, or it says nothing. */
function isRoutine(team: Team, { member, openedAt, hasOutlet }: Assignment, words: Words, reply: string): boolean {
  const questions = [...openNumbers(team), ...team.values.decided]
    .map((number) => team.get("questions", String(number)))
    .filter(({ from, outcome, askedAt }) => from === member && (!outcome || askedAt >= openedAt));
  if (reply === "" || (questions.length > 0 && onlyWaits(reply))) return true;
  if (/[?？]/.test(words.text)) return false;
  if (onlyAcknowledges(reply)) return true;
  // Outside the chat no chief looks it over. And what a member says as it is stopped may well be a warning.
  if (words.place.kind !== "chat" || holdOn(team, member) || warns(reply)) return false;
  return hasOutlet || questions.some(({ askedAt }) => askedAt >= openedAt);
}

/**
 * A turn that ran to its end closes what it answered, except work that a freeze or the budget cut short. A reply to the owner goes
 * back to where they asked.
 */
export function endTurn(team: Draft, session: MemberSession): void {
  if (!session.progress.finished) return;
  const announced = new Set<string>();
  const stoppedAt = stoppedSince(team, session.member);
  for (const assignment of owedBy(team, session.member).filter((it) => it.answered)) {
    const isCutShort =
      stoppedAt !== null && assignment.openedAt <= stoppedAt && stoppedAt <= session.progress.repliedAt;
    if (isCutShort && (isWork(team, assignment) || assignment.job !== null))
      team.update("assignments", assignment.id, { ...unsaid, answered: false });
    else closeAssignment(team, assignment);
    const message = replyTo(team, assignment);
    if (!message) continue;
    const text = joined(assignment.said, assignment.lastSaid);
    const words = team.get("words", wordsIn(message) ?? "");
    const isQuiet = isRoutine(team, assignment, words, text);
    // Messages that were read together share one reply, which is passed on once.
    const isNews = words.place.kind === "chat" && text !== "" && !announced.has(text);
    const shown = words.place.kind === "chat" && !isNews;
    team.update("messages", message.id, { reply: { text, shown, isRoutine: isQuiet } });
    team.journal({ kind: "replied", member: session.member, message: message.id, text });
    if (!isNews) continue;
    announce(team, { kind: "reply", message: message.id }, { isQuiet });
    if (!isQuiet) announced.add(text);
  }
}

export function replyShown(team: Draft, id: string): void {
  const { reply } = team.get("messages", id);
  if (reply && !reply.shown) team.update("messages", id, { reply: { ...reply, shown: true } });
}

/** Not every kind of session writes down the end of a turn. Having gone quiet says the same. */
export function collectReplies(team: Draft): void {
  const answering = new Set(team.open("assignments").flatMap((it) => (it.answered ? it.member : [])));
  if (answering.size === 0) return;
  for (const session of team.open("sessions")) {
    if (!isMember(session) || !answering.has(session.member) || !session.progress.finished) continue;
    const isQuiet = (running(session)?.activity ?? "idle") === "idle";
    if (isQuiet && team.reached(Math.max(session.presence.since, session.progress.lastAt) + TRANSCRIPT_LAG)) {
      endTurn(team, session);
    }
  }
}
