// Takes a member's report, and hands its work on.

import { isWorker, memberNamed } from "../charter/charter.ts";
import { OWNER, sameName } from "../charter/names.ts";
import type { Draft, Team } from "../core/draft.ts";
import { noteFinished } from "../core/periods.ts";
import type { Job } from "../core/records/jobs.ts";
import type { Assignment, Report } from "../core/records/work.ts";
import { refuse } from "../core/refusal.ts";
import { checkText } from "../core/text.ts";
import { endChatter } from "../mail/chatter.ts";
import { announce } from "../mail/news.ts";
import { isChief, isInTurn, isMember, memberIn, sessionOf } from "../sessions/roster.ts";
import { closeAssignment, noteOutlet, owedBy } from "./assignments.ts";
import { hasNoCommitOfItsOwn } from "./credit.ts";
import { factsOf, isReviewed, replacedBy, subjectOfReport } from "./facts.ts";
import { assign, handOnFor, hasReportedSince } from "./handoffs.ts";
import { isAfterthought, jobMovedOn, jobOfReport } from "./job-links.ts";
import { leadReportOn } from "./pieces.ts";
import { lossOf, reviewersFor } from "./reviews.ts";

/** `merged` is the reported commit that `commit` only merges. `job` is as the member names it. */
export type Reporting = { session: string } & Pick<
  Report,
  "summary" | "claims" | "commit" | "next" | "verdict" | "notes"
> & { merged?: string | null; job?: string | null; uncommitted?: string | null; ancestors?: readonly string[] };

export function report(
  team: Draft,
  { session: caller, merged = null, job: named = null, uncommitted = null, ancestors = [], ...given }: Reporting,
): string {
  const session = memberIn(team, caller);
  const { member } = session;
  const summary = checkText("summary", given.summary);
  const judged = given.verdict && !given.commit ? reportHandedTo(team, member) : undefined;
  const about = merged ?? (judged ? subjectOfReport(judged) : null);
  const isAboutHead = !given.verdict && given.claims.every((it) => it.kind === "check" || it.kind === "file");
  const subject = isAboutHead ? null : (about ?? given.commit);
  const saying = { ...given, named, subject, uncommitted };
  const { job, finishes } = jobOfReport(team, session, saying);
  // A member is told that what it does for a job goes to review by itself.
  const [reviewer = null] = isAfterthought(team, member, saying) ? reviewersFor(team, member) : [];
  const next = given.next === null ? reviewer : memberNamed(team.charter, given.next);
  // A reviewer may have several jobs' work before it at once.
  const all = owedBy(team, member);
  const isOnlyForJob = given.claims.length > 0 && all.some((it) => it.job === job);
  const owed = all.filter((it) => it.job === job || (it.job === null && !isOnlyForJob));
  const mayBeFor = ({ id, member: its, outcome }: Job) =>
    job === null ? its === member && outcome === null : finishes && id === job;
  const begun = team.open("jobs").flatMap((it) => (mayBeFor(it) ? (it.takenAt ?? []) : []));
  const handed = handedAmong(team, owed);
  const lostSubagents = given.verdict === "PASS" ? lossOf(session) : "none";
  const hasProof = given.claims.length > 0 || given.verdict !== null;
  // If the same again earned its job new reminders, the two would go on for ever.
  const isProgress = given.verdict !== null || (given.commit !== null && !leadReportOn(team, given.commit));
  const id = `R${team.count("reports")}`;
  const isOnward = next !== null && next !== member && next !== team.charter.settings.chief;
  const filed: Omit<Report, "about"> = {
    ...given,
    id,
    by: member,
    at: team.now,
    claims: given.claims.map((claim) =>
      claim.kind === "check" ? { ...claim, name: checkNamed(team, claim.name).name } : claim,
    ),
    notes: given.notes.map((note) => checkText("notes", note)),
    folder: session.folder,
    job,
    // Its member may have had other work, or been replaced, since it began the job.
    assignedAt:
      begun.length > 0 ? Math.min(session.assignedAt || Number.POSITIVE_INFINITY, ...begun) : session.assignedAt,
    turnAt: session.progress.turnAt,
    handedBy: handed?.from ?? null,
    covers: given.verdict ? shownWith(team, all, given.commit) : unreviewedAmong(team, ancestors, job, member),
    lostSubagents,
    next: isOnward ? next : null,
    state: hasProof ? "checking" : "claimed",
    findings: [],
    isHandingOn: isOnward,
    finishing: null,
    stage: null,
    chiefKnows: false,
    wasTold: false,
    shown: false,
  };
  team.put("reports", { ...filed, about: hasNoCommitOfItsOwn(team, filed) ? id : about });
  if (job !== null && (finishes || isProgress)) jobMovedOn(team, job);
  if (job !== null && finishes) team.update("jobs", job, { report: id, hasWorkedOn: false });
  team.keepLately("reports", id);
  if (!hasProof) team.keepLately("done", id);
  team.update("sessions", session.id, {
    ...(given.commit !== null && { hasUnreportedCommit: false }),
    ...(lostSubagents === "all" && { wasWarnedOfSubagents: true }),
  });
  team.journal({ kind: "reported", member, report: id, summary });
  // The owner's own words still get their reply, when the turn ends.
  for (const assignment of owed) if (assignment.from !== OWNER) closeAssignment(team, assignment);
  noteOutlet(team, member);
  endChatter(team, member);
  if (hasProof) team.effects.push({ kind: "verify", report: id });
  else if (!isOnward && !isChief(team, session)) announce(team, { kind: "report", report: id });
  if (!hasProof && !isOnward && job === null) noteFinished(team, id, null);
  return id;
}

