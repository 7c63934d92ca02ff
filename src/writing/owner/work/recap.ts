// The recap in three lines: what got done and at what cost, what is under way or stuck, and what needs the owner.

import type { Team } from "../../../team/core/draft.ts";
import type { Language } from "../../../team/core/records/charter.ts";
import type { Question } from "../../../team/core/records/questions.ts";
import { clip } from "../../../team/core/text.ts";
import type { JobView } from "../../../team/jobs/standing.ts";
import { sentencesOf } from "../../../team/mail/sentences.ts";
import type { Recap } from "../../../team/owner/recap.ts";
import { isOptional } from "../../../team/questions/questions.ts";
import { pieceOf } from "../../../team/work/pieces.ts";
import { catalogue, clockTime, inSentences, isoTime, list } from "../../render/catalogue.ts";
import type { Block } from "../../render/document.ts";
import { bullets, heading, paragraph, render } from "../../render/document.ts";
import { describeFreeze } from "../authority/freeze.ts";
import { doneLine, gistOf } from "../done.ts";
import { whatIsOwed } from "../next-steps.ts";
import { describeAssumed } from "../questions/decided.ts";
import { wordingOf } from "../questions/questions.ts";
import { allClearOf } from "../questions/round.ts";
import { describeTrouble } from "../troubles.ts";
import { gistOfJob, jobJson, jobLine, whyOfJob } from "./jobs.ts";
import { describeBudget, describeDollars, spendJson } from "./spending.ts";

/** Of each kind, in three lines. */
const MOST_NAMED = 3;
const GIST = 40;

const phrases = catalogue(
  {
    since: (time: string) => `Since ${time}:`,
    sinceStart: "So far:",
    finished: (count: number, pushed: number, names: string) =>
      `${count} finished${pushed === 0 ? "" : pushed === count ? " and pushed" : `, ${pushed} of them pushed`} (${names}).`,
    claimed: (what: string) => `${what}, not verified`,
    nothingFinished: "nothing finished.",
    spent: (dollars: string) => `Spent: ${dollars}.`,
    inProgress: (names: string) => `In progress: ${names}.`,
    by: (member: string, what: string) => `${what} (${member})`,
    queued: (count: number) => `${count} more queued.`,
    stuck: (names: string) => `Stuck: ${names}.`,
    because: (what: string, why: string) => `${what} (${why})`,
    atRest: "Nothing is in progress or stuck.",
    assumed: (names: string) => `Assumed for you, and yours to change: ${names}.`,
    question: (number: number, text: string) => `question ${number} (${text})`,
    needs: (names: string) => `Waiting for you: ${names}.`,
    optional: (numbers: string) => `Optional: question ${numbers}.`,
    more: (count: number) => `${count} more`,
    semicolon: "; ",
    titles: { finished: "Finished", inProgress: "In progress", stuck: "Stuck", assumed: "Assumed for you" },
  },
  {
    since: (time) => `自 ${time} 起：`,
    sinceStart: "到目前為止：",
    finished: (count, pushed, names) => `完成 ${count} 項${pushed > 0 ? `，${pushed} 項已推送` : ""}（${names}）。`,
    claimed: (what) => `${what}，未經驗證`,
    nothingFinished: "沒有完成的工作。",
    spent: (dollars) => `花費：${dollars}。`,
    inProgress: (names) => `進行中：${names}。`,
    by: (member, what) => `${what}（${member}）`,
    queued: (count) => `另有 ${count} 項排隊中。`,
    stuck: (names) => `卡住：${names}。`,
    because: (what, why) => `${what}（${why}）`,
    atRest: "沒有進行中或卡住的工作。",
    assumed: (names) => `已照建議代為決定，你可以更改：${names}。`,
    question: (number, text) => `第 ${number} 題（${text}）`,
    needs: (names) => `等你處理：${names}。`,
    optional: (numbers) => `可不答：第 ${numbers} 題。`,
    more: (count) => `另外 ${count} 項`,
    semicolon: "；",
    titles: { finished: "已完成", inProgress: "進行中", stuck: "卡住", assumed: "已照建議代為決定" },
  },
);

function named<Item>(language: Language, items: readonly Item[], name: (item: Item) => string): string {
  const t = phrases[language];
  const rest = items.length > MOST_NAMED ? [t.more(items.length - MOST_NAMED)] : [];
  return [...items.slice(0, MOST_NAMED).map((item) => name(item).replace(/[.。]$/, "")), ...rest].join(t.semicolon);
}

const nameOfFinished = (team: Team, { job, report }: Recap["finished"][number], longest: number): string =>
  job ? gistOfJob(team, team.get("jobs", job), longest) : gistOf(team.get("reports", report), longest);

function whatGotDone(team: Team, { since, finished, spent }: Recap): string {
  const { language } = team.charter.settings;
  const t = phrases[language];
  const workOf = ({ report }: Recap["finished"][number]) => pieceOf(team, team.get("reports", report));
  const pushed = finished.filter((it) => workOf(it).isPushed);
  const latest = named(language, finished.toReversed(), (it) => {
    const name = nameOfFinished(team, it, GIST);
    return workOf(it).isVerified ? name : t.claimed(name.replace(/[.。]$/, ""));
  });
  return inSentences(
    language,
    since > 0 ? t.since(clockTime(since)) : t.sinceStart,
    finished.length > 0 ? t.finished(finished.length, pushed.length, latest) : t.nothingFinished,
    t.spent(describeDollars(spent, language)),
  );
}

