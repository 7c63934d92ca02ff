// What each member owes, and the reply that closes it.
import { OWNER } from "../charter/names.ts";
import type { Draft, Team } from "../core/draft.ts";
import type { MemberSession } from "../core/records/sessions.ts";
import type { Assignment } from "../core/records/work.ts";
import { clip, TEXT_LIMIT } from "../core/text.ts";
import { SECOND } from "../core/time.ts";
import { wordsIn } from "../mail/messages.ts";
import { announce } from "../mail/news.ts";
import { frozenSince } from "../sessions/holds.ts";
import { isMember, running } from "../sessions/roster.ts";

/** A session is listed as idle a moment before its last lines are on disk. */
const TRANSCRIPT_LAG = SECOND;

/** For a replacement that has to be briefed from facts. */
const WORDS_KEPT = 20;

function wordsOf(team: Team, message: string): string | null {
  const found = team.find("messages", message);
  return found ? wordsIn(found) : null;
}

export const owedBy = (team: Team, member: string): Assignment[] =>
  team.open("assignments").filter((assignment) => assignment.member === member);

/** `continues`: it follows from the work before, as an answer or a failed proof does, and is no fresh start. */
type Opening = Pick<Assignment, "from" | "source" | "what" | "openedAt"> & {
  continues?: boolean;
  isOwed?: boolean;
};

export function openAssignment(
  team: Draft,
  session: MemberSession,
  { continues, isOwed = true, what, ...opening }: Opening,
): void {
  const { member } = session;
  const isFreshStart =
    isOwed && !continues && !session.hasUnreportedCommit && !owedBy(team, member).some((it) => it.isOwed);
  if (isFreshStart) team.update("sessions", session.id, { assignedAt: opening.openedAt });
  const words = opening.from === OWNER ? (wordsOf(team, opening.source) ?? opening.source) : null;
  const lineage = team.get("lineages", member);
  if (words)
    team.put("lineages", {
      ...lineage,
      firstWords: lineage.firstWords ?? words,
      words: [...lineage.words, words].slice(-WORDS_KEPT),
    });
  const id = `A${team.count("assignments")}`;
  const fresh = { said: "", isOwed, answered: !isOwed, remindedAt: null, hasStalled: false, closedAt: null };
  team.put("assignments", { id, member, ...opening, what: clip(what, 100), ...fresh });
}

export function closeAssignment(team: Draft, { id }: Assignment): void {
  team.update("assignments", id, { closedAt: team.now, said: "" });
  team.markPageStale();
}

/** An owner who clears a chat is done with what they typed in it, and with whatever they had just interrupted. */
export function dropClearedWork(team: Draft, { member, progress }: MemberSession): void {
  const wasInterrupted = progress.inTurn || progress.halt?.reason === "interrupted";
  for (const it of owedBy(team, member)) {
    if (wasInterrupted || (it.from === OWNER && !replyTo(team, it))) closeAssignment(team, it);
  }
}

/** For the owner's words typed in the member's own chat, the reply is where it belongs already. */
const replyTo = (team: Team, { from, source }: Assignment) =>
  from === OWNER ? team.find("messages", source) : undefined;

/** True from the moment that the owner's words are posted: a session acts on them before its transcript shows them. */
export const owesReply = (team: Team, member: string): boolean =>
  owedBy(team, member).some((assignment) => replyTo(team, assignment)) ||
  team.open("messages").some((message) => message.to === member && wordsIn(message) && message.attempts.length > 0);

export function hearReply(team: Draft, member: string, text: string): void {
  if (text.trim() === "") return;
  for (const assignment of owedBy(team, member).filter((it) => it.from === OWNER)) {
    const all = replyTo(team, assignment) ? [assignment.said, text].filter(Boolean).join("\n\n") : "";
    const said = all.length > TEXT_LIMIT ? `…${all.slice(-TEXT_LIMIT)}` : all;
    team.update("assignments", assignment.id, { said, answered: true });
  }
}

/**
 * A turn that ran to its end closes what it answered, except work that a freeze cut short. A reply to the owner goes
 * back to where they asked.
 */
export function endTurn(team: Draft, session: MemberSession): void {
  if (!session.progress.finished) return;
  const announced = new Set<string>();
  const frozenAt = frozenSince(team, session.member);
  for (const assignment of owedBy(team, session.member).filter((it) => it.answered)) {
    const isCutShort = frozenAt !== null && assignment.openedAt <= frozenAt && frozenAt <= session.progress.repliedAt;
    if (isCutShort && assignment.isOwed) team.update("assignments", assignment.id, { said: "", answered: false });
    else closeAssignment(team, assignment);
    const message = replyTo(team, assignment);
    if (!message) continue;
    const { said } = assignment;
    const inChat = team.get("words", wordsIn(message) ?? "").place.kind === "chat";
    // Messages that were read together share one reply, which is passed on once.
    team.update("messages", message.id, { reply: { text: said, shown: inChat && announced.has(said) } });
    team.journal({ kind: "replied", member: session.member, message: message.id });
    if (!inChat || announced.has(said)) continue;
    announce(team, { kind: "reply", message: message.id });
    announced.add(said);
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
