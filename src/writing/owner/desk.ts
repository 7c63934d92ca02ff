import type { Team } from "../../team/core/draft.ts";
import type { Language } from "../../team/core/records/charter.ts";
import type { Answer } from "../../team/core/records/mail.ts";
import type { Question } from "../../team/core/records/questions.ts";
import { isBareAnswer, NO, narrow, recommendsNo, whole, YES } from "../../team/questions/answer-words.ts";
import { subjectOf } from "../../team/questions/questions.ts";
import { catalogue } from "../render/catalogue.ts";
import { wordingOf } from "./questions/questions.ts";

const phrases = catalogue(
  {
    verdicts: { yes: "yes", no: "no", always: "always", if_reviewed: "always if reviewed" },
    buttons: {
      decision: ["Yes, as recommended", "No"],
      task: ["Done", "No"],
      approval: ["Approve", "Decline"],
      once: "Approve once",
      recommended: "As recommended",
      notAsRecommended: "Not as recommended",
      callOff: "Call the restart off",
    },
    answeredInWindow: "It was answered in the session's own window, or the session has moved on.",
    withNote: (answer: string, note: string) => `${answer}, ${note}`,
    signIn: "This link signs one browser in to the desk, once, within ten minutes:",
    pair: "Scan this with the other device. It signs that one in, once, within ten minutes:",
    local: (url: string) => `The desk is at ${url} and works on this computer only.`,
    shared: (url: string) => `The desk is at ${url} for the devices that you pair with \`chief desk pair\`.`,
    proxy: (origin: string) => `Point your proxy at ${origin}.`,
    unencrypted:
      "This address is not encrypted. Anyone on the same network could read the desk, take over a signed-in device and approve commands as you. Use it only on a network that you trust, or inside a private one such as Tailscale.",
    off: "The desk is off.",
    noDevices: "No browser is signed in.",
    columns: ["Id", "Device", "Signed in", "Last seen"],
    signedOut: {
      title: "This browser is not signed in",
      how: "On the computer where your team runs, ask the chief of staff to open the desk, or type chief desk in a terminal. To add a phone, use chief desk pair.",
      spent: "That link has been used already, or is more than ten minutes old.",
    },
  },
  {
    verdicts: { yes: "是", no: "否", always: "一律同意", if_reviewed: "審查通過就一律同意" },
    buttons: {
      decision: ["是，照建議", "否"],
      task: ["完成了", "否"],
      approval: ["核准", "拒絕"],
      once: "核准一次",
      recommended: "照建議",
      notAsRecommended: "不照建議",
      callOff: "取消重啟",
    },
    answeredInWindow: "已在該工作階段自己的視窗回答，或它已經不再等待。",
    withNote: (answer, note) => `${answer}，${note}`,
    signIn: "這個連結可以讓一個瀏覽器登入工作台，只能用一次，十分鐘內有效：",
    pair: "請用另一台裝置掃描。它會讓那台裝置登入，只能用一次，十分鐘內有效：",
    local: (url) => `工作台在 ${url} ，只能在這台電腦開啟。`,
    shared: (url) => `工作台在 ${url} ，供你用 \`chief desk pair\` 配對的裝置使用。`,
    proxy: (origin) => `請把代理伺服器指向 ${origin} 。`,
    unencrypted:
      "這個位址沒有加密。同一個網路上的任何人都可能看到工作台、冒用已登入的裝置，並以你的身分核准指令。請只在你信任的網路，或 Tailscale 這類私人網路中使用。",
    off: "工作台已關閉。",
    noDevices: "沒有任何瀏覽器登入。",
    columns: ["Id", "裝置", "登入時間", "最後使用"],
    signedOut: {
      title: "這個瀏覽器還沒有登入",
      how: "請在執行團隊的電腦上請幕僚長開啟工作台，或於終端機輸入 chief desk。要加入手機，請用 chief desk pair。",
      spent: "那個連結已經用過，或已超過十分鐘。",
    },
  },
);

export const deskWords = (language: Language) => phrases[language];

/** The labels of a question's plain yes and no. One that is a listed choice as well is left to that choice, as in the chat. */
export function plainButtons(team: Team, question: Question): { yes: string | null; no: string | null } {
  const { buttons } = phrases[team.charter.settings.language];
  // It closes by itself when the new session is there, and saying so brings none.
  if (subjectOf(question, "restart")) return { yes: null, no: buttons.callOff };
  const { choices, recommended, call } = wordingOf(team, question);
  const { kind } = question.body;
  // Beside a recommendation such as "No, keep it", a plain yes or no would read as its opposite.
  const isTurned = kind === "decision" && recommendsNo(recommended);
  const [usual = "", no = ""] = isTurned ? [buttons.recommended, buttons.notAsRecommended] : buttons[kind];
  const yes = call ? buttons.once : usual;
  const isListed = (word: string) => choices.some((choice) => whole(`(?:${word})[.。]?`).test(narrow(choice).trim()));
  return { yes: isListed(YES) ? null : yes, no: isListed(NO) ? null : no };
}

/** Of a dialog about another tool than a shell, only the start of the arguments is kept. */
export const isCut = (question: Question): boolean => subjectOf(question, "dialog")?.text.endsWith("…") ?? false;

export type Picked =
  { verdict: "yes" | "no" | "always" | "if_reviewed" | "text"; choice: null } | { verdict: "choice"; choice: string };

/** A tap, spelt as the owner would have typed it in the chat. The note stays exactly as written. */
export function tappedText(number: number, { verdict, choice }: Picked, note: string, language: Language): string {
  const t = phrases[language];
  if (verdict === "text") return note;
  const answer = `${number} ${verdict === "choice" ? choice : t.verdicts[verdict]}`;
  return note.trim() === "" ? answer : t.withNote(answer, note);
}

/** What an answer says besides its verdict: the note of a tap, or all of what was typed. Null if there is no more to it. */
export function beyondVerdict(number: number, { verdict, choice }: Answer, text: string): string | null {
  if (verdict === "text") return text;
  const taps = Object.values(phrases).flatMap(({ verdicts, withNote }) => {
    const answer = `${number} ${verdict === "choice" ? choice : verdicts[verdict]}`;
    return { answer, lead: withNote(answer, "") };
  });
  if (taps.some(({ answer }) => answer === text) || (verdict === "yes" && isBareAnswer(text))) return null;
  return text.slice(taps.find(({ lead }) => text.startsWith(lead))?.lead.length);
}

const browsers = Object.entries({ Edge: /Edg/, Firefox: /Firefox|FxiOS/, Chrome: /Chrome|CriOS/, Safari: /Safari/ });
const systems = Object.entries({
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  Mac: /Macintosh/,
  Windows: /Windows/,
  Linux: /Linux/,
});

/** From a list of our own, so that a browser cannot choose what the journal says of it. */
export function deviceName(userAgent: string): string {
  const [browser = "Browser", system] = [browsers, systems].map(
    (names) => names.find(([, mark]) => mark.test(userAgent))?.[0],
  );
  return system ? `${browser} (${system})` : browser;
}
