// What follows from checking a report's proof.

import { isWorker } from "../charter/charter.ts";
import { SERVICE } from "../charter/names.ts";
import type { Draft, Team } from "../core/draft.ts";
import type { Finding, Report } from "../core/records/work.ts";
import { queueMessage } from "../mail/messages.ts";
import { sessionOf } from "../sessions/roster.ts";
import { isOwnWork, showsOwnWork, withCreditJudged } from "./credit.ts";
import { addFact, replacedBy, subjectOfReport } from "./facts.ts";
import { isDone, leadOf, leadReportOn, showAsNew } from "./pieces.ts";
import { awaitPush } from "./pushes.ts";
import { judgeReview, reviewed } from "./reviews.ts";

/** We could not look. That proves nothing, and is no fault of the member's. */
export const isUnknown = ({ fault }: Finding): boolean => fault === "unprepared" || fault === "unknown";

function hasFailed({ verdict }: Report, findings: readonly Finding[]): boolean {
  // In a review that rejects the work, a check that fails is the evidence.
  const isEvidence = ({ kind }: Finding) => kind === "check" && (verdict === "FIX" || verdict === "STOP");
  return findings.some((it) => it.fault !== null && !isUnknown(it) && !isEvidence(it));
}

function isProven(team: Team, report: Report, findings: readonly Finding[]): boolean {
  if (findings.some(isUnknown)) return false;
  if (report.verdict) return findings.some((it) => it.kind === "review" && it.author !== null);
  return showsOwnWork(team, report);
}

export function proofChecked(team: Draft, input: { report: string; findings: readonly Finding[] }): void {
  const before = team.get("reports", input.report);
  if (before.state !== "checking") return;
  const review = before.verdict && judgeReview(team, before);
  const findings = [...input.findings.map((it) => withCreditJudged(team, before, it)), ...(review ? [review] : [])];
  const holds = !hasFailed(before, findings);
  const state = holds ? (isProven(team, before, findings) ? "verified" : "claimed") : "failed";
  const report = team.update("reports", before.id, {
    findings,
    state,
    ...(!holds && { isHandingOn: false, finishing: null }),
  });
  const { id, by } = report;
  noteChecks(team, report);
  team.journal({ kind: "proof_checked", member: by, report: id, holds, findings });
  // The proof is being checked again, and what follows from this result has followed already.
  if (before.findings.length > 0 && holds === !hasFailed(before, before.findings)) return;
  if (holds) accept(team, report, review?.author ?? null);
  else if (isWorker(team.charter, by)) queueMessage(team, SERVICE, by, { kind: "proof_failed", report: id });
}

function noteChecks(team: Draft, report: Report): void {
  const checks = report.findings.filter((it) => it.kind === "check").filter(({ fault }) => fault !== "removed");
  const unprepared = checks.find(({ fault }) => fault === "unprepared");
  if (checks.length > 0) team.set({ checkoutFault: unprepared ? { why: unprepared.tail, log: unprepared.log } : null });
  // A check is a fact about the commit that it ran on, and about work that has no commit of its own.
  const subjects = new Set([
    report.commit ?? subjectOfReport(report),
    ...(report.about === report.id ? [report.id] : []),
  ]);
  for (const { name, fault, tests } of checks.filter((it) => !isUnknown(it)))
    for (const subject of subjects)
      addFact(team, subject, { kind: "checked", report: report.id, name, passed: !fault, tests });
}

function accept(team: Draft, report: Report, author: string | null): void {
  const { id, by, verdict, commit } = report;
  if (verdict === null && isOwnWork(team, report)) {
    addFact(team, subjectOfReport(report), { kind: "reported", by, report: id });
    if (commit) awaitPush(team, commit);
    for (const earlier of replacedBy(team, subjectOfReport(report)).flatMap((it) => leadReportOn(team, it) ?? []))
      team.update("reports", earlier.id, { finishing: null });
  }
  if (verdict !== null && isWorker(team.charter, by)) reviewed(team, report, verdict, author);
  const session = sessionOf(team, by);
  if (session) team.update("sessions", session.id, { subagents: [], wasWarnedOfSubagents: false });

  const lead = leadOf(team, team.get("reports", id));
  const holders = [...new Set([lead.by, by, ...(lead.finishing?.holders ?? [])])];
  const isFinishing = isDone(team, lead) && (verdict ?? "PASS") === "PASS";
  team.update(
    "reports",
    lead.id,
    isFinishing ? { finishing: { latest: id, holders } } : { finishing: null, stage: null },
  );
  if (isFinishing) showAsNew(team, lead);
}

/** Checks again each member's latest report that failed, and all that we could not look at. Either may have been put right. */
export function recheckReports(team: Draft): void {
  const recent = team.values.lately.reports.map((id) => team.get("reports", id));
  for (const report of recent) {
    const { id, by, state, next, findings } = report;
    const isLatestFailure = state === "failed" && recent.findLast((it) => it.by === by) === report;
    if (!isLatestFailure && !(state === "claimed" && findings.some(isUnknown))) continue;
    team.update("reports", id, { state: "checking", ...(isLatestFailure && { isHandingOn: next !== null }) });
    team.effects.push({ kind: "verify", report: id });
  }
  team.set({ checkoutFault: null });
  if (team.values.awaitingPush.length > 0) team.effects.push({ kind: "look_at_remotes", targets: [] });
}
