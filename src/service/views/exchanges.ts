// The owner's words on their way to a member.

import { basename } from "node:path";
import type { Exchange } from "../../api/desk-views.ts";
import type { Team } from "../../team/core/draft.ts";
import type { Message, Words } from "../../team/core/records/mail.ts";
import { standingOf } from "../../team/mail/delivery.ts";
import { wasAskedInChat, wordsIn } from "../../team/mail/messages.ts";
import { pasteBlocks, whyUnread } from "../../writing/owner/delivery.ts";
import { withoutControls } from "../../writing/render/safe-text.ts";

/** As in the chat, nothing that a session wrote may turn the text around it. */
export const shown = <Text extends string | null>(text: Text): Text =>
  (text === null ? text : withoutControls(text)) as Text;

/** A page is told a picture's name, never where it lies. */
export const imageNames = ({ images }: Words): string[] => images.map((path) => basename(path));

/** A reply to what was asked in a chat is owed to that chat. */
export const isUnseenOnDesk = (team: Team, message: Message): boolean =>
  message.reply?.shown === false && !wasAskedInChat(team, message);

export function exchangeView(team: Team, message: Message): Exchange {
  const { id, to, at, reply } = message;
  return {
    id,
    to,
    at,
    text: team.get("words", wordsIn(message) ?? "").text,
    state: standingOf(team, message).state,
    why: whyUnread(team, message),
    paste: pasteBlocks(team, message).find((block) => block.kind === "fold")?.text ?? null,
    reply: shown(reply?.text ?? null),
    isUnseen: isUnseenOnDesk(team, message),
  };
}
