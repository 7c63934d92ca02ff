// One sentence for each event. `chief log` and the desk's Activity both show it.

import { OWNER } from "../../../team/charter/names.ts";
import type { Team } from "../../../team/core/draft.ts";
import type { Event } from "../../../team/core/events.ts";
import type { Language } from "../../../team/core/records/charter.ts";
import type { Content, Place } from "../../../team/core/records/mail.ts";
import type { Report } from "../../../team/core/records/work.ts";
import { clip } from "../../../team/core/text.ts";
import { describeChange } from "../../charter/changes.ts";
import { catalogue, type Sentences, sentenceFor, shortId } from "../../render/catalogue.ts";
import { readableArguments } from "../authority/arguments.ts";
import { describeEnded } from "../authority/freeze.ts";
import { describeDecision } from "../questions/decided.ts";
import { describeLapse } from "../questions/questions.ts";
import { describeStep } from "../restarts.ts";
import { describeStop } from "../sessions.ts";
import { describeTrouble } from "../troubles.ts";
import { jobWords } from "../work/jobs.ts";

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

/** Mail that is news in itself when it leaves. */
const sentMail = catalogue<Partial<Record<Content["kind"], (to: string) => string>>>(
  {
    from_chief: (to) => `The chief of staff wrote to ${to}.`,
    fact: (to) => `The chief of staff looked something up for ${to}.`,
    reminder: (to) => `We reminded ${to} of its open work.`,
    resume: (to) => `We woke ${to} after its stop.`,
    handoff: (to) => `We brought ${to} a hand-off that it had not received.`,
  },
  {
    from_chief: (to) => `幕僚長傳訊息給 ${to}。`,
    fact: (to) => `幕僚長替 ${to} 查了資料。`,
    reminder: (to) => `我們提醒 ${to} 還有未完成的工作。`,
    resume: (to) => `我們在 ${to} 停止後喚醒了它。`,
    handoff: (to) => `我們補送了 ${to} 沒收到的交接。`,
  },
);

type EventOf<Kind extends Event["kind"]> = Extract<Event, { kind: Kind }>;

/** An event with what its sentence takes from the records that it names. */
type Worded =
  | Exclude<Event, { kind: "answered" | "reported" | "proof_checked" }>
  | (EventOf<"answered"> & { place: Place; decided: string })
  | (EventOf<"reported" | "proof_checked"> & Pick<Report, "verdict">);

const verdicts = catalogue(
  { PASS: "passed the work", FIX: "sent the work back to be fixed", STOP: "stopped the work" },
  { PASS: "審查通過", FIX: "把工作退回修正", STOP: "在審查時喊停" },
);

