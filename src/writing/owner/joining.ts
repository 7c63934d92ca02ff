// Why the join command did not make a chat a member.
import { memberNames } from "../../team/charter/charter.ts";
import type { Team } from "../../team/core/draft.ts";
import type { Language } from "../../team/core/records/charter.ts";
import { clip } from "../../team/core/text.ts";
import { JOIN_COMMAND, type Unjoined } from "../../team/sessions/joining.ts";
import { catalogue, inSentences, list } from "../render/catalogue.ts";
import { tidy } from "../render/safe-text.ts";

const LONGEST_NAME = 60;

const phrases = catalogue(
  {
    noTeam: "This project has no team yet. Type /chief:setup to make one.",
    unknown: (name: string, members: string) =>
      `No member is called "${name}". Type ${JOIN_COMMAND} with one of: ${members}. For a new member, ask the chief of staff to add it first.`,
    isMember: (member: string) => `This chat is ${member} already. Each member needs a chat of its own.`,
    inChat: (member: string, chat: string) =>
      `${member} is running in another chat, "${chat}", so this one has not joined.`,
    inBackground: (member: string) => `${member} is at work in the background, so this chat has not joined.`,
    takeOver: (chat: string) =>
      `To give it that place all the same, tell the chief of staff or use Settings on the desk. There it is called "${chat}".`,
  },
  {
    noTeam: "這個專案還沒有團隊。請輸入 /chief:setup 來成立。",
    unknown: (name, members) =>
      `沒有叫「${name}」的成員。請在 ${JOIN_COMMAND} 後面加上其中一個名稱：${members}。如果是新成員，請先請幕僚長加入它。`,
    isMember: (member) => `這個對話已經是 ${member}。每位成員都需要自己的對話。`,
    inChat: (member, chat) => `${member} 正在另一個對話「${chat}」中執行，所以這個對話沒有加入。`,
    inBackground: (member) => `${member} 正在背景工作，所以這個對話沒有加入。`,
    takeOver: (chat) => `如果仍要由這個對話接手，請告訴幕僚長，或在工作台的「設定」指定。它的名稱是「${chat}」。`,
  },
);

export function whyNotJoined(team: Team, chat: string, unjoined: Unjoined, language: Language): string {
  const t = phrases[language];
  switch (unjoined.why) {
    case "no_team":
      return t.noTeam;
    case "unknown":
      return t.unknown(clip(tidy(unjoined.name), LONGEST_NAME), list(language, memberNames(team.charter)));
    case "is_member":
      return t.isMember(unjoined.member);
    case "taken": {
      const { member, holder } = unjoined;
      const where = holder.kind === "background" ? t.inBackground(member) : t.inChat(member, tidy(holder.name));
      return inSentences(language, where, t.takeOver(tidy(chat)));
    }
  }
}
