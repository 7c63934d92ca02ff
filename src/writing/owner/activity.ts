import type { Team } from "../../team/core/draft.ts";
import type { Event } from "../../team/core/events.ts";
import type { Content, Message } from "../../team/mail/messages.ts";
import { catalogue } from "../render/catalogue.ts";
import { describeEvent, describePlace } from "./journal.ts";
import { wordingOf } from "./questions.ts";
import { describeFinding, established } from "./reports.ts";
import { describeStop } from "./sessions.ts";

/** The journal's bookkeeping, which a timeline is easier to read without. */
export const minorEvents: readonly Event["kind"][] = ["message_read", "message_dropped", "alerted"];

const phrases = catalogue(
  {
    typed: (where: string) => `You wrote ${where}.`,
    told: (to: string) => `You wrote to ${to}.`,
    mail: {
      from_chief: (to: string) => `The chief of staff wrote to ${to}.`,
      fact: (to: string) => `The chief of staff looked something up for ${to}.`,
      reminder: (to: string) => `We reminded ${to} of its open work.`,
      resume: (to: string) => `We woke ${to} after its stop.`,
      handoff: (to: string) => `We brought ${to} a hand-off that it had not received.`,
    },
    replied: (member: string) => `${member} replied to you.`,
    answered: (number: number, where: string, changed: boolean) =>
      `You ${changed ? "changed your answer to" : "answered"} question ${number} ${where}.`,
    halted: (member: string, stop: string) => `${member} ${stop}.`,
    reported: (member: string) => `${member} reported.`,
    holds: (member: string, what: string) => `We checked the report of ${member}: ${what}.`,
    failed: (member: string) => `We checked the report of ${member}, and its proof failed.`,
    handedOff: (from: string, to: string) => `${from} wrote to ${to}.`,
  },
  {
    typed: (where) => `你${where}輸入了訊息。`,
    told: (to) => `你傳話給 ${to}。`,
    mail: {
      from_chief: (to) => `幕僚長傳訊息給 ${to}。`,
      fact: (to) => `幕僚長替 ${to} 查了資料。`,
      reminder: (to) => `我們提醒 ${to} 還有未完成的工作。`,
      resume: (to) => `我們在 ${to} 停止後喚醒了它。`,
      handoff: (to) => `我們補送了 ${to} 沒收到的交接。`,
    },
    replied: (member) => `${member} 回覆了你。`,
    answered: (number, where, changed) => `你${where}${changed ? "更改了" : "回答了"}第 ${number} 題。`,
    halted: (member, stop) => `${member} ${stop}。`,
    reported: (member) => `${member} 提出回報。`,
    holds: (member, what) => `我們查核了 ${member} 的回報：${what}。`,
    failed: (member) => `我們查核了 ${member} 的回報，證據不成立。`,
    handedOff: (from, to) => `${from} 傳訊息給 ${to}。`,
  },
);

/** An event as the owner would tell it: with the words that it is about, and without ids. */
export type EventText = { text: string; quote: string | null };

function tellSent(team: Team, { to, content }: Message): EventText | null {
  const sentences: Partial<Record<Content["kind"], (to: string) => string>> =
    phrases[team.charter.settings.language].mail;
  const text = sentences[content.kind]?.(to);
  return text ? { text, quote: "text" in content ? content.text : null } : null;
}

/** Null for an event that another one tells better. */
export function tellEvent(team: Team, event: Event): EventText | null {
  const { language } = team.charter.settings;
  const t = phrases[language];
  const member = event.member ?? "";
  switch (event.kind) {
    case "owner_spoke":
      return event.place.kind === "chat"
        ? { text: t.typed(describePlace(event.place, language)), quote: team.get("words", event.words).text }
        : null;
    case "message_queued": {
      const { content } = team.get("messages", event.message);
      const isTold = content.kind === "words" || content.kind === "asked_back";
      return isTold ? { text: t.told(member), quote: team.get("words", content.words).text } : null;
    }
    case "message_sent":
      return event.again ? null : tellSent(team, team.get("messages", event.message));
    case "session_halted":
      return { text: t.halted(member, describeStop(event.reason, language)), quote: null };
    case "replied":
      return { text: t.replied(member), quote: team.get("messages", event.message).reply?.text ?? null };
    case "asked":
      return {
        text: describeEvent(event, language),
        quote: wordingOf(team, team.get("questions", String(event.number))).text,
      };
    case "answered": {
      const { place, text } = team.get("words", event.words);
      return { text: t.answered(event.number, describePlace(place, language), event.changed), quote: text };
    }
    case "reported":
      return { text: t.reported(member), quote: event.summary };
    case "proof_checked": {
      const report = team.get("reports", event.report);
      const faults = report.findings.flatMap((it) => (it.fault ? describeFinding(it, language) : []));
      return event.holds
        ? { text: t.holds(member, established(report, language)), quote: null }
        : { text: t.failed(member), quote: faults.join("\n") || null };
    }
    case "handed_off":
      return { text: t.handedOff(member, event.to), quote: team.get("handoffs", event.handoff).text };
    default:
      return { text: describeEvent(event, language), quote: null };
  }
}