/** A restart, or a fix that is not amended, leaves a job with several commits. Each needs a PASS to go out. */
function unreviewedAmong(team: Team, commits: readonly string[], job: string | null, member: string): string[] {
  const { member: its, takenAt = null } = team.find("jobs", job ?? "") ?? {};
  if (its !== member || takenAt === null) return [];
  const isForJob = (id: string) => factsOf(team, id, "made").some(({ by, at }) => by.includes(member) && at >= takenAt);
  return commits.filter((id) => isForJob(id) && !isReviewed(team, id));
}

const shownWith = (team: Team, owed: readonly Assignment[], commit: string | null): readonly string[] =>
  owed
    .flatMap(({ source }) => team.find("reports", team.find("handoffs", source)?.report ?? "") ?? [])
    .findLast((it) => it.commit === commit && it.verdict === null)?.covers ?? [];

const handedAmong = (team: Team, owed: readonly Assignment[]): Assignment | undefined =>
  owed.findLast((it) => it.isOwed && isWorker(team.charter, it.from));

/** The report that came with a member's latest hand-off, or else the latest of that hand-off's sender. */
export function reportHandedTo(team: Team, member: string): Report | undefined {
  const handed = handedAmong(team, owedBy(team, member));
  const id = handed && team.find("handoffs", handed.source)?.report;
  if (id) return team.get("reports", id);
  return team.values.lately.reports.map((it) => team.get("reports", it)).findLast(({ by }) => by === handed?.from);
}

/** Only a command in the confirmed charter is ever run. A report may give its name or its exact text. */
export function checkNamed({ charter: { checks } }: Team, name: string) {
  const check = checks.find((it) => sameName(it.name, name) || it.command === name.trim());
  return check ?? refuse({ code: "unknown_check", name, checks: checks.map((it) => it.name) });
}

/** Its reporter is still waiting for us. */
export const isPending = ({ state, isHandingOn }: Report): boolean => state === "checking" || isHandingOn;

/** Its author has reported a newer version of the commit to the same member, who needs only that one. */
const isAmended = (team: Team, { by, next, commit }: Report): boolean =>
  team.values.lately.reports
    .map((id) => team.get("reports", id))
    .some((it) => it.by === by && it.next === next && replacedBy(team, it.commit ?? "").includes(commit ?? ""));

const namesVerdict = (text: string, verdict: string): boolean => new RegExp(`\\b${verdict}\\b`).test(text);

/** Once the proof holds and the reporter has had its chance to tell the next member itself, we do if it has not. */
export function handOnReports(team: Draft): void {
  for (const { id, by, next, state, at, turnAt, summary, verdict, covers } of team.open("reports").filter(isPending)) {
    const reporter = sessionOf(team, by);
    if (state === "checking" || next === null) continue;
    if (isInTurn(reporter) && !team.reached(at + team.charter.settings.remindAfter)) continue;
    team.update("reports", id, { isHandingOn: false });
    if (isAmended(team, team.get("reports", id))) continue;
    announce(team, { kind: "step", report: id });
    // An earlier message counts only while the next member has still to deal with it.
    const isOutstanding = (handoff: string) =>
      team.get("handoffs", handoff).route.kind !== "done" || owedBy(team, next).some((it) => it.source === handoff);
    // A reviewer may have written to the author about anything, so only a message of this turn that names the verdict tells it.
    const tells = ({ at: sentAt, handoff }: { at: number; handoff: string }) =>
      verdict
        ? sentAt >= turnAt && namesVerdict(team.get("handoffs", handoff).text, verdict)
        : sentAt >= turnAt || isOutstanding(handoff);
    const told = reporter?.lastSent.find((it) => it.to === next && tells(it));
    // Only our own hand-off names the commits that come with it.
    if (!reporter || !told || (covers.length > 0 && !verdict)) {
      handOnFor(team, { from: by, to: next, text: summary, at: team.now }, id);
      continue;
    }
    team.update("sessions", reporter.id, { lastSent: reporter.lastSent.filter((it) => it !== told) });
    const sent = team.get("handoffs", told.handoff);
    if (sent.asks) continue;
    // It went as a reply, but the report says that work goes with it.
    const handoff = team.update("handoffs", sent.id, { asks: true });
    const receiver = sessionOf(team, next);
    const hasIt = sent.route.kind === "arrived" || sent.route.kind === "done";
    const hasActed = hasReportedSince(team, next, sent.at);
    if (isMember(receiver) && hasIt && !hasActed) assign(team, receiver, handoff, sent.at);
  }
}