const sentences = catalogue<Sentences<Worded, "kind">>(
  {
    team_set_up: () => "The team was set up.",
    charter_changed: ({ changes, words }) =>
      `The charter changed${words ? ", on your word" : ""}: ${changes.map((it) => describeChange(it, "en")).join("; ")}`,
    charter_broken: ({ line }) => `The charter file has a fault on line ${line}.`,
    session_bound: ({ member, name, session }) =>
      `${member} is now the session "${name}" (${shortId({ id: session })}).`,
    session_resumed: ({ member }) => `${member} is running again.`,
    launched: ({ member }) => `We started ${member} in the background.`,
    session_renamed: ({ member, name }) => `The session of ${member} was renamed "${name}".`,
    session_closed: ({ member, how }) => `${member}: ${describeStop(how, "en")}.`,
    session_halted: ({ member, reason, why }) => `${member} ${describeStop(reason, "en", why)}.`,
    owner_spoke: ({ place }) => `You wrote ${describePlace(place, "en")}.`,
    message_queued: ({ member, message, from }) =>
      from === OWNER ? `You wrote to ${member}.` : `${message} from ${from} to ${member} was queued.`,
    message_sent: ({ member, message, again }) => `${message} was sent to ${member}${again ? " again" : ""}.`,
    message_read: ({ member, message }) => `${member} read ${message}.`,
    message_stuck: ({ member, message }) => `${member} has not read ${message} after several tries.`,
    message_dropped: ({ member, message }) => `${message} to ${member} is no longer needed, and was dropped.`,
    replied: ({ member }) => `${member} replied to you.`,
    said: ({ member }) => `${member} wrote in its chat.`,
    asked: ({ member, number }) => `${member ?? "The service"} asked question ${number}.`,
    explained: ({ number }) => `The chief of staff explained question ${number}.`,
    withdrawn: ({ number, why, lapse }) =>
      lapse
        ? describeLapse(number, lapse, "en")
        : `Question ${number} was withdrawn${why ? `: ${clip(why, 200)}` : "."}`,
    answered: ({ number, decided, place, changed }) =>
      `You ${changed ? "changed your answer to" : "answered"} question ${number} ${describePlace(place, "en")}: ${decided}`,
    answer_unverified: ({ numbers }) => `An answer to ${numbers.join(", ")} was not typed by you, and was not taken.`,
    reported: ({ member, verdict }) =>
      verdict ? `${member} ${verdicts.en[verdict]} (${verdict}).` : `${member} reported.`,
    proof_checked: ({ member, holds, verdict }) =>
      verdict
        ? `We checked the review by ${member}, and its ${verdict} ${holds ? "counts" : "does not count"}.`
        : `We checked the report of ${member}, and its proof ${holds ? "holds" : "failed"}.`,
    pushed: ({ member, remote, branch }) => `The work of ${member} is on ${branch} at ${remote}.`,
    pass_voided: ({ member }) => `The work of ${member} moved on from the commit that had passed.`,
    handed_off: ({ member, to }) => `${member} wrote to ${to}.`,
    trouble: ({ trouble }) => describeTrouble(trouble, "en"),
    grant_used: ({ member, number }) => `${member} used the approval of question ${number}.`,
    permission_used: ({ member, sentence, command }) =>
      `${member} used the standing permission "${clip(sentence, 100)}": ${clip(readableArguments(command), 200)}`,
    restart_step: ({ member, step }) => describeStep(member ?? "", step, "en"),
    retired: ({ member, name }) => `The old session of ${member} is recorded as ${name}.`,
    desk_shared: ({ isOn }) => `The desk is ${isOn ? "shared with other devices" : "for this computer only"}.`,
    phone_set: ({ isOn }) => `Notifications to the phone are ${isOn ? "on" : "off"}.`,
    device: ({ name, isSignedIn }) => `${name} was signed ${isSignedIn ? "in to" : "out of"} the desk.`,
    alerted: () => "You were notified.",
    alert_failed: ({ why }) => `A notification failed: ${why}`,
    phone_failed: ({ why }) => `The phone's ntfy server could not be reached: ${why}`,
    dismissed: ({ member }) => `You let ${member} off its open work.`,
    paused: () => "You paused automatic waking.",
    frozen: ({ member }) => `${member ?? "Everyone"} was frozen.`,
    command_ended: ({ member, command }) => describeEnded(member ?? "", command, "en"),
    approved_call_ended: ({ number, worked }) =>
      `What you approved in question ${number} ${worked ? "worked" : "failed"}.`,
    carried_on: ({ endsFreeze }) => (endsFreeze ? "You lifted the freeze." : "You said to carry on."),
    planned: () => "The chief of staff updated the plan.",
    job_added: ({ member, job }) => `You gave ${member} the job ${job}.`,
    job_taken: ({ member, job }) => `${member} began ${job}.`,
    job_done: ({ member, job }) => `${member} finished ${job}.`,
    job_dropped: ({ job }) => `You dropped ${job}.`,
    job_moved: ({ member, job }) => `You moved ${job}, which is on the list of ${member}.`,
    jobs_done: ({ count }) => jobWords("en").dry(count),
    assumed: ({ number }) => `Question ${number} got no answer in time, so its recommendation was assumed.`,
    budget: ({ level }) =>
      ({
        near: "80% of the daily budget was used.",
        spent: "The daily budget was used up, and the team stopped.",
        lifted: "You lifted the budget for the rest of the day.",
      })[level],
  },
  {
    team_set_up: () => "團隊已成立。",
    charter_changed: ({ changes, words }) =>
      `章程已變更${words ? "（依據你的原話）" : ""}：${changes.map((it) => describeChange(it, "zh-TW")).join("；")}`,
    charter_broken: ({ line }) => `章程檔案第 ${line} 行有錯誤。`,
    session_bound: ({ member, name, session }) =>
      `${member} 現在是工作階段「${name}」（${shortId({ id: session })}）。`,
    session_resumed: ({ member }) => `${member} 恢復執行。`,
    launched: ({ member }) => `我們在背景啟動了 ${member}。`,
    session_renamed: ({ member, name }) => `${member} 的工作階段改名為「${name}」。`,
    session_closed: ({ member, how }) => `${member}：${describeStop(how, "zh-TW")}。`,
    session_halted: ({ member, reason, why }) => `${member} ${describeStop(reason, "zh-TW", why)}。`,
    owner_spoke: ({ place }) => `你${describePlace(place, "zh-TW")}輸入了訊息。`,
    message_queued: ({ member, message, from }) =>
      from === OWNER ? `你傳話給 ${member}。` : `${from} 給 ${member} 的 ${message} 已排入佇列。`,
    message_sent: ({ member, message, again }) => `${message} 已${again ? "再次" : ""}送給 ${member}。`,
    message_read: ({ member, message }) => `${member} 已讀取 ${message}。`,
    message_stuck: ({ member, message }) => `試了幾次，${member} 仍未讀取 ${message}。`,
    message_dropped: ({ member, message }) => `給 ${member} 的 ${message} 已不需要，已取消。`,
    replied: ({ member }) => `${member} 回覆了你。`,
    said: ({ member }) => `${member} 在自己的對話中發言。`,
    asked: ({ member, number }) => `${member ?? "服務"} 提出第 ${number} 題。`,
    explained: ({ number }) => `幕僚長說明了第 ${number} 題。`,
    withdrawn: ({ number, why, lapse }) =>
      lapse ? describeLapse(number, lapse, "zh-TW") : `第 ${number} 題已撤回${why ? `：${clip(why, 200)}` : "。"}`,
    answered: ({ number, decided, place, changed }) =>
      `你${describePlace(place, "zh-TW")}${changed ? "更改了" : "回答了"}第 ${number} 題：${decided}`,
    answer_unverified: ({ numbers }) => `第 ${numbers.join("、")} 題的回答不是你輸入的，未採用。`,
    reported: ({ member, verdict }) =>
      verdict ? `${member} ${verdicts["zh-TW"][verdict]}（${verdict}）。` : `${member} 提出回報。`,
    proof_checked: ({ member, holds, verdict }) =>
      verdict
        ? `我們查核了 ${member} 的審查，它的 ${verdict} ${holds ? "有效" : "無效"}。`
        : `我們查核了 ${member} 的回報，證據${holds ? "成立" : "不成立"}。`,
    pushed: ({ member, remote, branch }) => `${member} 的工作已推送到 ${remote} 的 ${branch}。`,
    pass_voided: ({ member }) => `${member} 的工作在通過審查的提交之後有了變動。`,
    handed_off: ({ member, to }) => `${member} 傳訊息給 ${to}。`,
    trouble: ({ trouble }) => describeTrouble(trouble, "zh-TW"),
    grant_used: ({ member, number }) => `${member} 使用了第 ${number} 題的核准。`,
    permission_used: ({ member, sentence, command }) =>
      `${member} 使用了常設許可「${clip(sentence, 100)}」：${clip(readableArguments(command), 200)}`,
    restart_step: ({ member, step }) => describeStep(member ?? "", step, "zh-TW"),
    retired: ({ member, name }) => `${member} 的舊工作階段記錄為 ${name}。`,
    desk_shared: ({ isOn }) => (isOn ? "工作台已開放給其他裝置。" : "工作台只限這台電腦使用。"),
    phone_set: ({ isOn }) => `手機通知已${isOn ? "開啟" : "關閉"}。`,
    device: ({ name, isSignedIn }) => `${name} 已${isSignedIn ? "登入" : "登出"}工作台。`,
    alerted: () => "已通知你。",
    alert_failed: ({ why }) => `通知失敗：${why}`,
    phone_failed: ({ why }) => `連不上手機的 ntfy 伺服器：${why}`,
    dismissed: ({ member }) => `你取消了 ${member} 未完成的工作。`,
    paused: () => "你暫停了自動喚醒。",
    frozen: ({ member }) => `${member ? `${member} ` : "所有人"}已凍結。`,
    command_ended: ({ member, command }) => describeEnded(member ?? "", command, "zh-TW"),
    approved_call_ended: ({ number, worked }) => `你在第 ${number} 題核准的指令執行${worked ? "成功" : "失敗"}。`,
    carried_on: ({ endsFreeze }) => (endsFreeze ? "你解除了凍結。" : "你要求繼續。"),
    planned: () => "幕僚長更新了計畫。",
    job_added: ({ member, job }) => `你交給 ${member} 任務 ${job}。`,
    job_taken: ({ member, job }) => `${member} 開始做 ${job}。`,
    job_done: ({ member, job }) => `${member} 完成了 ${job}。`,
    job_dropped: ({ job }) => `你取消了 ${job}。`,
    job_moved: ({ member, job }) => `你移動了 ${job}，它現在排在 ${member} 的清單上。`,
    jobs_done: ({ count }) => jobWords("zh-TW").dry(count),
    assumed: ({ number }) => `第 ${number} 題逾時未答，已假定照建議進行。`,
    budget: ({ level }) =>
      ({ near: "每日預算已用掉 80%。", spent: "每日預算用完，團隊停下了。", lifted: "你解除了當天的預算限制。" })[
        level
      ],
  },
);

