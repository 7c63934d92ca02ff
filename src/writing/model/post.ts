import type { Team } from "../../team/core/draft.ts";
import type { Message } from "../../team/core/records/mail.ts";
import type { Carried } from "../../team/mail/posts.ts";
import type { WrittenDigest } from "../../team/owner/digest.ts";
import { CHAT_ROOM } from "../render/room.ts";
import { digestOf } from "./digest.ts";
import { messageText } from "./message.ts";

/** The whole text of any message. */
export function fullText(team: Team, message: Message): string {
  const { id, content } = message;
  return content.kind === "digest" ? digestOf(team, id, content.news).text : messageText(team, { ...message, content });
}

/** Messages that travel together. One that would take the post past `room` characters is named, for `read`, and not cut. */
export function postOf(
  team: Team,
  carried: readonly Carried[],
  room: number,
): { text: string; digests: WrittenDigest[] } {
  let left = room;
  const digests: WrittenDigest[] = [];
  const write = ({ content, ...message }: Message): string => {
    if (content.kind !== "digest") return messageText(team, { ...message, content }, { mayReferBack: true });
    const { text, given } = digestOf(team, message.id, content.news, Math.min(CHAT_ROOM, left / 2));
    digests.push({ message: message.id, given });
    return text;
  };
  const isBrief = ({ message }: Carried) => Number(message.content.kind === "brief");
  // A replacement reads its brief before the mail that has waited for it.
  const parts = carried
    .toSorted((a, b) => isBrief(b) - isBrief(a))
    .map(({ message, attempt }) => {
      const { id } = message;
      // An inbox drops a post that repeats an earlier one exactly.
      const again = message.attempts.length > 1 ? `\n[Delivery attempt ${message.attempts.length}]` : "";
      if (attempt.nudge)
        return `[${id} reminder]\nMessage ${id} above has had no reply. Take it up now; \`read\` has its text.${again}`;
      const text = write(message) + again;
      const size = JSON.stringify(text).length;
      if (size > left) return `[${id} is too long to deliver here]\nCall \`read\` with the id ${id} now.${again}`;
      left -= size;
      return text;
    });
  return { text: parts.join("\n\n"), digests };
}
