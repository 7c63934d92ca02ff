import type { Team } from "../../team/core/draft.ts";
import type { Message, Words } from "../../team/core/records/mail.ts";
import { clip } from "../../team/core/text.ts";
import { isImpassable, type Obstacle, standingOf } from "../../team/mail/delivery.ts";
import { wordsIn } from "../../team/mail/messages.ts";
import { unsentOf } from "../../team/mail/parts.ts";
import { isBareAnswer } from "../../team/questions/answer-words.ts";
import { isComingBack } from "../../team/recovery/starting.ts";
import { messageText } from "../model/message.ts";
import { catalogue, inSentences } from "../render/catalogue.ts";
import { type Block, paragraph } from "../render/document.ts";

const phrases = catalogue(
  {
    states: { queued: "queued, not sent yet", sent: "sent, not read yet", read: "read", dropped: "dropped" },
    line: (to: string, state: string) => `To ${to}: ${state}.`,
    leftOut: (to: string, text: string) => `${to} gets only part of your message. Left out: "${text}"`,
    ownPart: (to: string) => `${to} gets just its own part of your message.`,
    waiting: (to: string, count: number) => `${count === 1 ? "A message waits" : `${count} messages wait`} for ${to}.`,
    comingBack: (to: string) => `${to} is not running. We start it again, and then it gets the message.`,
    paste: (to: string) => `Paste this into the chat of ${to}`,
    obstacles: {
      not_started: (to: string) =>
        `${to} is not running. The message waits until it is started: \`chief start ${to}\`.`,
      two_sessions: (to: string) => `Two sessions are called ${to}. Choose one with \`chief team bind\`.`,
      asleep: (to: string) => `The chat of ${to} is closed. The message waits until you resume it.`,
      idle_chat: (to: string) =>
        `The idle chat of ${to} has closed. The message waits until you type anything there in the Claude app, or start it.`,
      exited: (to: string) => `${to} crashed or was closed. The message waits until it runs again.`,
      no_inbox: (to: string) => `${to} has neither an inbox nor our plugin, so nothing can reach it.`,
      rides_hook: (to: string) => `${to} has no inbox and cannot be woken. It gets the message at its next turn.`,
      refuses: (to: string) => `Your Claude Code setting crossSessionInbound is "refuse", so ${to} takes no messages.`,
      holds: (to: string) =>
        `Your Claude Code setting crossSessionInbound is "hold". Accept the message in the window of ${to}.`,
      usage_limit: (to: string) => `A usage limit is in force. ${to} gets the message after the reset.`,
      restarting: (to: string) => `${to} is being restarted. The message goes to its new session.`,
      paced: (to: string) => `${to} has had many messages just now. This one follows within half a minute.`,
      paused: (to: string) => `Automatic waking is paused, so ${to} gets it after \`chief carry-on\`.`,
      frozen: (to: string) => `${to} is frozen, so it gets this after \`chief carry-on\`.`,
      budget: (to: string) => `The day's budget is used up, so ${to} gets it tomorrow, or after \`chief carry-on\`.`,
      interrupted: (to: string) =>
        `You interrupted ${to}, so we do not wake it. It gets the message after its next turn.`,
      halted: (to: string) => `${to} has the message, but stopped before it could answer.`,
      dialog: (to: string) => `${to} shows a dialog in its window, and reads nothing until you answer it.`,
      busy: (to: string) => `${to} is working, and sees it after its current step.`,
      stuck: (to: string) => `${to} has not read it after several tries.`,
    } satisfies Record<Obstacle, unknown>,
  },
  {
    states: { queued: "排隊中，尚未送出", sent: "已送出，尚未讀取", read: "已讀取", dropped: "已取消" },
    line: (to, state) => `給 ${to}：${state}。`,
    leftOut: (to, text) => `${to} 只會收到你訊息的一部分。沒有傳的是：「${text}」`,
    ownPart: (to) => `${to} 只會收到你訊息中給它的部分。`,
    waiting: (to, count) => `有 ${count} 則訊息在等 ${to}。`,
    comingBack: (to) => `${to} 沒有在執行。我們會再啟動它，它就會收到訊息。`,
    paste: (to) => `請把這段貼到 ${to} 的對話中`,
    obstacles: {
      not_started: (to) => `${to} 沒有在執行。訊息會等到它啟動：\`chief start ${to}\`。`,
      two_sessions: (to) => `有兩個工作階段都叫 ${to}。請用 \`chief team bind\` 選一個。`,
      asleep: (to) => `${to} 的對話已關閉。訊息會等到你恢復它。`,
      idle_chat: (to) => `${to} 閒置的對話已關閉。訊息會等到你在 Claude 應用程式的那個對話隨意輸入一句，或啟動它。`,
      exited: (to) => `${to} 當機或被關閉了。訊息會等到它再次執行。`,
      no_inbox: (to) => `${to} 沒有收件匣，也沒有載入我們的外掛，訊息無法送達。`,
      rides_hook: (to) => `${to} 沒有收件匣，無法喚醒。它會在下一回合收到訊息。`,
      refuses: (to) => `你的 Claude Code 設定 crossSessionInbound 是「refuse」，所以 ${to} 不接收訊息。`,
      holds: (to) => `你的 Claude Code 設定 crossSessionInbound 是「hold」。請到 ${to} 的視窗接受這則訊息。`,
      usage_limit: (to) => `目前已達用量上限。${to} 會在額度重置後收到訊息。`,
      restarting: (to) => `${to} 正在重啟。訊息會送給它的新工作階段。`,
      paced: (to) => `${to} 剛收到很多訊息，這一則會在半分鐘內送出。`,
      paused: (to) => `自動喚醒已暫停，執行 \`chief carry-on\` 後 ${to} 才會收到。`,
      frozen: (to) => `${to} 已凍結，執行 \`chief carry-on\` 後才會收到。`,
      budget: (to) => `今天的預算用完了，${to} 要到明天或執行 \`chief carry-on\` 後才會收到。`,
      interrupted: (to) => `你中斷了 ${to}，所以我們不會喚醒它。它會在下一回合之後收到訊息。`,
      halted: (to) => `${to} 已收到訊息，但還沒回應就停止了。`,
      dialog: (to) => `${to} 的視窗有對話框，你回應之前它不會讀取任何訊息。`,
      busy: (to) => `${to} 正在工作，做完目前這一步就會看到。`,
      stuck: (to) => `試了幾次，${to} 仍未讀取。`,
    },
  },
);

