// A question is first taken to be about the job that its member read of last. With two in hand, what it says tells more.

import type { Draft, Team } from "../core/draft.ts";
import type { Question } from "../core/records/questions.ts";
import { unreadRecalls } from "../mail/job-mail.ts";
import { subjectOf } from "../questions/questions.ts";
import { jobOfCommit } from "../work/job-links.ts";
import { jobsOf } from "./order.ts";

function jobMeantBy(team: Team, question: Question): string | null {
  const { from, body, job } = question;
  const tip = subjectOf(question, "call")?.call.pushes?.[0]?.tip;
  const pushed = tip ? jobOfCommit(team, tip) : undefined;
  if (pushed !== undefined) return pushed;
  const mentioned: string[] = ("subject" in body ? null : (body.blocks ?? body.text).match(/\bJ\d+\b/g)) ?? [];
  if (mentioned.length === 0) return job;
  const [only, second] = jobsOf(team, from).filter(({ id, takenAt }) => takenAt !== null && mentioned.includes(id));
  if (!only && unreadRecalls(team, from).some((id) => mentioned.includes(id))) return null;
  return only && !second ? only.id : job;
}

export function linkQuestions(team: Draft): void {
  for (const question of team.open("questions")) {
    // A commit may be reported for its job only after its push was held.
    const job = question.askedAt === team.now || question.job === null ? jobMeantBy(team, question) : question.job;
    if (job !== question.job) team.update("questions", question.id, { job });
  }
}
