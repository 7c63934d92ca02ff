// How a job stands. It follows from what is open for it: mail, assignments, reports, questions and the facts of its commit.

import type { Team } from "../core/draft.ts";
import type { Job } from "../core/records/jobs.ts";
import type { Trouble } from "../core/records/owner.ts";
import type { Question } from "../core/records/questions.ts";
import { jobOfMessage } from "../mail/job-mail.ts";
import { isOpenQuestion } from "../mail/news.ts";
import { isBlocking, subjectOf } from "../questions/questions.ts";
import { restartOf } from "../sessions/changeover.ts";
import type { Hold } from "../sessions/holds.ts";
import { holdOn, stoppedSince } from "../sessions/holds.ts";
import { subjectOfReport, verdictsOf } from "../work/facts.ts";
import { hasReportedSince } from "../work/handoffs.ts";
import type { Piece } from "../work/pieces.ts";
import { isAccepted, pieceOf } from "../work/pieces.ts";
import { isPending } from "../work/reports.ts";
import { reviewersFor } from "../work/reviews.ts";
import { awaitedBy, unfinishedJobs } from "./order.ts";

/** What a job waits for that the team cannot bring about by itself. */
export type Blocker =
  | { kind: "question"; number: number }
  | { kind: "trouble"; trouble: Trouble }
  | { kind: "hold"; hold: Hold }
  | { kind: "job"; job: string };

export type JobStanding =
  | { state: "queued"; waitsFor: readonly string[] }
  | { state: "working" | "done" | "dropped" }
  /** Nobody has it while its proof is being checked. */
  | { state: "in_review"; by: string | null }
  | { state: "blocked"; by: Blocker };

/** The members that have something to read or to do for a job. */
export function holdersOf(team: Team, { id }: Job): string[] {
  return [
    ...team.open("assignments").flatMap((it) => (it.job === id ? it.member : [])),
    ...team.open("handoffs").flatMap((it) => (it.job === id ? it.to : [])),
    ...team.open("messages").flatMap((it) => (jobOfMessage(team, it) === id ? it.to : [])),
  ];
}

export const isBeingChecked = (team: Team, { id }: Job): boolean =>
  team.open("reports").some((report) => report.job === id && isPending(report));

/** A question that was asked as optional holds the job up all the same if its member has stopped at it. */
export function questionBefore(team: Team, job: Job): Question | undefined {
  const asked = team.open("questions").filter((it) => it.job === job.id && !subjectOf(it, "review_note"));
  const isLeft = ({ askedAt }: Question) =>
    job.outcome === null &&
    (job.report === null || team.get("reports", job.report).at < askedAt) &&
    !isBeingChecked(team, job) &&
    holdersOf(team, job).length === 0 &&
    !hasReportedSince(team, job.member, askedAt - 1) &&
    !finishedPiece(team, job);
  return asked.find(isBlocking) ?? asked.find(isLeft);
}

/** The work that its member says finishes it, unless that has failed its proof, been sent back or been worked on since. */
export function finishedPiece(team: Team, job: Job): Piece | null {
  const report = job.report === null ? null : team.get("reports", job.report);
  if (!report || !isAccepted(report) || (job.hasWorkedOn && job.outcome === null)) return null;
  // In a job of reviewing or testing, what is found wanting is the result.
  if (report.verdict !== null) return pieceOf(team, report);
  // A member that reports the same commit again stands by it, and that is for the reviewer to answer.
  const isRejected = verdictsOf(team, subjectOfReport(report)).some(
    ({ verdict, at, by }) => verdict !== "PASS" && (at >= report.at || !reviewersFor(team, job.member).includes(by)),
  );
  const piece = isRejected ? null : pieceOf(team, report);
  return piece?.hasFailingCheck ? null : piece;
}

