// The duties that take each job from its place in the list to its end.
//
// Neither remembers what it was waiting for. A job that is not finished and that nobody has in hand is handed out again,
// whatever lost it: a crash, a cleared chat, or a member that ended its turn.

import { OWNER } from "../charter/names.ts";
import type { Draft, Team } from "../core/draft.ts";
import { noteFinished } from "../core/periods.ts";
import type { Job } from "../core/records/jobs.ts";
import { dropMessage, noteRelay, queueWords } from "../mail/messages.ts";
import { restartOf } from "../sessions/changeover.ts";
import { holdOn, stoppedSince } from "../sessions/holds.ts";
import { isInTurn, isMember, running, sessionOf } from "../sessions/roster.ts";
import { stopOf } from "../sessions/stops.ts";
import { owedBy } from "../work/assignments.ts";
import { handOnFor } from "../work/handoffs.ts";
import type { Piece } from "../work/pieces.ts";
import { idleSince } from "../work/reminders.ts";
import { reviewersFor } from "../work/reviews.ts";
import { letGo, waitsForAnswer } from "./let-go.ts";
import { closeJob } from "./list.ts";
import { awaitedBy, jobsOf } from "./order.ts";
import { linkQuestions } from "./question-links.ts";
import { finishedPiece, holdersOf, isBeingChecked, lacksReview, questionBefore } from "./standing.ts";

/** After this many that brought nothing, the owner is shown. */
const MOST_NUDGES = 2;

/** Marks as done what the facts show to be, sends to review what lacks one, and closes what has landed. */
export function finishJobs(team: Draft): void {
  linkQuestions(team);
  letGo(team);
  for (const { id } of team.open("jobs").filter((it) => it.report !== null)) {
    if (team.get("jobs", id).outcome === null) judge(team, team.get("jobs", id));
    if (team.get("jobs", id).outcome === "done") land(team, team.get("jobs", id));
  }
}

function judge(team: Draft, job: Job): void {
  const { id, member } = job;
  if (holdersOf(team, job).some((it) => it !== member) || isBeingChecked(team, job)) return;
  const piece = finishedPiece(team, job);
  if (!piece || isInDoubt(team, job)) return;
  if (lacksReview(team, job, piece)) {
    sendToReview(team, job, piece);
    return;
  }
  team.update("jobs", id, { outcome: "done", stalledOn: null });
  team.journal({ kind: "job_done", member, job: id });
  noteFinished(team, piece.lead.id, id);
}

/** A report with no proof may as well say that its member has given up. It is told to ask, and has its turn to do so. */
function isInDoubt(team: Draft, job: Job): boolean {
  const { claims, verdict, turnAt } = team.get("reports", job.report ?? "");
  if (claims.length > 0 || verdict !== null) return false;
  const isTakenBack = questionBefore(team, job) !== undefined;
  if (isTakenBack) team.update("jobs", job.id, { report: null });
  const session = sessionOf(team, job.member);
  return isTakenBack || (isInTurn(session) && session?.progress.turnAt === turnAt);
}

function sendToReview(team: Draft, job: Job, { lead, verdicts }: Piece): void {
  // Its author may yet send it on itself in this turn.
  if (job.stalledOn || questionBefore(team, job) || holdersOf(team, job).length > 0) return;
  const load = (name: string) => (running(sessionOf(team, name)) ? owedBy(team, name).length : Number.MAX_SAFE_INTEGER);
  const reviewers = reviewersFor(team, job.member).sort((a, b) => load(a) - load(b));
  // Only the one who has sent it back can take that back.
  const objector = reviewers.find((name) => verdicts.some(({ by, verdict }) => by === name && verdict !== "PASS"));
  const to = objector ?? reviewers[0];
  const { id, summary } = team.get("reports", job.report ?? lead.id);
  // The first request is counted too, and is no reminder.
  if (to && mayNudge(team, job, to, MOST_NUDGES + 1))
    handOnFor(team, { from: job.member, to, text: summary, at: team.now }, id);
}

function mayNudge(team: Draft, { id, nudges }: Job, member: string, most = MOST_NUDGES): boolean {
  const isSpent = nudges >= most;
  team.update("jobs", id, isSpent ? { stalledOn: member } : { nudges: nudges + 1 });
  return !isSpent;
}

