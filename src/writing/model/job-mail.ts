// What a member is told about a job: when it gets one, when one is taken from it, and when other mail is about one.

import type { Team } from "../../team/core/draft.ts";
import type { Job } from "../../team/core/records/jobs.ts";
import type { Content, Message, Words } from "../../team/core/records/mail.ts";
import type { Question } from "../../team/core/records/questions.ts";
import type { Report } from "../../team/core/records/work.ts";
import { clip } from "../../team/core/text.ts";
import { jobsOf } from "../../team/jobs/order.ts";
import { jobOfMessage } from "../../team/mail/job-mail.ts";
import { reviewersFor } from "../../team/work/reviews.ts";
import { wordingOf } from "../owner/questions/questions.ts";
import { shortCommit } from "../owner/reports.ts";
import { gistOfJob } from "../owner/work/jobs.ts";
import { catalogue, list } from "../render/catalogue.ts";
import { fateOf } from "./lookups.ts";

const phrases = catalogue(
  {
    fresh: (id: string) => `Job ${id}.`,
    again: (id: string) =>
      `Job ${id} is not finished, and nobody is working on it. Go on from where it stands, and do not start over.`,
    context: "[With it the owner said this:]",
    notes: "Act on what the review of your work left as notes. The job that it was a review of:",
    note: (number: number, text: string) => `The note of question ${number}: ${text}`,
    ruled: (id: string) => `[The owner has ruled on it in ${id}, quoted below. Do as that says.]`,
    assumed: "[The owner did not answer in time, so a yes is assumed. That is no word of theirs.]",
    list: (id: string) =>
      `[It is one item of the list ${id}, which \`read\` has. Do only this one: the others come as jobs of their own.]`,
    buildsOn: (id: string, commit: string) =>
      `[It comes after ${id}, which is commit ${commit}. If your checkout lacks that, merge it first.]`,
    setAside: (ids: string) => `[${ids} waits for the owner. Keep that work out of this job's commits.]`,
    how: (id: string, isReviewed: boolean) =>
      `[When it is finished, commit and call \`report\` with your proof and job: "${id}", and end your turn.${isReviewed ? " It goes to review by itself, with no `next`." : ""} ` +
      "If it needs the owner or cannot be done, `ask` with `blocks`. They read nothing else that you say.]",
    dropped: (id: string) => `The owner has dropped job ${id}. Stop work on it, and report and push none of it:`,
    given: (id: string, to: string) =>
      `The owner has given job ${id} to ${to}. Stop work on it, and leave what you have committed:`,
    about: (id: string, text: string) => `This is for job ${id}: ${text}`,
  },
  {
    fresh: (id) => `任務 ${id}。`,
    again: (id) => `任務 ${id} 還沒完成，也沒有人在做。請從目前的進度繼續，不要重頭開始。`,
    context: "[所有者同時還說了：]",
    notes: "請處理審查你的工作時留下的建議。被審查的任務是：",
    note: (number, text) => `第 ${number} 題的建議：${text}`,
    ruled: (id) => `[所有者已在 ${id} 做出決定，引述如下。請照著做。]`,
    assumed: "[所有者逾時未答，所以假定為「是」。這不是所有者的話。]",
    list: (id) => `[這是清單 ${id} 的其中一項，全文可以用 \`read\` 查看。只做這一項：其他項目會另外交給你。]`,
    buildsOn: (id, commit) => `[它接在 ${id} 之後，也就是提交 ${commit}。如果你的工作目錄還沒有它，請先合併。]`,
    setAside: (ids) => `[${ids} 正在等所有者。不要把那些變更放進這項任務的提交。]`,
    how: (id, isReviewed) =>
      `[完成後請提交，呼叫 \`report\` 並附上證據與 job: "${id}"，然後結束這一回合。${isReviewed ? "它會自動送去審查，不必填 `next`。" : ""}` +
      "需要所有者或做不到時，請用 `ask` 並填寫 `blocks`。你說的其他話，所有者都看不到。]",
    dropped: (id) => `所有者取消了任務 ${id}。請停止這項工作，不要回報也不要推送：`,
    given: (id, to) => `所有者把任務 ${id} 交給了 ${to}。請停止這項工作，已提交的部分保持原樣：`,
    about: (id, text) => `這是任務 ${id} 的事：${text}`,
  },
);

/** `quote` gives the paragraphs of some words of the owner's, and `safe` keeps a session's from passing for those. */
type Pen = { quote(words: Words): string[]; safe(text: string): string };

