import { SERVICE } from "../../team/charter/names.ts";
import type { Team } from "../../team/core/draft.ts";
import type { Language } from "../../team/core/records/charter.ts";
import type { News } from "../../team/core/records/mail.ts";
import type { Phone, PhoneKind } from "../../team/core/records/owner.ts";
import type { Question } from "../../team/core/records/questions.ts";
import { byteLength, clip } from "../../team/core/text.ts";
import { triggerOf } from "../../team/owner/alerts.ts";
import { isPhoneTest, USUAL_PHONE_SERVER, waitingOnPhone } from "../../team/owner/phone.ts";
import { phoneTraits } from "../../team/owner/phone-traits.ts";
import { isRisky } from "../../team/questions/questions.ts";
import { catalogue, inSentences, list } from "../render/catalogue.ts";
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
    taken: (answer: string) => `Your answer was taken: ${answer}`,
    takenUnquoted: "Your answer was taken.",
    yesOn: { iphone: "Yes, on iPhone", android: "Yes, on Android" },
    listTitle: (project: string) => `${project}: what is waiting`,
    waiting: (numbers: readonly number[]) =>
      `Waiting for you: ${numbers.length > 1 ? "questions" : "question"} ${list("en", numbers)}.`,
    answerInApp: "Open ntfy to read, and tap a button under a question to answer it.",
    notOnAndroid: "Android does not need this note: choose your phone under Settings on the desk.",
    nothingWaits: "No question here is waiting for you.",
    showList: "Show what is waiting",
    leftTitle: (project: string) => `${project}: this topic is no longer used`,
    left: "The buttons here no longer work.",
    iphone:
      "On an iPhone, tap the notification, then a button under the question in the ntfy app. A receipt follows once your answer counts. Answered questions stay in the list.",
    upstream:
      "For an iPhone, your own server needs `base-url` and `upstream-base-url` set, or a notification can take hours.",
    remoteControl:
      "To talk to the chief of staff from a phone, use Remote Control: type `/remote-control` in its chat, then open that chat under Code in the Claude app.",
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
    taken: (answer) => `已採用你的回答：${answer}`,
    takenUnquoted: "已採用你的回答。",
    yesOn: { iphone: "是，用 iPhone", android: "是，用 Android" },
    listTitle: (project) => `${project}：待回答的問題`,
    waiting: (numbers) => `等你回答：第 ${list("zh-TW", numbers)} 題。`,
    answerInApp: "請打開 ntfy，點問題下方的按鈕回答。",
    notOnAndroid: "Android 不需要這則提示：請到工作台的設定選擇你的手機。",
    nothingWaits: "這裡沒有等你回答的問題。",
    showList: "查看待回答的問題",
    leftTitle: (project) => `${project}：這個主題已不再使用`,
    left: "這裡的按鈕都已失效。",
    iphone:
      "在 iPhone 上，請先點通知，再到 ntfy 應用程式裡點問題下方的按鈕。回答被採用後會收到回條。已回答的問題仍會留在清單裡。",
    upstream: "要送到 iPhone，你自己的伺服器必須設定 `base-url` 與 `upstream-base-url`，否則通知可能晚好幾個小時。",
    remoteControl:
      "想用手機跟幕僚長對話，請用 Remote Control：在它的對話中輸入 `/remote-control`，再到 Claude 應用程式的 Code 開啟那個對話。",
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

/** What the owner should know if their phone is an iPhone, or may be one. */
export function iphoneNotes({ values: { phone, phoneKind }, charter }: Team): string[] {
  const t = phrases[charter.settings.language];
  if (!phone || phoneKind === "android") return [];
  return [...(phone.titlesOnly ? [] : [t.iphone]), ...(phone.server === USUAL_PHONE_SERVER ? [] : [t.upstream])];
}

/** A listed choice goes by its position, and a kind of phone is a yes to the test. `list` answers nothing. */
export type Button = { label: string; pick: "yes" | "no" | number | PhoneKind | "list" };

