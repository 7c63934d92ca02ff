// Jobs as the owner reads them: a line each, with why one is held up.

import type { Team } from "../../../team/core/draft.ts";
import type { Language } from "../../../team/core/records/charter.ts";
import type { Job } from "../../../team/core/records/jobs.ts";
import type { NextAction, Stage } from "../../../team/core/records/work.ts";
import { clip } from "../../../team/core/text.ts";
import { awaitedBy, unfinishedJobs } from "../../../team/jobs/order.ts";
import type { Blocker, JobView } from "../../../team/jobs/standing.ts";
import { listedJobs, viewsOf } from "../../../team/jobs/standing.ts";
import { holdOn } from "../../../team/sessions/holds.ts";
import { running, sessionOf } from "../../../team/sessions/roster.ts";
import { catalogue, list } from "../../render/catalogue.ts";
import type { Block } from "../../render/document.ts";
import { bullets, heading, paragraph } from "../../render/document.ts";
import { wordingOf } from "../questions/questions.ts";
import { describeTrouble } from "../troubles.ts";

const GIST = 60;
/** Of each member's list, on the status page. */
const MOST_NEXT = 3;

const phrases = catalogue(
  {
    states: {
      queued: "queued",
      working: "working",
      in_review: "in review",
      blocked: "blocked",
      done: "done",
      dropped: "dropped",
    },
    question: (number: number) => `waits for your answer to question ${number}`,
    behind: (jobs: string) => `waits for ${jobs}`,
    behindBlocked: (job: string) => `waits for ${job}, which is blocked`,
    holds: { frozen: "frozen", budget: "the day's budget is used up", paused: "the team is paused" },
    reviewer: (name: string) => `with ${name}`,
    checking: "its proof is being checked",
    notRunning: (name: string) => `${name} is not running: \`chief start ${name}\` starts it`,
    line: (id: string, state: string, text: string) => `${id} (${state}): ${text}`,
    because: (state: string, why: string) => `${state}, ${why}`,
    none: "There are no jobs. `chief job add <member> <text>` adds one.",
    more: (count: number) => `${count} more after that`,
    added: (count: number, to: string, inOrder: boolean) =>
      `${count === 1 ? "A job" : `${count} jobs`} for ${to}${inOrder && count > 1 ? ", each after the one before" : ""}:`,
    repeat: "These are on the list already:",
    leftOut: (text: string) => `Left out of what goes with it: "${text}"`,
    isList: (count: number) => `That is one job. With --list it would have been ${count}.`,
    awake: "This computer is kept from falling asleep while work is open. Closing its lid still stops everything.",
    notAwake: (why: string) =>
      `This computer could not be kept awake (${why}). If it sleeps, everything stops, so switch its sleep off before you leave.`,
    dry: (count: number) =>
      count === 1
        ? "That was the only job, and the list is empty."
        : `All ${count} jobs are done, and the list is empty.`,
    toGo: (count: number) => `${count} ${count === 1 ? "job" : "jobs"} to go.`,
    stage: "Jobs",
  },
  {
    states: {
      queued: "排隊中",
      working: "進行中",
      in_review: "審查中",
      blocked: "卡住",
      done: "完成",
      dropped: "已取消",
    },
    question: (number) => `等你回答第 ${number} 題`,
    behind: (jobs) => `等待 ${jobs}`,
    behindBlocked: (job) => `等待 ${job}，而它卡住了`,
    holds: { frozen: "已凍結", budget: "今天的預算用完了", paused: "團隊已暫停" },
    reviewer: (name) => `在 ${name} 手上`,
    checking: "證據正在驗證",
    notRunning: (name) => `${name} 沒有在執行，可以用 \`chief start ${name}\` 啟動`,
    line: (id, state, text) => `${id}（${state}）：${text}`,
    because: (state, why) => `${state}，${why}`,
    none: "目前沒有任務。`chief job add <成員> <內容>` 可以新增。",
    more: (count) => `之後還有 ${count} 項`,
    added: (count, to, inOrder) => `給 ${to} 的 ${count} 項任務${inOrder && count > 1 ? "，依序進行" : ""}：`,
    repeat: "這些已經在清單上了：",
    leftOut: (text) => `沒有一起傳的是：「${text}」`,
    isList: (count) => `這算一項任務。加上 --list 會分成 ${count} 項。`,
    awake: "有工作時，這台電腦不會自動休眠。但闔上螢幕仍然會讓一切停止。",
    notAwake: (why) => `無法讓這台電腦保持清醒（${why}）。它一休眠，一切都會停止，所以離開前請關閉它的自動休眠。`,
    dry: (count) => `${count} 項任務全部完成，清單空了。`,
    toGo: (count) => `還有 ${count} 項任務。`,
    stage: "任務",
  },
);

export const jobWords = (language: Language) => phrases[language];

/** What a reviewer's note recommends is the note itself. */
export const textOfJob = (team: Team, { words, notes }: Job): string =>
  notes.map((number) => wordingOf(team, team.get("questions", String(number))).recommended).join("\n") ||
  team.get("words", words).text;

