// How setup ends: how to start the chief, and who is missing or unlinked.

import { CHARTER_FILE } from "../../../team/charter/charter.ts";
import type { Team } from "../../../team/core/draft.ts";
import { memberViews, problemsOf } from "../../../team/owner/status.ts";
import { running, sessionOf } from "../../../team/sessions/roster.ts";
import { catalogue, shellWord } from "../../render/catalogue.ts";
import { type Block, bullets, code, heading, paragraph } from "../../render/document.ts";
import { describeProblem } from "../problems.ts";

const phrases = catalogue(
  {
    ready: "The team is set up",
    files: (page: string) => `The charter is ${CHARTER_FILE} and the status page is ${page}.`,
    start: (name: string) =>
      `Start the chief of staff and say hello. In the desktop app, open a new chat and type /rename ${name}. In a terminal:`,
    talk: (name: string) => `The chief of staff is running: talk to ${name}.`,
    here: "This chat is now the chief of staff. Say what you want done.",
    absent: (name: string) => `${name} is not running. Start it with \`claude --name ${name}\`.`,
  },
  {
    ready: "團隊已成立",
    files: (page) => `章程在 ${CHARTER_FILE}，狀態頁在 ${page}。`,
    start: (name) => `請啟動幕僚長並打聲招呼。在桌面應用程式中，開新對話並輸入 /rename ${name}。在終端機中：`,
    talk: (name) => `幕僚長已在執行，請直接跟 ${name} 對話。`,
    here: "這個對話現在就是幕僚長。想做什麼請直接說。",
    absent: (name) => `${name} 沒有在執行。請用 \`claude --name ${name}\` 啟動。`,
  },
);

/** `chat` is the session in which it is shown. */
export function handOverBlocks(team: Team, chat?: string): Block[] {
  const { language, chief, chiefModel, pageFile } = team.charter.settings;
  const t = phrases[language];
  const absent = memberViews(team).flatMap(({ name, session }) => (running(session ?? undefined) ? [] : name));
  const launch = [paragraph(t.start(chief)), code(`claude --name ${chief} --model ${shellWord(chiefModel)}`)];
  return [
    heading(t.ready),
    paragraph(t.files(pageFile)),
    ...(absent.includes(chief) ? launch : [paragraph(sessionOf(team, chief)?.id === chat ? t.here : t.talk(chief))]),
    bullets([
      ...problemsOf(team).map((problem) => describeProblem(problem, language)),
      ...absent.filter((name) => name !== chief).map(t.absent),
    ]),
  ];
}
