import { SECOND } from "./charter.ts";
import type { Draft, Team } from "./draft.ts";
import { type Message, wordsIn } from "./mail.ts";
import { announce } from "./news.ts";
import { isMember, type MemberSession, running } from "./roster.ts";
import { TEXT_LIMIT } from "./text.ts";

/** Work that a member owes because it has read the owner's words. */
export type Assignment = {
  id: string;
  member: string;
  message: string;
  openedAt: number;
  /** All that the member has said since. It becomes the reply. */
  said: string;
  closedAt: number | null;
};

/** A session is listed as idle a moment before its last lines are on disk. */
const TRANSCRIPT_LAG = SECOND;

export function openAssignment(team: Draft, message: Message): void {
  const id = `A${team.count("assignments")}`;
  team.put("assignments", {
    id,
    member: message.to,
    message: message.id,
    openedAt: team.now,
    said: "",
    closedAt: null,
  });
}

export function closeAssignment(team: Draft, assignment: Assignment): void {
  team.update("assignments", assignment.id, { closedAt: team.now, said: "" });
}

const owedBy = (team: Team, member: string): Assignment[] =>
  team.open("assignments").filter((assignment) => assignment.member === member);

/** True from the moment that the owner's words are posted: a session acts on them before its transcript shows them. */
export const owesReply = (team: Team, member: string): boolean =>
  owedBy(team, member).length > 0 ||
  team.open("messages").some((message) => message.to === member && wordsIn(message) && message.attempts.length > 0);

export function hearReply(team: Draft, member: string, text: string): void {
  if (text.trim() === "") return;
  for (const { id, said } of owedBy(team, member)) {
    const all = said ? `${said}\n\n${text}` : text;
    team.update("assignments", id, { said: all.length > TEXT_LIMIT ? `…${all.slice(-TEXT_LIMIT)}` : all });
  }
}

/** A turn that ran to its end completes the reply, which goes back to where the owner asked. */
export function endTurn(team: Draft, session: MemberSession): void {
  if (session.progress.halt) return;
  const announced = new Set<string>();
  for (const assignment of owedBy(team, session.member)) {
    const { said, message: id } = assignment;
    if (said === "") continue;
    closeAssignment(team, assignment);
    const message = team.update("messages", id, { reply: { text: said, shown: false } });
    team.journal({ kind: "replied", member: session.member, message: id });
    if (team.get("words", wordsIn(message) ?? "").place.kind !== "chat") continue;
    // Messages that were read together share one reply, which is passed on once.
    if (announced.has(said)) replyShown(team, id);
    else announce(team, { kind: "reply", message: id });
    announced.add(said);
  }
}

export function replyShown(team: Draft, id: string): void {
  const { reply } = team.get("messages", id);
  if (reply && !reply.shown) team.update("messages", id, { reply: { ...reply, shown: true } });
}

/** Not every kind of session writes down the end of a turn. Having gone quiet says the same. */
export function collectReplies(team: Draft): void {
  const speaking = new Set(team.open("assignments").flatMap((it) => (it.said === "" ? [] : it.member)));
  if (speaking.size === 0) return;
  for (const session of team.open("sessions")) {
    if (!isMember(session) || !speaking.has(session.member) || session.progress.inTurn) continue;
    const isQuiet = (running(session)?.activity ?? "idle") === "idle";
    if (isQuiet && team.reached(Math.max(session.presence.since, session.progress.lastAt) + TRANSCRIPT_LAG)) {
      endTurn(team, session);
    }
  }
}