/** A freeze or the budget has ended its turn, and it has yet to hear that it may go on. */
const isCutShort = (team: Team, member: string): boolean =>
  stoppedSince(team, member) !== null ||
  team.open("messages").some(({ to, content }) => to === member && ["thawed", "within_budget"].includes(content.kind));

/** Its author gets one turn to merge and push, and owes no reply to the review. The next job must not be mixed into that. */
function land(team: Draft, job: Job): void {
  if (isCutShort(team, job.member) && holdersOf(team, job).length > 0) return;
  const isBackForFixes = () => finishedPiece(team, job) === null;
  for (const { id, job: itsJob, answered, from } of owedBy(team, job.member))
    if (itsJob === job.id && !answered && from !== OWNER && !isBackForFixes())
      team.update("assignments", id, { answered: true });
  const isLanding = isBeingChecked(team, job) || holdersOf(team, job).length > 0 || questionBefore(team, job);
  if (!isLanding) closeJob(team, job);
}

/** It can go no further without the owner, so its member may take another meanwhile. */
const isWithOwner = (team: Team, job: Job): boolean =>
  job.stalledOn !== null || questionBefore(team, job) !== undefined;

/** The job that a member should be at: the first that it has begun and that can go on, or else the first that may start. */
export function dueJobOf(team: Team, member: string): Job | undefined {
  const jobs = jobsOf(team, member);
  const begun = jobs.filter((job) => job.takenAt !== null && !isWithOwner(team, job));
  if (begun.length > 0) return begun.find((job) => job.outcome === null && isLeft(team, job));
  return jobs.find((job) => job.takenAt === null && awaitedBy(team, job).length === 0);
}

const isLeft = (team: Team, job: Job): boolean =>
  holdersOf(team, job).length === 0 && !isBeingChecked(team, job) && finishedPiece(team, job) === null;

function isOccupied(team: Team, member: string): boolean {
  const session = sessionOf(team, member);
  return (
    isInTurn(session) ||
    (running(session)?.activity ?? "idle") !== "idle" ||
    restartOf(team, member) !== undefined ||
    owedBy(team, member).some((it) => it.isOwed && !it.hasStalled && !waitsForAnswer(team, it)) ||
    team.open("handoffs").some(({ to }) => to === member) ||
    team.open("messages").some(({ to, content }) => to === member && content.kind !== "recalled")
  );
}

export function handOutJobs(team: Draft): void {
  if (team.open("jobs").length === 0) return;
  for (const { name: member } of team.charter.members) {
    const job = dueJobOf(team, member);
    takeBackUnsent(team, member, job);
    if (!job || holdOn(team, member) || isOccupied(team, member)) continue;
    const isAgain = job.takenAt !== null;
    if (isAgain && !isTimeToRemind(team, job)) continue;
    const message = queueWords(team, member, { kind: "job", words: job.words, job: job.id, isAgain });
    for (const id of [job.list, job.context, ...rulingsOn(team, job)]) if (id !== null) noteRelay(team, id, message);
  }
}

const rulingsOn = (team: Team, { notes }: Job): string[] =>
  notes
    .map((number) => team.get("questions", String(number)).outcome)
    .flatMap((it) => (it?.kind === "answered" ? it.words : []));

/** A job may wait long for a member that is stopped, and the owner may put another first meanwhile. */
function takeBackUnsent(team: Draft, member: string, due: Job | undefined): void {
  for (const message of team.open("messages")) {
    const { to, content, attempts } = message;
    const isUnsent = to === member && content.kind === "job" && !content.isAgain && attempts.length === 0;
    if (isUnsent && content.job !== due?.id) dropMessage(team, message);
  }
}

/** A member that has stopped gets it at once, since waiting mail is what brings that member back. */
function isTimeToRemind(team: Draft, job: Job): boolean {
  const session = sessionOf(team, job.member);
  if (!isMember(session) || stopOf(team, session) || session.job !== job.id) return true;
  const since = idleSince(team, session, { despiteQuestions: true });
  if (since === null || !team.reached(since + team.charter.settings.remindAfter)) return false;
  return mayNudge(team, job, job.member);
}
