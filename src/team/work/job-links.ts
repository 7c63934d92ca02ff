// Which job a report or a commit belongs to.

import type { Draft, Team } from "../core/draft.ts";
import type { Job } from "../core/records/jobs.ts";
import type { MemberSession, Session } from "../core/records/sessions.ts";
import type { Assignment, Report } from "../core/records/work.ts";
import { refuse } from "../core/refusal.ts";
import { hasGoneOut, jobAt, unreadRecalls } from "../mail/job-mail.ts";
import { sessionOf } from "../sessions/roster.ts";
import { owedBy } from "./assignments.ts";
import { isReviewed, replacedBy, subjectOfReport } from "./facts.ts";
import { leadReportOn } from "./pieces.ts";

/** By its id or its bare number. */
export function jobCalled(team: Team, wanted: string): Job {
  const id = `J${wanted.trim().replace(/^[j#]/i, "")}`;
  return (
    team.find("jobs", id) ?? refuse({ code: "unknown_job", id: wanted, open: team.open("jobs").map((it) => it.id) })
  );
}

/**
 * The job that one member writes to another about. A reviewer may have several members' jobs before it, and what an author
 * writes after a report is about that report's work, whatever else it has read of.
 */
export function jobBetween(team: Team, from: string, to: string): string | null {
  const memberOf = (job: string | null) => team.find("jobs", job ?? "")?.member;
  const sender = sessionOf(team, from);
  const reported = team.values.lately.reports
    .map((id) => team.get("reports", id))
    .findLast(({ by, turnAt }) => by === from && turnAt === sender?.progress.turnAt);
  if (reported?.verdict === null && reported.claims.length > 0) return reported.job;
  const owed = owedBy(team, from).filter((it) => it.job !== null);
  const asked = owed.findLast((it) => it.isOwed && it.from === to);
  if (asked) return asked.job;
  const job = (owed.findLast((it) => memberOf(it.job) === to) ?? reported ?? sender)?.job ?? null;
  return memberOf(job) === from || memberOf(job) === to ? job : null;
}

/** Something has come of it, so it gets its reminders anew. */
export function jobMovedOn(team: Draft, id: string): void {
  team.update("jobs", id, { nudges: 0, stalledOn: null });
}

const SETTLED_KEPT = 10;

export function questionSettled(team: Draft, id: string, number: number): void {
  const others = team.get("jobs", id).settled.filter((it) => it !== number);
  team.update("jobs", id, { settled: [...others, number].slice(-SETTLED_KEPT) });
  jobMovedOn(team, id);
}

/** All that was committed for it has passed, so it may end in work without a commit. That commit may have been other work's. */
export function stepPassed(team: Draft, id: string | null, author: string): void {
  const job = team.find("jobs", id ?? "");
  if (job?.member === author && job.report === null && !sessionOf(team, author)?.hasUnreportedCommit)
    team.update("jobs", job.id, { hasCommits: false });
}

export function jobTaken(team: Draft, id: string, at: number): void {
  const { member, takenAt } = team.get("jobs", id);
  if (takenAt !== null) return;
  team.update("jobs", id, { takenAt: at });
  team.journal({ kind: "job_taken", member, job: id });
}

/** Nobody waits for a reply to an assumed answer, but it may well set off work. */
export const isWork = (team: Team, { isOwed, source }: Assignment): boolean =>
  isOwed || team.find("messages", source)?.content.kind === "assumed";

const isAtOnly = (team: Team, { member }: Session, job: Job | undefined): boolean =>
  unreadRecalls(team, member ?? "").length === 0 &&
  owedBy(team, member ?? "").every((it) => it.job === job?.id || !isWork(team, it));

/** The unfinished job of its own that a session is at, if it has nothing else in hand. */
export function jobInHand(team: Team, session: Session | undefined): Job | undefined {
  const job = team.find("jobs", jobAt(team, session) ?? "");
  return job?.member === session?.member && job?.outcome === null && session && isAtOnly(team, session, job)
    ? job
    : undefined;
}

/** With this in place of a job, a report is a step on the way, or about other work. */
const isStep = (named: string | null): boolean => named?.trim().toLowerCase() === "none";

/** `uncommitted` is a file of its proof that git tracks, and whose change is in no commit. */
type Saying = Pick<Report, "commit" | "claims" | "verdict"> &
  Record<"named" | "subject" | "uncommitted", string | null>;

/** The commit, and then its earlier versions, newest first. */
const versionsOf = (team: Team, subject: string | null): string[] =>
  subject === null ? [] : [subject, ...replacedBy(team, subject).toReversed()];

const finishedWith = (team: Team, versions: readonly string[]): Job | undefined =>
  team
    .open("jobs")
    .find(({ report }) => report !== null && versions.includes(subjectOfReport(team.get("reports", report))));

/** Null for work that was reported with no job, and undefined for work that nobody has reported. */
export function jobOfCommit(team: Team, commit: string | null): string | null | undefined {
  const versions = versionsOf(team, commit);
  const leads = versions.flatMap((it) => leadReportOn(team, it) ?? []);
  return finishedWith(team, versions)?.id ?? leads.find((it) => it.job)?.job ?? leads[0]?.job;
}