export const describeReport = ({ id, by, summary, verdict }: Report, language: Language): string =>
  sentences[language].reported({ kind: "reported", member: by, report: id, summary, verdict });

function worded(team: Team, event: Event): Worded {
  if (event.kind === "reported" || event.kind === "proof_checked")
    return { ...event, verdict: team.get("reports", event.report).verdict };
  if (event.kind !== "answered") return event;
  const { place, text } = team.get("words", event.words);
  return { ...event, place, decided: describeDecision(team, { ...event, text }) };
}

/** It rests only on what cannot change, so a line stays as it happened. */
export function describeEvent(team: Team, event: Event): string {
  const { language } = team.charter.settings;
  return describeSentMail(team, event) ?? sentenceFor(sentences[language], "kind", worded(team, event));
}

export function describeSentMail(team: Team, event: Event): string | null {
  if (event.kind !== "message_sent" || event.again) return null;
  const { content } = team.get("messages", event.message);
  // Bringing a report to the next member is how work ordinarily moves.
  if (content.kind === "handoff" && team.get("handoffs", content.handoff).report !== null) return null;
  return sentMail[team.charter.settings.language][content.kind]?.(event.member ?? "") ?? null;
}

/** For `chief log`, which adds the start of what a member reported or said, and the ids that the sentence leaves out. */
export function logLine(team: Team, event: Event): string {
  const text = describeEvent(team, event);
  const fields: Partial<Record<string, unknown>> = event;
  const ids = [fields.words, fields.message, fields.handoff, fields.report].filter(
    (id) => typeof id === "string" && !text.includes(id),
  );
  const quote = event.kind === "reported" ? event.summary : event.kind === "said" && event.text;
  return [...ids.map((id) => `${id} ·`), text, quote && `"${clip(quote, 200)}"`].filter(Boolean).join(" ");
}
