import { SERVICE } from "../../team/charter/names.ts";
import type { Team } from "../../team/core/draft.ts";
import type { Language } from "../../team/core/records/charter.ts";
import type { News } from "../../team/core/records/mail.ts";
import type { Phone } from "../../team/core/records/owner.ts";
import type { Question } from "../../team/core/records/questions.ts";
import { byteLength, clip } from "../../team/core/text.ts";
import { triggerOf } from "../../team/owner/alerts.ts";
import { isPhoneTest } from "../../team/owner/phone.ts";
import { isRisky } from "../../team/questions/questions.ts";
import { catalogue } from "../render/catalogue.ts";
import { withoutControls } from "../render/safe-text.ts";
import { maskSecrets } from "../render/secrets.ts";
import { alertText, outageText } from "./alerts.ts";
import { isCut, plainButtons } from "./desk.ts";
import { wordingOf } from "./questions/questions.ts";
import { questionDetails } from "./questions/round.ts";

const phrases = catalogue(
  {
    title: (project: string, number: number, from: string) =>
      `${project}: question ${number}${from === SERVICE ? "" : ` from ${from}`}`,
    seeDesk: "Open the desk or the chief's chat to read it.",
    cut: "…\nThis is not all of it. Read it whole and answer on the desk or in the chat.",
    answerElsewhere: "Answer on the desk or in the chat.",
    late: (number: number) => `Your tap on question ${number} was not taken: it is closed, or cannot be answered here.`,
    yes: "Yes",
    off: "Notifications to the phone are off. `chief phone on` sets them up.",
    on: (server: string) => `Notifications go to your phone through ${server}.`,
    subscribe: "Install the ntfy app and subscribe to this topic, or scan the code to open it in a browser:",
    leaves:
      "What leaves this computer: the project's and members' names, each question with its recommendation, commands that wait for approval, summaries of finished work, incidents, and the desk's address if it is shared. What looks like a secret is masked. The server can read all of it, and whoever knows the topic can read it and press its buttons. With titles only, just the names and a question's number leave, and there are no buttons.",
    titlesOnly: "Only titles are sent.",
    approvals: (isOn: boolean) => `Approvals ${isOn ? "can" : "cannot"} be answered from the phone.`,
    tested: (number: number) => `Question ${number} is a test. Answer it on the phone.`,
  },
  {
    title: (project, number, from) => `${project}：第 ${number} 題${from === SERVICE ? "" : `（${from}）`}`,
    seeDesk: "請開啟工作台或幕僚長的對話查看內容。",
    cut: "……\n這不是全文。請到工作台或對話中閱讀全文後再回答。",
    answerElsewhere: "請到工作台或對話中回答。",
    late: (number) => `你對第 ${number} 題的點選沒有被採用：它已經結束，或不能在這裡回答。`,
    yes: "是",
    off: "手機通知沒有開啟。`chief phone on` 可以設定。",
    on: (server) => `通知會經由 ${server} 送到你的手機。`,
    subscribe: "請安裝 ntfy 應用程式並訂閱這個主題，或掃描條碼在瀏覽器中開啟：",
    leaves:
      "會離開這台電腦的內容：專案與成員的名稱、每個問題與建議、等待核准的指令、完成工作的摘要、異常狀況，以及已開放的工作台網址。看起來像機密的內容會被遮蔽。伺服器看得到這一切，知道主題名稱的人也能閱讀並按下按鈕。若選擇只送標題，就只有名稱與問題編號會送出，也不會有按鈕。",
    titlesOnly: "只會送出標題。",
    approvals: (isOn) => `核准事項${isOn ? "可以" : "不能"}在手機上回答。`,
    tested: (number) => `第 ${number} 題是測試，請在手機上回答。`,
  },
);

export const phoneWords = (language: Language) => phrases[language];

/** A listed choice goes by its position. */
export type Button = { label: string; pick: "yes" | "no" | number };

export type PushText = { title: string; body: string; isUrgent: boolean; buttons: readonly Button[] };

/** ntfy takes 4,095 bytes of text, 8 KB of JSON and three buttons. */
const ROOM = 3000;
const MOST_BUTTONS = 3;
/** A phone cuts a longer label, and two choices could then look alike. */
const LONGEST_LABEL = 24;

const sizeOf = (text: string) => byteLength(JSON.stringify(text));

function buttonsFor(team: Team, question: Question): Button[] {
  const t = phrases[team.charter.settings.language];
  if (isPhoneTest(question)) return [{ label: t.yes, pick: "yes" }];
  const { choices } = wordingOf(team, question);
  const isFit = (choice: string) => clip(maskSecrets(withoutControls(choice)), LONGEST_LABEL) === choice;
  if (choices.length > 1 && choices.length <= MOST_BUTTONS && choices.every(isFit))
    return choices.map((label, pick) => ({ label, pick }));
  const labels = plainButtons(team, question);
  // With a yes or a no among choices that do not fit, half a pair would mislead.
  return labels.yes && labels.no
    ? [
        { label: labels.yes, pick: "yes" },
        { label: labels.no, pick: "no" },
      ]
    : [];
}

/** Nobody should answer what they cannot read, so a question that is cut or withheld has no buttons, nor has an approval that is masked. */
export function questionPush(
  team: Team,
  project: string,
  question: Question,
  { titlesOnly, approvals }: Pick<Phone, "titlesOnly" | "approvals">,
): PushText {
  const t = phrases[team.charter.settings.language];
  const head = { title: t.title(project, question.number, question.from), isUrgent: isRisky(question) };
  if (titlesOnly && !isPhoneTest(question)) return { ...head, body: t.seeDesk, buttons: [] };
  const whole = withoutControls([wordingOf(team, question).text, "", ...questionDetails(team, question)].join("\n"));
  const body = maskSecrets(whole);
  if (sizeOf(body) > ROOM)
    return { ...head, body: [...body.slice(0, 2 * ROOM)].slice(0, ROOM / 5).join("") + t.cut, buttons: [] };
  if (question.body.kind === "approval" && (!approvals || body !== whole || isCut(question)))
    return { ...head, body: `${body}\n\n${t.answerElsewhere}`, buttons: [] };
  return { ...head, body, buttons: buttonsFor(team, question) };
}

export function newsPush(team: Team, project: string, all: readonly News[], titlesOnly: boolean): PushText {
  const causes = all.map((about) => ({ about, trigger: triggerOf(team, about) ?? "notifyFinished" }));
  const { title, body } = alertText(team, project, causes);
  const { seeDesk } = phrases[team.charter.settings.language];
  return { title, body: titlesOnly ? seeDesk : body, isUrgent: false, buttons: [] };
}

export function latePush(team: Team, project: string, number: number): PushText {
  const t = phrases[team.charter.settings.language];
  return { title: t.title(project, number, SERVICE), body: t.late(number), isUrgent: false, buttons: [] };
}

/** Its cause names a path, so that stays on the computer. */
export function outagePush(project: string, language: Language, titlesOnly: boolean): PushText {
  const { title, body } = outageText(project, language);
  const { seeDesk } = phrases[language];
  return { title, body: titlesOnly ? seeDesk : body, isUrgent: true, buttons: [] };
}