function notesOf(team: Team, { notes }: Job, { quote, safe }: Pen): string[] {
  const t = phrases[team.charter.settings.language];
  const questions = notes.map((number) => team.get("questions", String(number)));
  const rulingOf = ({ outcome }: Question) => (outcome?.kind === "answered" ? outcome.words : null);
  return [
    ...questions.map((question) => {
      const [note, ruling] = [safe(wordingOf(team, question).recommended ?? ""), rulingOf(question)];
      return `${t.note(question.number, note)}\n${ruling === null ? t.assumed : t.ruled(ruling)}`;
    }),
    ...[...new Set(questions.flatMap((it) => rulingOf(it) ?? []))].flatMap((id) => quote(team.get("words", id))),
  ];
}

export function jobText(team: Team, { job: id, isAgain }: Content & { kind: "job" }, pen: Pen) {
  const { quote } = pen;
  const { language } = team.charter.settings;
  const t = phrases[language];
  const job = team.get("jobs", id);
  const words = team.get("words", job.words);
  const waiting = jobsOf(team, job.member).filter((it) => it.id !== id && it.takenAt !== null && it.outcome === null);
  const context = job.context === null ? null : team.get("words", job.context);
  const source = job.list === null ? words : team.get("words", job.list);
  return [
    (isAgain ? t.again : t.fresh)(id),
    job.notes.length > 0 ? t.notes : null,
    // The note that something was kept back comes last, and is not about the other items.
    ...quote({ ...words, part: context || job.notes.length > 0 ? null : source.part }),
    ...(context ? [t.context, ...quote({ ...context, part: source.part, images: [] })] : []),
    ...notesOf(team, job, pen),
    job.list && t.list(job.list),
    ...job.after.map((earlier) => {
      const { member, report } = team.get("jobs", earlier);
      const commit = member !== job.member && team.find("reports", report ?? "")?.commit;
      return commit ? t.buildsOn(earlier, shortCommit(commit)) : null;
    }),
    waiting.length > 0
      ? t.setAside(
          list(
            language,
            waiting.map((it) => it.id),
          ),
        )
      : null,
    t.how(id, reviewersFor(team, job.member).length > 0),
  ];
}

export function recallText(team: Team, { job: id, to }: Content & { kind: "recalled" }): string[] {
  const t = phrases[team.charter.settings.language];
  return [to === null ? t.dropped(id) : t.given(id, to), gistOfJob(team, team.get("jobs", id), 200)];
}

const LONGEST = 1000;

/** A reviewer has not seen what was asked for, and a member may have gone on to another job since it asked. */
export function aboutJob(team: Team, message: Message): string | null {
  const id = message.content.kind === "job" ? null : jobOfMessage(team, message);
  if (id === null) return null;
  const job = team.get("jobs", id);
  const isForReviewer = message.content.kind === "handoff" && message.to !== job.member;
  const about = phrases[team.charter.settings.language].about(id, gistOfJob(team, job, isForReviewer ? LONGEST : 200));
  return [about, ...(isForReviewer ? decisionsOn(team, job) : [])].join("\n");
}

const decisionsOn = (team: Team, { settled }: Job): string[] =>
  settled
    .map((number) => team.get("questions", String(number)))
    .flatMap((it) =>
      it.body.kind === "decision" ? `- ${clip(wordingOf(team, it).text, 300)} [${fateOf(team, it)}]` : [],
    );

/** For the member's reply from `report`. */
export function jobAfterReport(team: Team, { id, job: jobId, by, verdict, claims }: Report): string | null {
  const begun = jobsOf(team, by).flatMap((it) => (it.takenAt !== null && it.report === null ? it.id : []));
  if (jobId === null && verdict === null && begun.length > 0)
    return `It counts for no job. If it finishes ${begun.join(" or ")}, report it again with that as \`job\`.`;
  const job = jobId === null ? null : team.get("jobs", jobId);
  if (job?.member !== by || job.outcome !== null) return null;
  if (job.report === id)
    return claims.length > 0 || verdict
      ? null
      : `It tells the owner that ${job.id} is finished. If you could not do it, \`ask\` with \`blocks\` before your turn ends.`;
  const proof = job.hasCommits ? " and its last commit as proof" : "";
  return `Job ${job.id} stays open. When it is finished, report with job: "${job.id}"${proof}.`;
}
