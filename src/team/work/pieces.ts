// A piece of work is one commit, with all that is known of it. It goes by the report in which its author first claimed it.
import type { Draft, Team } from "../core/draft.ts";
import type { Report } from "../core/records/work.ts";
import { checksOf, factsOf, isReviewed, isSentBack, passesChecks, subjectOfReport, verdictsOf } from "./facts.ts";

/** Its proof has not failed, and is not still being checked. */
export const isAccepted = ({ state }: Report): boolean => state === "verified" || state === "claimed";

const authorsReports = (team: Team, subject: string): Report[] =>
  factsOf(team, subject, "reported")
    .map(({ report }) => team.get("reports", report))
    .filter(isAccepted);

export const leadReportOn = (team: Team, subject: string): Report | undefined => authorsReports(team, subject)[0];

/** The report that stands for the work which this one is about. Where no author has reported, that is itself. */
export const leadOf = (team: Team, report: Report): Report => leadReportOn(team, subjectOfReport(report)) ?? report;

/** What the owner may be told is done, with or without proof. */
export const isDone = (team: Team, lead: Report): boolean =>
  isAccepted(lead) && (lead.verdict ?? "PASS") === "PASS" && !isSentBack(team, subjectOfReport(lead));

export type Piece = ReturnType<typeof pieceOf>;

export function pieceOf(team: Team, report: Report) {
  const lead = leadOf(team, report);
  const subject = subjectOfReport(lead);
  const [checks, verdicts] = [checksOf(team, subject), verdictsOf(team, subject)];
  const pushes = factsOf(team, subject, "pushed");
  const hasFailingCheck = checks.some(({ passed }) => !passed);
  const reports = [lead, ...authorsReports(team, subject)];
  const isProven = reports.some(({ state }) => state === "verified");
  const hasUnrunCheck = reports
    .flatMap(({ findings }) => findings)
    .some((it) => it.kind === "check" && it.fault === "unprepared" && !checks.some(({ name }) => name === it.name));
  return {
    lead,
    subject,
    checks,
    verdicts,
    pushes,
    isPushUnknown: pushes.length === 0 && factsOf(team, subject, "push_unknown").length > 0,
    isVerified: isProven && !hasFailingCheck,
    hasFailingCheck,
    hasUnrunCheck,
    isTested: passesChecks(team, subject) && !hasUnrunCheck,
    isReviewed: isReviewed(team, subject),
    isPushed: pushes.length > 0,
  };
}

/** If there is more to say of this work, it is new to the owner again. */
export function showAsNew(team: Draft, lead: Report): void {
  const { isVerified, isTested, checks, verdicts, pushes } = pieceOf(team, lead);
  const stage = [isVerified, isTested, checks.length, verdicts.length, pushes.length].join();
  if (stage === lead.stage) return;
  team.update("reports", lead.id, { stage, shown: false, chiefKnows: false });
  team.keepLately("done", lead.id);
  team.markPageStale();
}

/** It has passed as part of a later commit's work, which is what the owner is told of. */
export const isPartOfLaterWork = (team: Team, commit: string): boolean =>
  verdictsOf(team, commit).some(({ report }) => team.get("reports", report).covers.includes(commit));

/** Those that it gives as its own work, as far as they are. */
export const commitsNamedBy = ({ findings, verdict, about }: Report): string[] =>
  verdict || about ? [] : findings.flatMap((it) => (it.kind === "commit" && !it.fault ? it.commit : []));

/** Whether a commit goes to review with a report's own, or was made for that work and never reported. */
function isStepOf(team: Team, { covers, by, assignedAt }: Report, commit: string): boolean {
  const wasMadeForIt = factsOf(team, commit, "made").some((it) => it.by.includes(by) && it.at >= assignedAt);
  return covers.includes(commit) || (wasMadeForIt && !leadReportOn(team, commit));
}

/** The commits that make up a piece of work, out of a `history` with the newest first. What it mends is part of it. */
export function commitsOfWork(team: Team, { lead, subject }: Piece, history: readonly string[]): string[] {
  const named = [subject, ...commitsNamedBy(lead)];
  const earlier = history
    .slice(history.indexOf(subject) + 1)
    .flatMap((id) => leadReportOn(team, id) ?? [])
    .filter(({ by }) => by === lead.by);
  const end = earlier.findIndex((it) => !isSentBack(team, subjectOfReport(it)));
  const mended = end < 0 ? earlier : earlier.slice(0, end);
  const isPart = (id: string) =>
    mended.some(({ commit }) => commit === id) || [lead, ...mended].some((it) => isStepOf(team, it, id));
  return history.filter((id) => named.includes(id) || isPart(id));
}
