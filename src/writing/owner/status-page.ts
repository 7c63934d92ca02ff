import type { Team } from "../../team/core/draft.ts";
import type { Message } from "../../team/core/records/mail.ts";
import { clip } from "../../team/core/text.ts";
import { turnsToday } from "../../team/mail/cost.ts";
import { standingOf } from "../../team/mail/delivery.ts";
import { wordsIn } from "../../team/mail/messages.ts";
import { unseenWork } from "../../team/owner/finished-work.ts";
import { memberViews, problemsOf } from "../../team/owner/status.ts";
import { guests } from "../../team/sessions/roster.ts";
import { catalogue, clockTime, list } from "../render/catalogue.ts";
import { type Block, bullets, heading, paragraph, quote, render } from "../render/document.ts";
import { freezeBlocks } from "./authority/freeze.ts";
import { deliveryBlocks, describeState } from "./delivery.ts";
import { doneLine } from "./done.ts";
import { replyHeading } from "./news.ts";
import { nextSteps } from "./next-steps.ts";
import { describeProblem } from "./problems.ts";
import { wordingOf } from "./questions.ts";
import { describeRestart } from "./restarts.ts";
import { roundBlocks } from "./round.ts";
import { sessionsTable } from "./sessions.ts";

const MARKER = "<!-- chief-of-staff status page: rewritten by the service, so edits here are lost -->";
const EXCHANGES = 4;
const HELD_UP = 50;

const phrases = catalogue(
  {
    title: "Team status",
    asOf: (time: string) => `Last change: ${time}.`,
    sessions: "Sessions",
    waiting: "Waiting for the owner",
    done: "Done since last time",
    next: "Next",
    guests: (names: string) => `Also running, not on the team: ${names}.`,
    moreUnread: (count: number) => `More unread messages: ${count}. \`chief status --json\` lists them all.`,
    lately: "Your latest messages:",
    told: (to: string, state: string, words: string) => `To ${to} (${state}): ${words}`,
    answered: (to: string, state: string, number: number, question: string, words: string) =>
      `To ${to} (${state}), on question ${number}, "${question}": ${words}`,
    reply: (text: string) => `Reply: ${text}`,
    resent: {
      retry: (name: string) => `sent unread mail to ${name} again`,
      resume: (name: string) => `woke ${name} after a stop`,
      reminder: (name: string) => `reminded ${name} of its open work`,
      handoff: (name: string) => `delivered a hand-off that ${name} had not received`,
    },
    turns: (count: number) => `Model turns that we started today: ${count}.`,
    nothingNew: "Nothing new.",
    nothingPlanned: "Nothing planned.",
  },
  {
    title: "團隊狀態",
    asOf: (time) => `最後變動：${time}。`,
    sessions: "工作階段",
    waiting: "等待所有者",
    done: "上次之後完成的事",
    next: "下一步",
    guests: (names) => `另有執行中但不屬於團隊的：${names}。`,
    moreUnread: (count) => `另有 ${count} 則未讀訊息。\`chief status --json\` 會全部列出。`,
    lately: "你最近的訊息：",
    told: (to, state, words) => `給 ${to}（${state}）：${words}`,
    answered: (to, state, number, question, words) =>
      `給 ${to}（${state}），回答第 ${number} 題「${question}」：${words}`,
    reply: (text) => `回覆：${text}`,
    resent: {
      retry: (name) => `再次把未讀訊息送給 ${name}`,
      resume: (name) => `在停止後喚醒 ${name}`,
      reminder: (name) => `提醒 ${name} 還有未完成的工作`,
      handoff: (name) => `補送 ${name} 沒收到的交接`,
    },
    turns: (count) => `今天由我們發起的模型回合：${count}。`,
    nothingNew: "沒有新的進展。",
    nothingPlanned: "目前沒有計畫。",
  },
);

function describeExchange(team: Team, message: Message): string {
  const { language } = team.charter.settings;
  const t = phrases[language];
  const { to, content, reply } = message;
  const state = describeState(standingOf(team, message).state, language);
  const words = clip(team.get("words", wordsIn(message) ?? "").text, 160);
  const question = content.kind === "answer" ? team.get("questions", String(content.number)) : null;
  const line = question
    ? t.answered(to, state, question.number, clip(wordingOf(team, question).text, 100), words)
    : t.told(to, state, words);
  return reply?.shown ? `${line}\n${t.reply(clip(reply.text, 160))}` : line;
}

export function statusBlocks(team: Team): Block[] {
  const { language } = team.charter.settings;
  const t = phrases[language];
  const { lately, plan, page, cost } = team.values;
  const exchanges = lately.exchanges.map((id) => team.get("messages", id));
  const heldUp = team
    .open("messages")
    .filter((message) => ![null, "busy"].includes(standingOf(team, message).obstacle));
  const others = guests(team).map((guest) => guest.name);
  const done = unseenWork(team);
  const steps = nextSteps(team).map(({ who, what }) => `${who}: ${what}`);
  const when = (condition: unknown, ...blocks: Block[]) => (condition ? blocks : []);
  return [
    { kind: "title", text: t.title },
    paragraph(t.asOf(clockTime(page.changedAt))),
    ...freezeBlocks(team),
    ...when(plan.summary, quote(plan.summary ?? "")),
    heading(t.sessions),
    sessionsTable(memberViews(team), language),
    ...when(others.length, paragraph(t.guests(list(language, others)))),
    bullets(team.open("restarts").map((restart) => describeRestart(restart, language))),
    bullets(problemsOf(team).map((problem) => describeProblem(problem, language))),
    ...heldUp.slice(0, HELD_UP).flatMap((message) => deliveryBlocks(team, message)),
    ...when(heldUp.length > HELD_UP, paragraph(t.moreUnread(heldUp.length - HELD_UP))),
    ...when(
      exchanges.length,
      paragraph(t.lately),
      bullets(exchanges.slice(-EXCHANGES).map((it) => describeExchange(team, it))),
    ),
    ...exchanges.flatMap((it) =>
      when(it.reply?.shown === false, paragraph(replyHeading(team, it)), quote(it.reply?.text ?? "")),
    ),
    bullets(
      cost.resends.map(({ at, member, message, cause }) => `${clockTime(at)}: ${t.resent[cause](member)} (${message})`),
    ),
    paragraph(t.turns(turnsToday(team))),
    heading(t.waiting),
    ...roundBlocks(team),
    heading(t.done),
    done.length > 0 ? bullets(done.map((report) => doneLine(team, report))) : paragraph(t.nothingNew),
    heading(t.next),
    steps.length > 0 ? bullets(steps) : paragraph(t.nothingPlanned),
  ];
}

export const statusFile = (team: Team): string =>
  `${MARKER}\n\n${render(statusBlocks(team), "file", team.charter.settings.mark)}\n`;

export const isOurStatusPage = (text: string): boolean => /<!--\s*chief-of-staff status page/i.test(text);
