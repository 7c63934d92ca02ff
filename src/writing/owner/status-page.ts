// The status page, made to be read on a phone: what waits for the owner, then the team, then what is done.

import { OWNER, SERVICE } from "../../team/charter/names.ts";
import type { Team } from "../../team/core/draft.ts";
import type { Given, Message, News } from "../../team/core/records/mail.ts";
import type { Assignment } from "../../team/core/records/work.ts";
import { clip } from "../../team/core/text.ts";
import { standingOf } from "../../team/mail/delivery.ts";
import { wasAskedInChat } from "../../team/mail/messages.ts";
import { newsOfQuestion } from "../../team/mail/news.ts";
import { unseenWork } from "../../team/owner/finished-work.ts";
import { type Shown, unseenReplies } from "../../team/owner/seen.ts";
import type { MemberView } from "../../team/owner/status.ts";
import { memberViews, problemsOf } from "../../team/owner/status.ts";
import { restartOf } from "../../team/sessions/changeover.ts";
import { guests, sessionOf } from "../../team/sessions/roster.ts";
import { owedBy } from "../../team/work/assignments.ts";
import { jobInHand } from "../../team/work/job-links.ts";
import { catalogue, clockTime, list } from "../render/catalogue.ts";
import type { Block } from "../render/document.ts";
import { bullets, heading, paragraph, quote, render } from "../render/document.ts";
import { Room } from "../render/room.ts";
import { freezeBlocks } from "./authority/freeze.ts";
import { describeHeldUp, isHeldUp, pasteBlocks } from "./delivery.ts";
import { doneLine } from "./done.ts";
import { replyIn } from "./news.ts";
import { whatIsOwed } from "./next-steps.ts";
import { describeProblem } from "./problems.ts";
import {
  allClearBlocks,
  blockingRound,
  describeOmitted,
  howToAnswer,
  optionalRound,
  whereToAnswer,
} from "./questions/round.ts";
import { describeReason, describeRestart } from "./restarts.ts";
import { describeCondition } from "./sessions.ts";
import { describeTrouble } from "./troubles.ts";
import { comingJobs, textOfJob } from "./work/jobs.ts";

const MARKER = "<!-- chief-of-staff status page: edits here are lost -->";
/** Of a line about a member. */
const WIDTH = 56;
const MOST_PASTES = 10;

const phrases = catalogue(
  {
    title: (time: string) => `Team status, ${time}`,
    team: "Team",
    done: "Done since you last looked",
    next: "Next",
    line: (name: string, text: string) => `${name}: ${text}`,
    on: (state: string, what: string) => `${state} on: ${what}`,
    forMember: (state: string, name: string) => `${state} for ${name}`,
    checking: "its report is being checked",
    restartDue: (reason: string) => `A restart is due: ${reason}.`,
    guests: (names: string) => `Not on the team: ${names}`,
  },
  {
    title: (time) => `團隊狀態，${time}`,
    team: "團隊",
    done: "你上次查看之後完成的事",
    next: "下一步",
    line: (name, text) => `${name}：${text}`,
    on: (state, what) => `${state}：${what}`,
    forMember: (state, name) => `${state}，處理 ${name} 交付的事`,
    checking: "它的回報正在驗證",
    restartDue: (reason) => `該重啟了：${reason}。`,
    guests: (names) => `不屬於團隊：${names}`,
  },
);

function describeMember(team: Team, { name, condition, restart }: MemberView): string {
  const { language, chief } = team.charter.settings;
  const t = phrases[language];
  const state = describeCondition(condition, language);
  if (restart && !restartOf(team, name))
    return `${t.line(name, state)}\n${t.restartDue(describeReason(restart, language))}`;
  const isBeingChecked = team.open("reports").some(({ by, state }) => by === name && state === "checking");
  if (condition.state === "idle" && isBeingChecked) return t.line(name, t.checking);

  const isAtWork = condition.state === "working" && condition.longToolSince === null && name !== chief;
  // An answer says nothing of the work without its question.
  const isAnswer = ({ source }: Assignment) => team.find("messages", source)?.content.kind === "answer";
  const work = isAtWork ? owedBy(team, name).findLast((it) => it.isOwed && it.from !== SERVICE && !isAnswer(it)) : null;
  const job = isAtWork ? jobInHand(team, sessionOf(team, name)) : undefined;
  if (job) return clip(t.line(name, t.on(state, textOfJob(team, job))), WIDTH);
  if (!work) return t.line(name, state);
  return work.from === OWNER
    ? clip(t.line(name, t.on(state, whatIsOwed(team, work))), WIDTH)
    : t.line(name, t.forMember(state, work.from));
}

