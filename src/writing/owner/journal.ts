import type { Language } from "../../team/charter/charter.ts";
import type { Event } from "../../team/core/events.ts";
import { clip } from "../../team/core/text.ts";
import type { Place } from "../../team/mail/words.ts";
import { describeChange } from "../charter/changes.ts";
import { catalogue, type Sentences, sentenceFor, shortId } from "../render/catalogue.ts";
import { describeVerdict } from "./confirmations.ts";
import { describeStep } from "./restarts.ts";
import { describeStop } from "./sessions.ts";
import { describeTrouble } from "./troubles.ts";

const places = catalogue(
  {
    chat: (member: string) => `in the chat of ${member}`,
    command: "in a terminal",
    desk: "on the desk",
    phone: "on the phone",
  },
  { chat: (member) => `在 ${member} 的對話中`, command: "在終端機", desk: "在工作台", phone: "在手機上" },
);

export const describePlace = (place: Place, language: Language): string =>
  place.kind === "chat" ? places[language].chat(place.member) : places[language][place.kind];

const sentences = catalogue<Sentences<Event, "kind">>(
  {
    team_set_up: () => "The team was set up.",
    charter_changed: ({ changes, words }) =>
      `The charter changed${words ? `, on the owner's words ${words}` : ""}: ${changes.map((it) => describeChange(it, "en")).join("; ")}`,
    charter_broken: ({ line }) => `The charter file has a fault on line ${line}.`,
    session_bound: ({ member, name, session }) =>
      `${member} is now the session "${name}" (${shortId({ id: session })}).`,
    session_resumed: ({ member }) => `${member} is running again.`,
    session_renamed: ({ member, name }) => `The session of ${member} was renamed "${name}".`,
    session_closed: ({ member, how }) => `${member}: ${describeStop(how, "en")}.`,
    session_halted: ({ member, reason }) => `${member}: ${describeStop(reason, "en")}.`,
    owner_spoke: ({ words, place }) => `The owner typed ${words} ${describePlace(place, "en")}.`,
    message_queued: ({ member, message, from }) => `${message} from ${from} to ${member} was queued.`,
    message_sent: ({ member, message, again }) => `${message} was sent to ${member}${again ? " again" : ""}.`,
    message_read: ({ member, message }) => `${member} read ${message}.`,
    message_stuck: ({ member, message }) => `${member} has not read ${message} after several tries.`,
    message_dropped: ({ member, message }) => `${message} to ${member} is no longer needed, and was dropped.`,
    replied: ({ member, message }) => `${member} replied to ${message}.`,
    asked: ({ member, number }) => `${member ?? "The service"} asked question ${number}.`,
    explained: ({ number }) => `The chief of staff explained question ${number}.`,
    withdrawn: ({ number, why }) => `Question ${number} was withdrawn${why ? `: ${clip(why, 200)}` : "."}`,
    answered: ({ number, verdict, words, changed }) =>
      `The owner ${changed ? "changed the answer to" : "answered"} question ${number} (${verdict}, ${words}).`,
    answer_unverified: ({ numbers }) =>
      `An answer to ${numbers.join(", ")} was not typed by the owner, and was not taken.`,
    reported: ({ member, summary }) => `${member} reported: ${clip(summary, 200)}`,
    proof_checked: ({ report, holds }) => `The proof of ${report} ${holds ? "holds" : "failed"}.`,
    pass_voided: ({ member, report }) => `The PASS in ${report} is void: it no longer covers the work of ${member}.`,
    handed_off: ({ member, to, handoff }) => `${member} wrote to ${to} (${handoff}).`,
    trouble: ({ trouble }) => describeTrouble(trouble, "en"),
    grant_used: ({ member, number }) => `${member} used the approval of question ${number}.`,
    permission_used: ({ member, sentence, command }) =>
      `${member} used the standing permission "${clip(sentence, 100)}": ${clip(command, 200)}`,
    restart_step: ({ member, step }) => describeStep(member ?? "", step, "en"),
    retired: ({ member, name }) => `The old session of ${member} is recorded as ${name}.`,
    desk_shared: ({ isOn }) => `The desk is ${isOn ? "shared with other devices" : "for this computer only"}.`,
    phone_set: ({ isOn }) => `Notifications to the phone are ${isOn ? "on" : "off"}.`,
    device: ({ name, isSignedIn }) => `${name} was signed ${isSignedIn ? "in to" : "out of"} the desk.`,
    alerted: () => "The owner was notified.",
    alert_failed: ({ why }) => `A notification failed: ${why}`,
    phone_failed: ({ why }) => `The phone's ntfy server could not be reached: ${why}`,
    dismissed: ({ member }) => `The owner let ${member} off its open work.`,
    paused: () => "The owner paused automatic waking.",
    carried_on: () => "The owner said to carry on.",
    planned: () => "The chief of staff updated the plan.",
  },
  {
    team_set_up: () => "團隊已成立。",
    charter_changed: ({ changes, words }) =>
      `章程已變更${words ? `（依據所有者的原話 ${words}）` : ""}：${changes.map((it) => describeChange(it, "zh-TW")).join("；")}`,
    charter_broken: ({ line }) => `章程檔案第 ${line} 行有錯誤。`,
    session_bound: ({ member, name, session }) =>
      `${member} 現在是工作階段「${name}」（${shortId({ id: session })}）。`,
    session_resumed: ({ member }) => `${member} 恢復執行。`,
    session_renamed: ({ member, name }) => `${member} 的工作階段改名為「${name}」。`,
    session_closed: ({ member, how }) => `${member}：${describeStop(how, "zh-TW")}。`,
    session_halted: ({ member, reason }) => `${member}：${describeStop(reason, "zh-TW")}。`,
    owner_spoke: ({ words, place }) => `所有者${describePlace(place, "zh-TW")}輸入了 ${words}。`,
    message_queued: ({ member, message, from }) => `${from} 給 ${member} 的 ${message} 已排入佇列。`,
    message_sent: ({ member, message, again }) => `${message} 已${again ? "再次" : ""}送給 ${member}。`,
    message_read: ({ member, message }) => `${member} 已讀取 ${message}。`,
    message_stuck: ({ member, message }) => `試了幾次，${member} 仍未讀取 ${message}。`,
    message_dropped: ({ member, message }) => `給 ${member} 的 ${message} 已不需要，已取消。`,
    replied: ({ member, message }) => `${member} 回覆了 ${message}。`,
    asked: ({ member, number }) => `${member ?? "服務"} 提出第 ${number} 題。`,
    explained: ({ number }) => `幕僚長說明了第 ${number} 題。`,
    withdrawn: ({ number, why }) => `第 ${number} 題已撤回${why ? `：${clip(why, 200)}` : "。"}`,
    answered: ({ number, verdict, words, changed }) =>
      `所有者${changed ? "更改了" : "回答了"}第 ${number} 題（${describeVerdict(verdict, "zh-TW")}，${words}）。`,
    answer_unverified: ({ numbers }) => `第 ${numbers.join("、")} 題的回答不是所有者輸入的，未採用。`,
    reported: ({ member, summary }) => `${member} 回報：${clip(summary, 200)}`,
    proof_checked: ({ report, holds }) => `${report} 的證據${holds ? "成立" : "不成立"}。`,
    pass_voided: ({ member, report }) => `${report} 的 PASS 已失效：它不再涵蓋 ${member} 的工作。`,
    handed_off: ({ member, to, handoff }) => `${member} 傳訊息給 ${to}（${handoff}）。`,
    trouble: ({ trouble }) => describeTrouble(trouble, "zh-TW"),
    grant_used: ({ member, number }) => `${member} 使用了第 ${number} 題的核准。`,
    permission_used: ({ member, sentence, command }) =>
      `${member} 使用了常設許可「${clip(sentence, 100)}」：${clip(command, 200)}`,
    restart_step: ({ member, step }) => describeStep(member ?? "", step, "zh-TW"),
    retired: ({ member, name }) => `${member} 的舊工作階段記錄為 ${name}。`,
    desk_shared: ({ isOn }) => (isOn ? "工作台已開放給其他裝置。" : "工作台只限這台電腦使用。"),
    phone_set: ({ isOn }) => `手機通知已${isOn ? "開啟" : "關閉"}。`,
    device: ({ name, isSignedIn }) => `${name} 已${isSignedIn ? "登入" : "登出"}工作台。`,
    alerted: () => "已通知所有者。",
    alert_failed: ({ why }) => `通知失敗：${why}`,
    phone_failed: ({ why }) => `連不上手機的 ntfy 伺服器：${why}`,
    dismissed: ({ member }) => `所有者取消了 ${member} 未完成的工作。`,
    paused: () => "所有者暫停了自動喚醒。",
    carried_on: () => "所有者要求繼續。",
    planned: () => "幕僚長更新了計畫。",
  },
);

export const describeEvent = (event: Event, language: Language): string =>
  sentenceFor(sentences[language], "kind", event);