const underWay = (team: Team, { inProgress, atWork }: Recap, longest: number) => [
  ...inProgress.map(({ job }) => ({ member: job.member, what: gistOfJob(team, job, longest) })),
  ...atWork.map((it) => ({ member: it.member, what: clip(whatIsOwed(team, it), longest) })),
];

/** The cause first, and then the jobs that only wait for it. */
const causesFirst = (stuck: readonly JobView[]): JobView[] =>
  stuck.toSorted((a, b) => Number(a.job.takenAt === null) - Number(b.job.takenAt === null));

function whatIsUnderWay(team: Team, recap: Recap): string {
  const { language } = team.charter.settings;
  const t = phrases[language];
  const { stuck, queued, assumed } = recap;
  const busy = underWay(team, recap, GIST);
  const why = (view: JobView) => sentencesOf(whyOfJob(team, view) ?? "")[0]?.replace(/[.。]$/, "") ?? "";
  const taken = (it: Question) => t.question(it.number, clip(wordingOf(team, it).recommended ?? "", GIST));
  return inSentences(
    language,
    busy.length > 0 ? t.inProgress(named(language, busy, (it) => t.by(it.member, it.what))) : null,
    stuck.length > 0
      ? t.stuck(named(language, causesFirst(stuck), (it) => t.because(gistOfJob(team, it.job, GIST), why(it))))
      : null,
    busy.length + stuck.length === 0 ? t.atRest : null,
    queued.length > 0 ? t.queued(queued.length) : null,
    assumed.length > 0 ? t.assumed(named(language, assumed, taken)) : null,
  );
}

function whatNeedsThem(team: Team, { questions, troubles }: Recap): Block {
  const { language } = team.charter.settings;
  const t = phrases[language];
  const { budget } = team.values;
  const [optional, pressing] = [questions.filter(isOptional), questions.filter((it) => !isOptional(it))];
  const needs = [
    ...pressing.map((it) => t.question(it.number, clip(wordingOf(team, it).text, 2 * GIST))),
    ...troubles.map((trouble) => describeTrouble(trouble, language)),
  ];
  const text = inSentences(
    language,
    needs.length > 0 ? t.needs(named(language, needs, String)) : allClearOf(team),
    optional.length > 0
      ? t.optional(
          list(
            language,
            optional.slice(0, 10).map(({ number }) => number),
          ),
        )
      : null,
    describeFreeze(team)?.headline ?? null,
    budget?.level === "spent" ? describeBudget(budget, language) : null,
  );
  return pressing.length > 0 ? { kind: "marked", text } : paragraph(text);
}

/** Each block is one line. */
export const recapBlocks = (team: Team, recap: Recap): Block[] => [
  paragraph(whatGotDone(team, recap)),
  paragraph(whatIsUnderWay(team, recap)),
  whatNeedsThem(team, recap),
];

export const recapLines = (team: Team, recap: Recap): string[] =>
  recapBlocks(team, recap).map((block) => render([block], "terminal", team.charter.settings.mark));

/** With every item, and what was established of each that is finished. */
export function wholeRecapBlocks(team: Team, recap: Recap): Block[] {
  const t = phrases[team.charter.settings.language];
  const under = (title: string, lines: string[]) => (lines.length > 0 ? [heading(title), bullets(lines)] : []);
  return [
    paragraph(whatGotDone(team, recap)),
    ...under(
      t.titles.finished,
      recap.finished.map(({ report }) => doneLine(team, team.get("reports", report))),
    ),
    ...under(
      t.titles.inProgress,
      underWay(team, recap, 200).map((it) => t.by(it.member, it.what)),
    ),
    ...under(
      t.titles.stuck,
      causesFirst(recap.stuck).map((view) => jobLine(team, view)),
    ),
    ...under(
      t.titles.assumed,
      recap.assumed.map(({ number }) => describeAssumed(team, number)),
    ),
    whatNeedsThem(team, recap),
  ];
}

/** Public, as docs/reference/commands.md says. */
export function recapJson(team: Team, recap: Recap) {
  const { language } = team.charter.settings;
  const jobs = (views: readonly JobView[]) => views.map((view) => jobJson(team, view));
  const question = (it: Question) => {
    const { text, recommended } = wordingOf(team, it);
    return { number: it.number, text, recommended };
  };
  return {
    since: isoTime(recap.since),
    lines: recapLines(team, recap),
    finished: recap.finished.map((it) => ({ ...it, at: isoTime(it.at), text: nameOfFinished(team, it, 200) })),
    inProgress: jobs(recap.inProgress),
    queued: recap.queued.length,
    stuck: jobs(recap.stuck),
    assumed: recap.assumed.map(question),
    spent: spendJson(recap.spent),
    questions: recap.questions.map(question),
    problems: recap.troubles.map((trouble) => describeTrouble(trouble, language)),
  };
}