export function whyUnread(team: Team, message: Message): string | null {
  const { obstacle } = standingOf(team, message);
  const t = phrases[team.charter.settings.language];
  if (obstacle === null) return null;
  return (obstacle !== "restarting" && isComingBack(team, message.to) ? t.comingBack : t.obstacles[obstacle])(
    message.to,
  );
}

/** Of a message that cannot get there, the text for the owner to paste. */
export function pasteBlocks(team: Team, message: Message): Block[] {
  const { content, to } = message;
  if (!isImpassable(standingOf(team, message).obstacle) || content.kind === "digest") return [];
  const summary = phrases[team.charter.settings.language].paste(to);
  return [
    { kind: "fold", summary, isPrivate: content.kind === "brief", text: messageText(team, { ...message, content }) },
  ];
}

export function describeDelivery(team: Team, message: Message): string {
  const { language } = team.charter.settings;
  const t = phrases[language];
  return inSentences(language, t.line(message.to, t.states[standingOf(team, message).state]), whyUnread(team, message));
}

/** Where a message truly is. */
export const deliveryBlocks = (team: Team, message: Message): Block[] => [
  paragraph(describeDelivery(team, message)),
  ...pasteBlocks(team, message),
];

/** It will not be read merely by waiting a moment. */
export const isHeldUp = (team: Team, message: Message): boolean =>
  ![null, "busy", "paced"].includes(standingOf(team, message).obstacle);

/** One line for all the mail that one thing keeps from one member. */
export function describeHeldUp(team: Team, messages: readonly Message[]): string[] {
  const { language } = team.charter.settings;
  const alike = new Map<string | null, { to: string; count: number }>();
  for (const message of messages) {
    const why = whyUnread(team, message);
    alike.set(why, { to: message.to, count: (alike.get(why)?.count ?? 0) + 1 });
  }
  return [...alike].map(([why, { to, count }]) => inSentences(language, phrases[language].waiting(to, count), why));
}

const LONGEST_LEFT_OUT = 300;

/** What a part leaves out that went to nobody, other than a yes to some other question. Null for the owner's words whole. */
export const leftOutOf = (team: Team, message: Message): string | null =>
  leftOutOfWords(team, team.get("words", wordsIn(message) ?? ""));

export function leftOutOfWords(team: Team, words: Words): string | null {
  const unsent = unsentOf(team, words).filter((sentence) => !isBareAnswer(sentence));
  return words.part && clip(unsent.join(" "), LONGEST_LEFT_OUT);
}

export function leftOutBlocks(team: Team, message: Message): Block[] {
  const t = phrases[team.charter.settings.language];
  const leftOut = leftOutOf(team, message);
  if (leftOut === null) return [];
  return [paragraph(leftOut ? t.leftOut(message.to, leftOut) : t.ownPart(message.to))];
}
