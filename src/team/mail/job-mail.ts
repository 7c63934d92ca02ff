// Which job a message is about, and so which job a session is at.

import type { Team } from "../core/draft.ts";
import type { Job } from "../core/records/jobs.ts";
import type { Message } from "../core/records/mail.ts";
import type { Session } from "../core/records/sessions.ts";

export function jobOfMessage(team: Team, { content }: Message): string | null {
  switch (content.kind) {
    case "job":
      return content.job;
    case "handoff":
      return team.get("handoffs", content.handoff).job;
    case "proof_failed":
      return team.get("reports", content.report).job;
    case "answer":
    case "assumed":
    case "fact":
    case "lapsed":
      return team.get("questions", String(content.number)).job;
    default:
      return null;
  }
}

/** A session acts on its mail a moment before its transcript shows that it has read it. */
export function jobAt(team: Team, session: Session | undefined): string | null {
  const isWithIt = ({ attempts }: Message) =>
    attempts.at(-1)?.session === session?.id && attempts.at(-1)?.stage !== "due";
  const unread = session ? team.open("messages").filter(isWithIt) : [];
  const isAtWork = session?.progress.inTurn && unread.every(({ arrivedIn }) => arrivedIn === null);
  return (isAtWork ? null : unread.map((it) => jobOfMessage(team, it)).findLast(Boolean)) ?? session?.job ?? null;
}

/** The jobs that have been taken from a member, who has yet to read of it and may still be at them. */
export const unreadRecalls = (team: Team, member: string): string[] =>
  team.open("messages").flatMap(({ to, content }) => (to === member && content.kind === "recalled" ? content.job : []));

/** Its member may have read it. */
export const hasGoneOut = (team: Team, { id, takenAt }: Job): boolean =>
  takenAt !== null || team.open("messages").some((it) => jobOfMessage(team, it) === id && it.attempts.length > 0);
