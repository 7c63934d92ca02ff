// When a message counts as arrived, and when as read.
import type { Draft } from "../core/draft.ts";
import type { Message } from "../core/records/mail.ts";
import type { MemberSession } from "../core/records/sessions.ts";
import { fold } from "../core/text.ts";
import { wordsIn } from "./messages.ts";
import { carried, postEnded } from "./posts.ts";

export function postArrived(team: Draft, session: MemberSession, post: number, along: readonly string[]): void {
  const messages = carried(
    team,
    (it) =>
      it.session === session.id && (it.post === post || (it.fingerprint !== null && along.includes(it.fingerprint))),
  );
  for (const each of new Set(messages.map(({ attempt }) => attempt.post)))
    postEnded(team, { post: each, stage: "posted" });
  for (const { message } of messages) team.update("messages", message.id, { arrivedIn: session.id });
}

/** The owner delivered by hand the text that we gave them to paste, which names its message. */
export function ownerPasted(team: Draft, session: MemberSession, text: string): void {
  for (const message of team.open("messages")) {
    if (message.to !== session.member || !text.includes(`[${message.id} `)) continue;
    const words = wordsIn(message);
    if (words === null || fold(text).includes(fold(team.get("words", words).text))) {
      team.update("messages", message.id, { arrivedIn: session.id });
    }
  }
}

/** A message is read once it is in the transcript and the model has really answered after it. Returns those that now are. */
export function modelReplied(team: Draft, session: MemberSession): Message[] {
  const read = team.open("messages").filter((message) => message.arrivedIn === session.id);
  for (const { id, to } of read) {
    team.update("messages", id, { end: "read" });
    team.journal({ kind: "message_read", member: to, message: id });
  }
  return read;
}
