// Queues mail: the owner's words by id, the chief's own, and the service's.

import { memberNamed } from "../charter/charter.ts";
import { OWNER } from "../charter/names.ts";
import type { Draft, Team } from "../core/draft.ts";
import type { Content, Message, Place, Words } from "../core/records/mail.ts";
import { refuse } from "../core/refusal.ts";
import { checkText, optionalText } from "../core/text.ts";
import type { Typed } from "../core/typed.ts";
import { chiefIn } from "../sessions/roster.ts";
import { partOf } from "./parts.ts";
import type { Citing } from "./words.ts";
import { citedWords, keepWords } from "./words.ts";

export const wordsIn = ({ content }: Message): string | null => ("words" in content ? content.words : null);

/** Its reply is then the chief's to bring back. */
export const wasAskedInChat = (team: Team, message: Message): boolean =>
  team.get("words", wordsIn(message) ?? "").place.kind === "chat";

export function queueMessage(team: Draft, from: string, to: string, content: Content): Message {
  const id = `M${team.count("messages")}`;
  team.journal({ kind: "message_queued", member: to, message: id, from });
  if (from === OWNER && content.kind !== "job") team.keepLately("exchanges", id);
  return team.put("messages", {
    id,
    from,
    to,
    content,
    at: team.now,
    attempts: [],
    arrivedIn: null,
    stuck: false,
    triesFrom: 0,
    end: null,
    reply: null,
  });
}

export function dropMessage(team: Draft, message: Message): void {
  team.update("messages", message.id, { end: "dropped" });
  team.journal({ kind: "message_dropped", member: message.to, message: message.id });
}

/** `repeat`: the member had been sent these words before, and this is that message. */
export type Mailed = { message: string; repeat: boolean };

export function tell(team: Draft, input: { to: string; typed: Typed; place?: Place }): Mailed {
  const to = memberNamed(team.charter, input.to);
  const { text, images } = input.typed;
  if (images.length === 0 || text.trim() !== "") checkText("text", text);
  return carry(team, keepWords(team, input.typed, input.place ?? { kind: "command" }, team.now), to, null);
}

export function relay(team: Draft, input: Citing & { to: string; note?: string | undefined }): Mailed {
  const chief = chiefIn(team, input.session);
  const to = otherMember(team, input.to);
  const words = partOf(team, citedWords(team, chief, input.words), input.excerpt);
  if (words.images.length === 0) checkText("words", words.text);
  const earlier = words.relays
    .map((id) => team.get("messages", id))
    .find((it) => it.to === to && it.end !== "dropped" && it.content.kind !== "job");
  return earlier ? { message: earlier.id, repeat: true } : carry(team, words, to, optionalText("note", input.note));
}

export function send(team: Draft, input: { session: string; to: string; text: string }): Mailed {
  const chief = chiefIn(team, input.session);
  const to = otherMember(team, input.to);
  const text = checkText("text", input.text);
  const earlier = team
    .open("messages")
    .find((it) => it.to === to && it.content.kind === "from_chief" && it.content.text === text);
  if (earlier) return { message: earlier.id, repeat: true };
  return { message: queueMessage(team, chief.member, to, { kind: "from_chief", text }).id, repeat: false };
}

function otherMember(team: Draft, name: string): string {
  const member = memberNamed(team.charter, name);
  return member === team.charter.settings.chief ? refuse({ code: "to_self" }) : member;
}

function carry(team: Draft, words: Words, to: string, note: string | null): Mailed {
  return { message: queueWords(team, to, { kind: "words", words: words.id, note }).id, repeat: false };
}

/** Queues a message that holds the owner's words, and notes on the words where they went. */
export function queueWords(team: Draft, to: string, content: Extract<Content, { words: string }>): Message {
  const message = queueMessage(team, OWNER, to, content);
  noteRelay(team, content.words, message);
  return message;
}

export function noteRelay(team: Draft, words: string, { id }: Message): void {
  team.update("words", words, { relays: [...team.get("words", words).relays, id] });
}

/**
 * The owner's and the chief's mail, and what follows from their restart, goes at their word. The rest wakes a member on
 * ours, as does a job, for which we choose the moment.
 */
export const isAutomatic = (team: Team, { from, content }: Message): boolean =>
  content.kind === "job" ||
  (from !== OWNER &&
    from !== team.charter.settings.chief &&
    !["worker_line", "hand_over", "brief"].includes(content.kind));