export function lacksReview(team: Team, { member, hasCommits }: Job, { lead, subject, isReviewed }: Piece): boolean {
  const isOwnCommit = lead.by === member && lead.verdict === null && lead.commit === subject;
  return (hasCommits || isOwnCommit) && !isReviewed && reviewersFor(team, member).length > 0;
}

/** These do not keep a member from its jobs. */
const harmless: readonly Trouble["kind"][] = [
  "oversize",
  "old_runs",
  "flood",
  "chatter",
  "job_stalled",
  "stalled",
  "deadlock",
];

function troubleOf(team: Team, member: string): Blocker | null {
  const trouble = team.values.incidents.find(
    (it) => it.trouble.member === member && !harmless.includes(it.trouble.kind),
  )?.trouble;
  if (trouble) return { kind: "trouble", trouble };
  const restart = restartOf(team, member);
  const number = restart && "question" in restart ? restart.question : null;
  return number !== null && isOpenQuestion(team, number) ? { kind: "question", number } : null;
}

function blockerOf(team: Team, job: Job, members: readonly string[]): Blocker | null {
  const { id, stalledOn } = job;
  const question = questionBefore(team, job);
  if (question) return { kind: "question", number: question.number };
  if (stalledOn) return { kind: "trouble", trouble: { kind: "job_stalled", member: stalledOn, job: id } };
  const stopped = members.find((member) => stoppedSince(team, member) !== null);
  if (stopped) return { kind: "hold", hold: holdOn(team, stopped) ?? "frozen" };
  return members.map((member) => troubleOf(team, member)).find(Boolean) ?? null;
}

/** The job at the far end of a chain of waiting, if that one is held up. */
function blockedAhead(team: Team, job: Job, known: Map<string, JobStanding>): Blocker | null {
  for (const earlier of awaitedBy(team, job)) {
    const standing = jobStanding(team, earlier, known);
    if (standing.state === "blocked")
      return standing.by.kind === "job" ? standing.by : { kind: "job", job: earlier.id };
    const question = standing.state === "done" && questionBefore(team, earlier);
    if (question) return { kind: "question", number: question.number };
  }
  return null;
}

function workOut(team: Team, job: Job, known: Map<string, JobStanding>): JobStanding {
  const { member, outcome, takenAt } = job;
  if (outcome) return { state: outcome };
  if (takenAt === null) {
    const by = blockedAhead(team, job, known) ?? troubleOf(team, member);
    return by ? { state: "blocked", by } : { state: "queued", waitsFor: awaitedBy(team, job).map(({ id }) => id) };
  }
  const holders = holdersOf(team, job);
  const by = blockerOf(team, job, holders.length > 0 ? holders : [member]);
  if (by) return { state: "blocked", by };
  const isSaidDone = job.report !== null && team.get("reports", job.report).state === "checking";
  if (!isSaidDone && !finishedPiece(team, job)) return { state: "working" };
  return { state: "in_review", by: holders.find((it) => it !== member) ?? null };
}

/** `known` spares a long chain of jobs from being worked out again for each of them. */
export function jobStanding(team: Team, job: Job, known = new Map<string, JobStanding>()): JobStanding {
  const standing = known.get(job.id) ?? workOut(team, job, known);
  known.set(job.id, standing);
  return standing;
}

export type JobView = { job: Job; standing: JobStanding };

export function viewsOf(team: Team, jobs: readonly Job[]): JobView[] {
  const known = new Map<string, JobStanding>();
  return jobs.map((job) => ({ job, standing: jobStanding(team, job, known) }));
}

/** The unfinished ones in their order, and then the `latest` that are over, newest first. */
export function listedJobs(team: Team, latest: number): JobView[] {
  const over: Job[] = [];
  for (let number = team.values.counters.jobs ?? 0; number > 0 && over.length < latest; number--) {
    const job = team.find("jobs", `J${number}`);
    if (job?.outcome) over.push(job);
  }
  return viewsOf(team, [...unfinishedJobs(team), ...over]);
}