function teamLines(team: Team): string[] {
  const { language } = team.charter.settings;
  const others = guests(team).map(({ name }) => name);
  return [
    ...memberViews(team).map((view) => describeMember(team, view)),
    ...team.open("restarts").map((restart) => describeRestart(restart, language)),
    ...(others.length > 0 ? [phrases[language].guests(list(language, others))] : []),
  ];
}

/** Mail that a pause, a freeze or a restart holds needs no line: the page says that already. */
const isWorthALine = (team: Team, message: Message): boolean =>
  message.content.kind !== "digest" &&
  isHeldUp(team, message) &&
  !["paused", "frozen", "budget", "restarting"].includes(standingOf(team, message).obstacle ?? "");

const section = (title: string, ...blocks: Block[]): Block[] =>
  blocks.some((it) => it.kind !== "list" || it.items.length > 0) ? [heading(title), ...blocks] : [];

/** Room goes to what blocks work first, and to optional questions last. */
export function statusPage(team: Team, size?: number): { blocks: Block[]; given: Given; shown: Shown } {
  const { language, mark } = team.charter.settings;
  const t = phrases[language];
  const { plan, page, incidents } = team.values;
  const room = new Room(mark, size);

  const freeze = room.blocks(freezeBlocks(team));
  const blocking = blockingRound(team, room, { inFull: true });
  const troubles = room.lines(incidents.map(({ trouble }) => describeTrouble(trouble, language)));
  const members = room.lines(teamLines(team));
  const heldUp = team.open("messages").filter((message) => isWorthALine(team, message));
  const problems = room.lines([
    ...problemsOf(team).map((it) => describeProblem(it, language)),
    ...describeHeldUp(team, heldUp),
  ]);
  const replies = room.take(unseenReplies(team), (it) => replyIn(room, team, it, "quote"));
  const newestFirst = unseenWork(team).toSorted((a, b) => b.at - a.at);
  const done = room.take(newestFirst, (it) => [paragraph(doneLine(team, it))]).items.toReversed();
  const optional = optionalRound(team, room);
  const pastes = room.blocks(heldUp.slice(0, MOST_PASTES).flatMap((it) => pasteBlocks(team, it)));
  const summary = room.blocks(plan.summary ? [quote(plan.summary)] : []);
  const next = room.lines([...comingJobs(team), ...plan.next].map(({ who, what }) => t.line(who, what)));
  const numbers = [...blocking.numbers, ...optional.numbers];

  const blocks: Block[] = [
    { kind: "title", text: t.title(clockTime(page.changedAt)) },
    ...freeze,
    ...blocking.blocks,
    ...(freeze.length > 0 ? [] : allClearBlocks(team)),
    ...optional.blocks,
    bullets([...howToAnswer(team, numbers), ...whereToAnswer(team, numbers), ...troubles, ...problems]),
    ...pastes,
    ...replies.blocks,
    ...section(t.team, bullets(members), ...summary),
    ...section(t.done, bullets(done.map((report) => doneLine(team, report)))),
    ...section(t.next, bullets(next)),
    ...(room.omitted > 0 ? [paragraph(describeOmitted(team, room.omitted))] : []),
  ];
  const news: News[] = [
    ...numbers.map(newsOfQuestion),
    ...incidents.slice(0, troubles.length).map(({ key }) => ({ kind: "incident", key }) as const),
    ...replies.items
      .filter((it) => wasAskedInChat(team, it))
      .map(({ id }) => ({ kind: "reply", message: id }) as const),
    ...done.map(({ id }) => ({ kind: "report", report: id }) as const),
  ];
  const shown = { work: done.map(({ id }) => id), replies: replies.items.map(({ id }) => id) };
  return { blocks, given: { news, numbers }, shown };
}

export const statusBlocks = (team: Team): Block[] => statusPage(team).blocks;

export const statusFile = (team: Team): string =>
  `${MARKER}\n${render(statusBlocks(team), "file", team.charter.settings.mark)}\n`;

export const isOurStatusPage = (text: string): boolean => /<!--\s*chief-of-staff status page/i.test(text);