export const gistOfJob = (team: Team, job: Job, longest = GIST): string => clip(textOfJob(team, job), longest);

function describeBlocker(by: Blocker, language: Language): string {
  const t = phrases[language];
  switch (by.kind) {
    case "question":
      return t.question(by.number);
    case "trouble":
      return describeTrouble(by.trouble, language);
    case "hold":
      return t.holds[by.hold];
    case "job":
      return t.behindBlocked(by.job);
  }
}

/** What the state alone does not say. */
export function whyOfJob(team: Team, { job, standing }: JobView): string | null {
  const { language } = team.charter.settings;
  const t = phrases[language];
  if (standing.state === "blocked") return describeBlocker(standing.by, language);
  if (standing.state === "in_review") return standing.by ? t.reviewer(standing.by) : t.checking;
  if (standing.state !== "queued") return null;
  if (standing.waitsFor.length > 0) return t.behind(list(language, standing.waitsFor));
  const hold = holdOn(team, job.member);
  return hold && t.holds[hold];
}

export function stateOfJob(team: Team, view: JobView): string {
  const t = phrases[team.charter.settings.language];
  const [state, why] = [t.states[view.standing.state], whyOfJob(team, view)];
  return why ? t.because(state, why) : state;
}

export const jobLine = (team: Team, view: JobView): string =>
  phrases[team.charter.settings.language].line(view.job.id, stateOfJob(team, view), gistOfJob(team, view.job));

/** Public, as docs/reference/commands.md says. */
export function jobJson(team: Team, view: JobView) {
  const { id, member, report } = view.job;
  const after = awaitedBy(team, view.job).map((it) => it.id);
  return {
    id,
    member,
    text: textOfJob(team, view.job),
    state: view.standing.state,
    why: whyOfJob(team, view),
    after,
    report,
  };
}

/** Each member's in their order, with those that are over at the end. */
export function jobListBlocks(team: Team, views: readonly JobView[]): Block[] {
  const t = phrases[team.charter.settings.language];
  if (views.length === 0) return [paragraph(t.none)];
  const members = new Set(views.map(({ job }) => job.member));
  return [...members].flatMap((member) => [
    heading(member),
    bullets(views.flatMap((view) => (view.job.member === member ? jobLine(team, view) : []))),
  ]);
}

/** For each member what is held up, and the first few that are still to come. */
export function comingJobs(team: Team): NextAction[] {
  const t = phrases[team.charter.settings.language];
  const views = viewsOf(team, unfinishedJobs(team)).filter(({ standing }) => standing.state !== "working");
  return [...new Set(views.map(({ job }) => job.member))].flatMap((who) => {
    const own = views.filter(({ job }) => job.member === who);
    const shown = own.slice(0, MOST_NEXT).map((view) => jobLine(team, view));
    const rest = own.length > MOST_NEXT ? [t.more(own.length - MOST_NEXT)] : [];
    return [...shown, ...rest].map((what) => ({ who, what }));
  });
}

const DONE_ON_ROADMAP = 20;

/** The chief's own stages, if it keeps any, and then the jobs, whose ticks nobody has to keep. */
export function roadmapOf(team: Team): Stage[] {
  const views = listedJobs(team, DONE_ON_ROADMAP).filter(({ job }) => job.outcome !== "dropped");
  const queued = views.filter(({ job }) => job.outcome === null && job.takenAt === null);
  const firstOf = new Map(queued.toReversed().map(({ job }) => [job.member, job]));
  const stateOf = (job: Job): Stage["items"][number]["state"] => {
    if (job.outcome) return "done";
    if (job.takenAt !== null) return "now";
    return firstOf.get(job.member) === job ? "next" : "later";
  };
  const ordered = [...views.filter(({ job }) => job.outcome).reverse(), ...views.filter(({ job }) => !job.outcome)];
  const items = ordered.map(({ job }) => ({ what: gistOfJob(team, job, 200), state: stateOf(job) }));
  const { stage } = phrases[team.charter.settings.language];
  return [...team.values.roadmap, ...(items.length > 0 ? [{ stage, items }] : [])];
}

const MOST_CONFIRMED = 10;

export function addedJobsBlocks(team: Team, jobs: readonly Job[], { repeat = false } = {}): Block[] {
  const t = phrases[team.charter.settings.language];
  const [{ member = "", series = null } = {}] = jobs;
  const lines = jobs.slice(0, MOST_CONFIRMED).map((job) => `${job.id}: ${gistOfJob(team, job)}`);
  const hold = holdOn(team, member);
  const obstacle = hold ? t.holds[hold] : running(sessionOf(team, member)) ? null : t.notRunning(member);
  return [
    paragraph(repeat ? t.repeat : t.added(jobs.length, member, series !== null)),
    bullets([
      ...lines,
      ...(jobs.length > MOST_CONFIRMED ? [t.more(jobs.length - MOST_CONFIRMED)] : []),
      ...(obstacle ? [obstacle] : []),
    ]),
  ];
}
