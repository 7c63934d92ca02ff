// Which job a report or a commit belongs to.

import type { Draft, Team } from "../core/draft.ts";
import type { Job } from "../core/records/jobs.ts";
import type { MemberSession, Session } from "../core/records/sessions.ts";
import type { Report } from "../core/records/work.ts";
import { refuse } from "../core/refusal.ts";
import { jobAt } from "../mail/job-mail.ts";
import { owedBy } from "./assignments.ts";
import { replacedBy } from "./facts.ts";
import { leadReportOn } from "./pieces.ts";

/** By its id or its bare number. */
export function jobCalled(team: Team, wanted: string): Job {
  const id = `J${wanted.trim().replace(/^[j#]/i, "")}`;
  return (
    team.find("jobs", id) ?? refuse({ code: "unknown_job", id: wanted, open: team.open("jobs").map((it) => it.id) })
  );
}

/** Something has come of it, so it gets its reminders anew. */
export function jobMovedOn(team: Draft, id: string): void {
  team.update("jobs", id, { nudges: 0, stalledOn: null });
}

export function jobTaken(team: Draft, id: string, at: number): void {
  const { member, takenAt } = team.get("jobs", id);
  if (takenAt !== null) return;
  team.update("jobs", id, { takenAt: at });
  team.journal({ kind: "job_taken", member, job: id });
}

/** The job of its own that a session is at, if that is not finished. */
export function jobInHand(team: Team, session: Session | undefined): Job | undefined {
  const job = team.find("jobs", jobAt(team, session) ?? "");
  return job?.member === session?.member && job?.outcome === null ? job : undefined;
}

/** With this in place of a job, a report is a step on the way, or about other work. */
export const NO_JOB = "none";

type Saying = Pick<Report, "commit" | "claims" | "verdict"> & { named: string | null; subject: string | null };

/** The job of the report that first had this work, or an earlier version of it. */
function jobOfWork(team: Team, subject: string | null): string | null {
  const versions = subject === null ? [] : [subject, ...replacedBy(team, subject).toReversed()];
  return versions.map((it) => leadReportOn(team, it)?.job).find(Boolean) ?? null;
}

/**
 * The job that a report belongs to, and whether it is its member's word that the job is finished. We take that for granted
 * only of new work, with proof, from a member that has nothing else in hand.
 */
export function jobOfReport(team: Team, session: MemberSession, saying: Saying) {
  const { named, subject, commit, claims, verdict } = saying;
  const { member } = session;
  const known = jobOfWork(team, subject);
  // New work that follows from a job that is over, such as on a reviewer's note, is no part of it.
  const current = team.open("jobs").find(({ id }) => id === session.job)?.id;
  const isStep = named?.trim().toLowerCase() === NO_JOB;
  const job = named === null || isStep ? team.find("jobs", known ?? current ?? "") : jobCalled(team, named);
  if (!job) return { job: null, finishes: false };
  const isOwn = job.member === member;
  if (named !== null && !isStep && !isOwn && verdict === null && job.id !== session.job)
    refuse({ code: "not_your_job", id: job.id, member: job.member });
  const owed = owedBy(team, member).filter((it) => it.isOwed);
  const isBusyElsewhere = owed.some((it) => it.job !== job.id);
  const isKnownToFinish = known !== null && job.report !== null;
  const isMeant =
    named === null ? isKnownToFinish || (claims.length > 0 && known === null && !isBusyElsewhere) : !isStep;
  const isShown = commit !== null || !job.hasCommits;
  return { job: job.id, finishes: isOwn && job.outcome === null && isMeant && isShown };
}
