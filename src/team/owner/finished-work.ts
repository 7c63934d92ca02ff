// When work is announced as finished, and what of it the owner has yet to see.

import { SERVICE } from "../charter/names.ts";
import type { Draft, Team } from "../core/draft.ts";
import { noteFinished } from "../core/periods.ts";
import type { Report } from "../core/records/work.ts";
import { finishedPiece, lacksReview } from "../jobs/standing.ts";
import { announce } from "../mail/news.ts";
import { isInTurn, sessionOf } from "../sessions/roster.ts";
import { authorsOf, factsOf, replacedBy, subjectOfReport } from "../work/facts.ts";
import { isDone, isPartOfLaterWork, leadOf, leadReportOn, pieceOf } from "../work/pieces.ts";
import { isPending } from "../work/reports.ts";
import { alertOnce, triggerOf } from "./alerts.ts";

/** The members that one of `holders` is waiting for. */
const membersAwaitedBy = (team: Team, holders: readonly string[]): string[] => [
  ...team.open("handoffs").flatMap(({ from, to, asks }) => (asks && holders.includes(from) ? to : [])),
  ...team.open("assignments").flatMap(({ from, member, isOwed }) => (isOwed && holders.includes(from) ? member : [])),
];

/** Whether a member's report is still being checked or handed on, or has failed and is being put right. */
const isStillReporting = (team: Team, member: string): boolean =>
  team.open("reports").some((it) => it.by === member && isPending(it)) ||
  team.open("messages").some(({ to, content }) => to === member && content.kind === "proof_failed") ||
  team.open("assignments").some((it) => it.member === member && it.from === SERVICE && it.isOwed);

function isAwaitingReview(team: Team, lead: Report): boolean {
  const job = lead.job === null ? null : team.get("jobs", lead.job);
  const piece = job?.outcome === null && job.stalledOn === null ? finishedPiece(team, job) : null;
  return job !== null && piece?.lead.id === lead.id && lacksReview(team, job, piece);
}

/** A step of a job that nobody has reviewed is not what the owner is waiting for. */
function isHalfWay(team: Team, lead: Report): boolean {
  const job = team.find("jobs", lead.job ?? "");
  return job?.member === lead.by && job.outcome === null && job.report === null && !pieceOf(team, lead).isReviewed;
}

/** A PASS ends the work, unless the commit goes on to someone other than its author, such as a tester. */
const isFinalPass = (team: Team, report: Report): boolean =>
  report.verdict === "PASS" && (report.next === null || authorsOf(team, subjectOfReport(report)).includes(report.next));

/** Once, and once more if a review comes later. A report of its rebase or its push is news, but no reason to disturb. */
function isWorthAnAlert(team: Draft, lead: Report): boolean {
  const { subject, isReviewed } = pieceOf(team, lead);
  const [original = subject] = replacedBy(team, subject);
  const isFirst = team.firstSight(`finished/${original}`);
  return (isReviewed && team.firstSight(`reviewed/${original}`)) || isFirst;
}

/** Work is finished when it has passed review, or when nobody that it was handed to is still busy with it. */
export function finishWork(team: Draft): void {
  for (const lead of team.open("reports")) {
    const { id, by, finishing } = lead;
    if (!finishing) continue;
    const latest = team.get("reports", finishing.latest);
    const awaited = membersAwaitedBy(team, finishing.holders).filter((member) => member !== by);
    const holders = [...new Set([...finishing.holders, ...awaited])];
    const isUnderWay =
      awaited.length > 0 ||
      isAwaitingReview(team, lead) ||
      team.open("reports").some((it) => isPending(it) && subjectOfReport(it) === subjectOfReport(lead)) ||
      holders.some((member) => member !== by && isStillReporting(team, member)) ||
      // The reporter may yet hand it on in this turn.
      (isInTurn(sessionOf(team, latest.by)) && !team.reached(latest.at + team.charter.settings.remindAfter));
    if (isUnderWay && !isFinalPass(team, latest)) {
      if (holders.length > finishing.holders.length)
        team.update("reports", id, { finishing: { ...finishing, holders } });
      continue;
    }
    team.update("reports", id, { finishing: null });
    if (lead.job === null) noteFinished(team, id, null);
    if (isHalfWay(team, lead)) continue;
    const about = { kind: "report", report: id } as const;
    announce(team, about);
    if (triggerOf(team, about) && isWorthAnAlert(team, lead)) alertOnce(team, about);
  }
}

/** One report for each piece of work, the one with the latest news last. */
export function finishedWork(team: Team): Report[] {
  const leads = team.values.lately.done.map((id) => leadOf(team, team.get("reports", id)));
  // A commit that was pushed has landed, whatever was made from it afterwards.
  const replaced = leads.map(subjectOfReport).flatMap((it) => (leadReportOn(team, it) ? replacedBy(team, it) : []));
  const isReplaced = ({ commit }: Report) =>
    commit !== null &&
    (isPartOfLaterWork(team, commit) || (replaced.includes(commit) && factsOf(team, commit, "pushed").length === 0));
  return leads.filter(
    (lead, index) =>
      leads.findLastIndex(({ id }) => id === lead.id) === index && !isReplaced(lead) && isDone(team, lead),
  );
}

export const unseenWork = (team: Team): Report[] => finishedWork(team).filter((report) => !report.shown);