/** The work was for a job that has been dropped since, or given to a member that has not taken it over. */
export function isRecalled(team: Team, subject: string): boolean {
  const lead = leadReportOn(team, subject);
  const job = team.find("jobs", lead?.job ?? "");
  if (!lead || !job) return false;
  const { member, takenAt, report, outcome } = job;
  const wasGivenAway = member !== lead.by && (takenAt === null || lead.at < takenAt);
  const isTakenOver = report !== null && subjectOfReport(team.get("reports", report)) === subject;
  return outcome === "dropped" || (wasGivenAway && !isTakenOver);
}

function isJobAgain(team: Team, { source }: Assignment): boolean {
  const content = team.find("messages", source)?.content;
  return content?.kind === "job" && content.isAgain;
}

/** What a report that names no job is about. A guess between two things would have one finish the other, so we make none. */
function presumedJob(team: Team, session: MemberSession, { subject, claims, verdict }: Saying) {
  const finished = finishedWith(team, versionsOf(team, subject));
  if (finished) return { job: finished, isMeant: true };
  const known = jobOfCommit(team, subject);
  const isAftermath = verdict !== null || claims.some(({ kind }) => kind === "pushed");
  // Work that was reported with no job may be a job's after all, but only if that job has been asked for again.
  const mayBeMisfiled = !isAftermath && owedBy(team, session.member).some((it) => isJobAgain(team, it));
  if (known || (known === null && !mayBeMisfiled)) return { job: team.find("jobs", known ?? ""), isMeant: false };
  const job = team.open("jobs").find(({ id }) => id === session.job);
  const isAboutIt = claims.length === 0 || verdict !== null || (job?.outcome === null && isAtOnly(team, session, job));
  return { job: isAboutIt ? job : undefined, isMeant: isAtOnly(team, session, job) };
}

/**
 * The job that a report belongs to, and whether it is its member's word that the job is finished. We take that for granted
 * only of a new version of what it called finished before, or of new work, with proof, when it has nothing else in hand.
 */
export function jobOfReport(team: Team, session: MemberSession, saying: Saying) {
  const { named, commit, claims, verdict } = saying;
  const isNamed = named !== null && !isStep(named);
  const { job, isMeant } = isNamed
    ? { job: jobCalled(team, named), isMeant: true }
    : presumedJob(team, session, saying);
  // New work is no part of a job that is over, whatever its member calls it.
  const isAfterwards = job?.closedAt !== null && verdict === null && jobOfCommit(team, saying.subject) !== job?.id;
  if (!job || isAfterwards) return { job: null, finishes: false };
  const isOwn = job.member === session.member;
  if (isNamed && !isOwn && verdict === null && job.id !== session.job)
    refuse({ code: "not_your_job", id: job.id, member: job.member });
  const isSaid = isNamed || (isMeant && !isStep(named) && claims.length > 0);
  const isShown = commit !== null || !job.hasCommits;
  const finishes = isOwn && job.outcome === null && isSaid && isShown && !isPushOfEarlier(team, job, saying);
  if (finishes) refuseFalseFinish(team, job, saying);
  return { job: job.id, finishes };
}

/** An approval may come late, for a version that has been amended since. */
function isPushOfEarlier(team: Team, { report }: Job, { subject, claims }: Saying): boolean {
  const earlier = report === null ? [] : replacedBy(team, subjectOfReport(team.get("reports", report)));
  return claims.some(({ kind }) => kind === "pushed") && earlier.includes(subject ?? "");
}

function refuseFalseFinish(team: Team, job: Job, { subject, claims, verdict, uncommitted }: Saying): void {
  const { id, member, takenAt } = job;
  if (!hasGoneOut(team, job)) refuse({ code: "job_not_begun", id });
  if (verdict !== null || claims.some(({ kind }) => kind === "pushed")) return;
  if (uncommitted !== null) refuse({ code: "job_uncommitted", id, path: uncommitted });
  // A `git commit` that failed leaves HEAD at the work before, which may have passed its review.
  const lead = subject === null ? undefined : leadReportOn(team, subject);
  if (lead?.by === member && lead.job !== id && lead.at < (takenAt ?? team.now))
    refuse({ code: "earlier_work", id, report: lead.id });
}

/** A new commit for a job that is done, as when the owner has changed an answer since. */
export function isAfterthought(team: Team, member: string, { named, subject, claims, verdict }: Saying): boolean {
  const isNew = subject !== null && !leadReportOn(team, subject) && !isReviewed(team, subject);
  if (!isNew || verdict !== null || claims.some(({ kind }) => kind === "pushed") || isStep(named)) return false;
  const jobs =
    named === null ? owedBy(team, member).map(({ job }) => team.find("jobs", job ?? "")) : [jobCalled(team, named)];
  return jobs.length > 0 && jobs.every((job) => job?.member === member && job.outcome === "done");
}