export type PushText = {
  title: string;
  body: string;
  priority: "quiet" | "usual" | "urgent";
  buttons: readonly Button[];
};

/** ntfy takes no more. */
const MOST_BUTTONS = 3;
/** A phone cuts a longer label, and two choices could then look alike. */
const LONGEST_LABEL = 24;

const sizeOf = (text: string) => byteLength(JSON.stringify(text));

function buttonsFor(team: Team, question: Question): Button[] {
  const t = phrases[team.charter.settings.language];
  if (isPhoneTest(question)) return (["iphone", "android"] as const).map((pick) => ({ label: t.yesOn[pick], pick }));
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
  const title = t.title(project, question.number, question.from);
  const head = { title, priority: isRisky(question) ? "urgent" : "usual" } as const;
  const { room } = phoneTraits(team);
  if (titlesOnly && !isPhoneTest(question)) return { ...head, body: t.seeDesk, buttons: [] };
  const whole = withoutControls([wordingOf(team, question).text, "", ...questionDetails(team, question)].join("\n"));
  const body = maskSecrets(whole);
  if (sizeOf(body) > room)
    return { ...head, body: [...body.slice(0, 2 * room)].slice(0, room / 5).join("") + t.cut, buttons: [] };
  if (question.body.kind === "approval" && (!approvals || body !== whole || isCut(question)))
    return { ...head, body: `${body}\n\n${t.answerElsewhere}`, buttons: [] };
  return { ...head, body, buttons: buttonsFor(team, question) };
}

export function newsPush(team: Team, project: string, all: readonly News[], titlesOnly: boolean): PushText {
  const causes = all.map((about) => ({ about, trigger: triggerOf(team, about) ?? "notifyFinished" }));
  const { title, body } = alertText(team, project, causes);
  const { seeDesk } = phrases[team.charter.settings.language];
  return { title, body: titlesOnly ? seeDesk : body, priority: "usual", buttons: [] };
}

export function latePush(team: Team, project: string, number: number): PushText {
  const t = phrases[team.charter.settings.language];
  return { title: t.title(project, number, SERVICE), body: t.late(number), priority: "usual", buttons: [] };
}

/** Where it will be cleared again at once, it makes no sound. */
export function receiptPush(team: Team, project: string, number: number, titlesOnly: boolean): PushText {
  const t = phrases[team.charter.settings.language];
  const { outcome } = team.get("questions", String(number));
  const answer = outcome?.kind === "answered" && !titlesOnly ? team.get("words", outcome.words).text : null;
  return {
    title: t.title(project, number, SERVICE),
    body: answer ? t.taken(clip(maskSecrets(withoutControls(answer)), 100)) : t.takenUnquoted,
    priority: phoneTraits(team).updatesInPlace ? "quiet" : "usual",
    buttons: [],
  };
}

/** On an iPhone its button shows on every notification that has any, so the label must be true on each. */
export function listPush(team: Team, project: string, priority: PushText["priority"]): PushText {
  const { language } = team.charter.settings;
  const t = phrases[language];
  const numbers = waitingOnPhone(team);
  const isKindAsked = team.values.phoneKind !== null || team.open("questions").some(isPhoneTest);
  const lines = [t.waiting(numbers), t.answerInApp, isKindAsked ? null : t.notOnAndroid];
  const body = numbers.length > 0 ? inSentences(language, ...lines) : t.nothingWaits;
  return { title: t.listTitle(project), body, priority, buttons: [{ label: t.showList, pick: "list" }] };
}

export function leftTopicPush(project: string, language: Language): PushText {
  const t = phrases[language];
  return { title: t.leftTitle(project), body: t.left, priority: "quiet", buttons: [] };
}

/** Its cause names a path, so that stays on the computer. */
export function outagePush(project: string, language: Language, titlesOnly: boolean): PushText {
  const { title, body } = outageText(project, language);
  const { seeDesk } = phrases[language];
  return { title, body: titlesOnly ? seeDesk : body, priority: "urgent", buttons: [] };
}
