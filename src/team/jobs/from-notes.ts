// Makes a job of a reviewer's note on a job's work, once the owner has not turned it down.
//
// Sent as mail it would land in the middle of the next job, and be neither reviewed by itself nor in the recap.

import type { Draft, Team } from "../core/draft.ts";
import type { Job } from "../core/records/jobs.ts";
import { hasGoneOut } from "../mail/job-mail.ts";
import { subjectOf } from "../questions/questions.ts";
import { addJob, dropJob } from "./list.ts";
import { jobsOf, openJobs } from "./order.ts";

const isWanted = (team: Team, number: number): boolean => {
  const { outcome } = team.get("questions", String(number));
  return outcome?.kind === "assumed" || (outcome?.kind === "answered" && outcome.verdict !== "no");
};

/** Its mail is written when it leaves, from the answers as they are then. */
const isUnsent = (team: Team, job: Job): boolean => job.outcome === null && !hasGoneOut(team, job);

/** For a question that has just been settled. Returns whether a job carries that to `member`, so that it needs no mail. */
export function takeUpNote(team: Draft, number: number, member: string | null): boolean {
  const question = team.get("questions", String(number));
  const review = subjectOf(question, "review_note")?.report;
  if (review === undefined || question.job === null || member === null) return false;
  const job = team.get("jobs", question.job);
  if (job.notes.includes(number)) return changeNote(team, job, number);
  if (!isWanted(team, number)) return false;
  const isOfSameReview = ({ notes: [first] }: Job) =>
    first !== undefined && subjectOf(team.get("questions", String(first)), "review_note")?.report === review;
  const sibling = jobsOf(team, member).find((it) => isOfSameReview(it) && isUnsent(team, it));
  const id =
    sibling?.id ??
    addJob(team, {
      ...{ member, words: job.words, list: null, context: null, notes: [], series: null },
      // It goes next, once the work that it is about has landed.
      place: (openJobs(team)[0]?.place ?? 0) - 1,
      after: [job.id],
    });
  team.update("jobs", id, { notes: [...(sibling?.notes ?? []), number] });
  team.update("questions", question.id, { job: id });
  return true;
}

function changeNote(team: Draft, job: Job, number: number): boolean {
  if (!isUnsent(team, job)) return false;
  if (isWanted(team, number)) return true;
  if (job.notes.length === 1) dropJob(team, job.id);
  else team.update("jobs", job.id, { notes: job.notes.filter((it) => it !== number) });
  return true;
}
