// What each member owes.

import { OWNER } from "../charter/names.ts";
import type { Draft, Team } from "../core/draft.ts";
import type { Message } from "../core/records/mail.ts";
import type { MemberSession } from "../core/records/sessions.ts";
import type { Assignment } from "../core/records/work.ts";
import { clip } from "../core/text.ts";
import { wordsIn } from "../mail/messages.ts";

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
  job?: string | null;
  continues?: boolean;
  isOwed?: boolean;
};

export const unsaid = { said: "", lastSaid: "" };

export function openAssignment(
  team: Draft,
  session: MemberSession,
  { job = null, continues, isOwed = true, what, ...opening }: Opening,
): void {
  const { member } = session;
  const isFreshStart =
    isOwed && !continues && !session.hasUnreportedCommit && !owedBy(team, member).some((it) => it.isOwed);
  team.update("sessions", session.id, {
    job: job ?? owedBy(team, member).findLast((it) => it.job !== null)?.job ?? null,
    ...(isFreshStart && { assignedAt: opening.openedAt }),
  });
  // A job that is still open is handed to a replacement anyway, and one that is done must not look like an order to it.
  const isOrder = opening.from === OWNER && team.find("messages", opening.source)?.content.kind !== "job";
  const words = isOrder ? (wordsOf(team, opening.source) ?? opening.source) : null;
  const lineage = team.get("lineages", member);
  if (words)
    team.put("lineages", {
      ...lineage,
      // An answer is not what a member was started with.
      firstWords: lineage.firstWords ?? (continues ? null : words),
      words: [...lineage.words, words].slice(-WORDS_KEPT),
    });
  const id = `A${team.count("assignments")}`;
  const fresh = {
    ...unsaid,
    hasOutlet: false,
    isOwed,
    answered: !isOwed,
    remindedAt: null,
    hasStalled: false,
    closedAt: null,
  };
  team.put("assignments", { id, member, job, ...opening, what: clip(what, 100), ...fresh });
}

export function closeAssignment(team: Draft, { id }: Assignment): void {
  team.update("assignments", id, { closedAt: team.now, ...unsaid });
  team.markPageStale();
}

/** An owner who clears a chat is done with what they typed in it, and with whatever they had just interrupted. */
export function dropClearedWork(team: Draft, { member, progress }: MemberSession): void {
  const wasInterrupted = progress.inTurn || progress.halt?.reason === "interrupted";
  for (const it of owedBy(team, member)) {
    if (wasInterrupted || (it.from === OWNER && !replyTo(team, it))) closeAssignment(team, it);
  }
}

/** For the owner's words typed in the member's own chat, the reply is where it belongs already. A job ends in a report. */
export function replyTo(team: Team, { from, source }: Assignment): Message | undefined {
  const message = from === OWNER ? team.find("messages", source) : undefined;
  return message?.content.kind === "job" ? undefined : message;
}

/** The member has reported or handed on. */
export function noteOutlet(team: Draft, member: string): void {
  for (const it of owedBy(team, member)) if (replyTo(team, it)) team.update("assignments", it.id, { hasOutlet: true });
}
