import type { Draft } from "../core/draft.ts";
import { fold } from "../core/text.ts";
import { digestRead } from "../owner/digest.ts";
import type { MemberSession } from "../sessions/roster.ts";
import { openAssignment } from "../work/assignments.ts";
import { assign } from "../work/handoffs.ts";
import { endChatter } from "./chatter.ts";
import { carried, postEnded } from "./delivery.ts";
import { type Message, wordsIn } from "./messages.ts";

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

/** A message is read once it is in the transcript and the model has really answered after it. */
export function modelReplied(team: Draft, session: MemberSession, at: number): void {
  for (const message of team.open("messages")) {
    if (message.arrivedIn !== session.id) continue;
    team.update("messages", message.id, { end: "read" });
    team.journal({ kind: "message_read", member: message.to, message: message.id });
    openFor(team, session, message);
    if (message.content.kind === "digest") digestRead(team, message, message.content.news, at);
  }
}

function openFor(team: Draft, session: MemberSession, message: Message): void {
  const { id: source, from, content } = message;
  const openedAt = message.attempts[0]?.at ?? message.at;
  if ("words" in content) {
    const what = team.get("words", content.words).text;
    openAssignment(team, session, { from, source, what, openedAt, continues: content.kind === "answer" });
    endChatter(team, session.member);
  } else if (content.kind === "handoff") {
    assign(team, session, team.get("handoffs", content.handoff), openedAt);
  } else if (content.kind === "from_chief" || content.kind === "fact") {
    openAssignment(team, session, { from, source, what: content.text, openedAt, isOwed: false });
  } else if (content.kind === "brief") {
    openAssignment(team, session, { from, source, what: "", openedAt, isOwed: false });
  } else if (content.kind === "proof_failed") {
    const { summary, unit } = team.get("reports", content.report);
    openAssignment(team, session, { from, source, what: summary, unit, openedAt, continues: true });
  }
}
