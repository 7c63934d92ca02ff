// How setup ends: with the offer to start whoever is missing, and with who is unlinked.

import { CHARTER_FILE, memberNames } from "../../../team/charter/charter.ts";
import type { Team } from "../../../team/core/draft.ts";
import { problemsOf } from "../../../team/owner/status.ts";
import { running, sessionOf } from "../../../team/sessions/roster.ts";
import { catalogue, inSentences, list, shellWord } from "../../render/catalogue.ts";
import { type Block, bullets, code, heading, paragraph } from "../../render/document.ts";
import { describeProblem } from "../problems.ts";
import { howToAttach } from "../starting.ts";

const phrases = catalogue(
  {
    ready: "The team is set up",
    files: (page: string) => `The charter is ${CHARTER_FILE} and the status page is ${page}.`,
    byHand:
      "To have the chief of staff in a window of your own instead, type /chief:join in a chat in this project, or run:",
    talk: (name: string) => `The chief of staff is running: talk to ${name}.`,
    here: "This chat is now the chief of staff. Say what you want done.",
    absent: (names: string) => `Not running yet: ${names}.`,
    byCommand:
      "`chief start` starts them in the background, with nothing to paste. `--worktrees` gives each worker its own checkout.",
    inApp: (name: string) =>
      `Say "start the team", and they are started in the background. To watch one in the app instead, open a new chat and type /chief:join ${name}.`,
    inChat:
      'Say "start the team", and they are started in the background, with nothing to paste. `chief start --worktrees` gives each worker its own checkout.',
  },
  {
    ready: "團隊已成立",
    files: (page) => `章程在 ${CHARTER_FILE}，狀態頁在 ${page}。`,
    byHand: "如果想在自己的視窗執行幕僚長，請在這個專案的對話中輸入 /chief:join，或執行：",
    talk: (name) => `幕僚長已在執行，請直接跟 ${name} 對話。`,
    here: "這個對話現在就是幕僚長。想做什麼請直接說。",
    absent: (names) => `尚未執行：${names}。`,
    byCommand: "`chief start` 會在背景啟動它們，不必貼上任何東西。加上 `--worktrees` 可以讓每位成員有自己的工作目錄。",
    inApp: (name) =>
      `說一聲「啟動團隊」，就會在背景啟動它們。如果想在應用程式中看著某位成員，請開新對話並輸入 /chief:join ${name}。`,
    inChat:
      "說一聲「啟動團隊」，就會在背景啟動它們，不必貼上任何東西。`chief start --worktrees` 可以讓每位成員有自己的工作目錄。",
  },
);

export const absentMembers = (team: Team): string[] =>
  memberNames(team.charter).filter((name) => !running(sessionOf(team, name)));

/** How to reach the chief, and how to start whoever is not running. */
function nextBlocks(team: Team, chat: string | undefined): Block[] {
  const { language, chief, chiefModel } = team.charter.settings;
  const t = phrases[language];
  const absent = absentMembers(team);
  const isChiefsChat = chat !== undefined && sessionOf(team, chief)?.id === chat;
  // A worker's chat cannot act for the owner.
  const canStartHere = isChiefsChat || (chat !== undefined && team.get("sessions", chat).member === null);
  const inChat = isChiefsChat && sessionOf(team, chief)?.appChat ? t.inApp(absent[0] ?? "") : t.inChat;
  const offer = paragraph(inSentences(language, t.absent(list(language, absent)), canStartHere ? inChat : t.byCommand));
  if (absent.includes(chief))
    return [offer, paragraph(t.byHand), code(`claude --name ${chief} --model ${shellWord(chiefModel)}`)];
  const reach = paragraph(isChiefsChat ? t.here : (howToAttach(team, chief) ?? t.talk(chief)));
  return absent.length > 0 ? [reach, offer] : [reach];
}

/** `chat` is the session in which it is shown. With `startsNext` the team is about to be started, so nothing is offered. */
export function handOverBlocks(team: Team, { chat, startsNext }: { chat?: string; startsNext?: boolean }): Block[] {
  const { language, pageFile } = team.charter.settings;
  const t = phrases[language];
  return [
    heading(t.ready),
    paragraph(t.files(pageFile)),
    ...(startsNext ? [] : nextBlocks(team, chat)),
    bullets(problemsOf(team).map((problem) => describeProblem(problem, language))),
  ];
}
