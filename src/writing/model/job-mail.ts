// What a member is told about a job: when it gets one, when one is taken from it, and when other mail is about one.

import type { Team } from "../../team/core/draft.ts";
import type { Content, Words } from "../../team/core/records/mail.ts";
import type { Report } from "../../team/core/records/work.ts";
import { jobsOf } from "../../team/jobs/order.ts";
import { reviewersFor } from "../../team/work/reviews.ts";
import { gistOfJob } from "../owner/work/jobs.ts";
import { catalogue, list } from "../render/catalogue.ts";

const phrases = catalogue(
  {
    fresh: (id: string) => `Job ${id}.`,
    again: (id: string) =>
      `Job ${id} is not finished, and nobody is working on it. Go on from where it stands, and do not start over.`,
    context: "[With it the owner said this:]",
    list: (id: string) =>
      `[It is one item of the list ${id}, which \`read\` has. Do only this one: the others come as jobs of their own.]`,
    setAside: (ids: string) => `[${ids} waits for the owner. Keep that work out of this job's commits.]`,
    how: (id: string, isReviewed: boolean) =>
      `[When it is finished, commit and call \`report\` with your proof and job: "${id}", and end your turn.${isReviewed ? " It goes to review by itself." : ""} ` +
      "If it needs the owner, `ask` with `blocks`. They read nothing else that you say.]",
    dropped: (id: string) => `The owner has dropped job ${id}. Stop work on it, and report and push none of it:`,
    given: (id: string, to: string) =>
      `The owner has given job ${id} to ${to}. Stop work on it, and leave what you have committed:`,
    about: (id: string, words: string, text: string) => `This is for job ${id} (\`read\` has it as ${words}): ${text}`,
  },
  {
    fresh: (id) => `任務 ${id}。`,
    again: (id) => `任務 ${id} 還沒完成，也沒有人在做。請從目前的進度繼續，不要重頭開始。`,
    context: "[所有者同時還說了：]",
    list: (id) => `[這是清單 ${id} 的其中一項，全文可以用 \`read\` 查看。只做這一項：其他項目會另外交給你。]`,
    setAside: (ids) => `[${ids} 正在等所有者。不要把那些變更放進這項任務的提交。]`,
    how: (id, isReviewed) =>
      `[完成後請提交，呼叫 \`report\` 並附上證據與 job: "${id}"，然後結束這一回合。${isReviewed ? "它會自動送去審查。" : ""}` +
      "需要所有者時，請用 `ask` 並填寫 `blocks`。你說的其他話，所有者都看不到。]",
    dropped: (id) => `所有者取消了任務 ${id}。請停止這項工作，不要回報也不要推送：`,
    given: (id, to) => `所有者把任務 ${id} 交給了 ${to}。請停止這項工作，已提交的部分保持原樣：`,
    about: (id, words, text) => `這是任務 ${id} 的事（用 \`read\` 查 ${words} 可看全文）：${text}`,
  },
);

/** `quote` gives the paragraphs of some words of the owner's. */
export function jobText(
  team: Team,
  { job: id, isAgain }: Content & { kind: "job" },
  quote: (words: Words) => string[],
) {
  const { language } = team.charter.settings;
  const t = phrases[language];
  const job = team.get("jobs", id);
  const words = team.get("words", job.words);
  const waiting = jobsOf(team, job.member).filter((it) => it.id !== id && it.takenAt !== null && it.outcome === null);
  const source = job.list === null ? words : team.get("words", job.list);
  return [
    (isAgain ? t.again : t.fresh)(id),
    // An item is a part too, but the note for a part is about what was kept back.
    ...quote({ ...words, part: source.part }),
    ...(job.context === null
      ? []
      : [t.context, ...quote({ ...team.get("words", job.context), part: null, images: [] })]),
    job.list && t.list(job.list),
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
export function aboutJob(team: Team, id: string | null): string | null {
  const job = id === null ? null : team.get("jobs", id);
  return job && phrases[team.charter.settings.language].about(job.id, job.words, gistOfJob(team, job, LONGEST));
}

/** For the member's reply from `report`. */
export function jobAfterReport(team: Team, { id, job: jobId, by }: Report): string | null {
  const job = jobId === null ? null : team.get("jobs", jobId);
  if (job?.member !== by || job.outcome !== null || job.report === id) return null;
  const proof = job.hasCommits ? " and its last commit as proof" : "";
  return `Job ${job.id} stays open. When it is finished, report with job: "${job.id}"${proof}.`;
}
