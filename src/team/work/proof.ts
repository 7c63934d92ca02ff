// What follows from checking a report's proof.
import { isWorker } from "../charter/charter.ts";
import { SERVICE } from "../charter/names.ts";
import type { Draft, Team } from "../core/draft.ts";
import type { Finding, Report } from "../core/records/work.ts";
import { queueMessage } from "../mail/messages.ts";
import { isDone } from "./reports.ts";
import { authorOf, judgeReview, reviewed, workReported } from "./reviews.ts";

/** Whether a commit must be newer than the assignment. One that a member reviews or tests is someone else's, and one that it defends against a FIX is older too. */
export function mustBeFresh(team: Team, { by, verdict, handedBy }: Report, commit: string): boolean {
  const author = authorOf(team, commit);
  return verdict === null && (author === null || (author === by && handedBy === null));
}

export function proofChecked(team: Draft, input: { report: string; findings: readonly Finding[] }): void {
  const before = team.get("reports", input.report);
  if (before.state !== "checking") return;
  const review = before.verdict && judgeReview(team, before);
  const findings = review ? [...input.findings, review] : input.findings;
  // In a review that rejects the work, a check that fails is the evidence.
  const isRejection = before.verdict === "FIX" || before.verdict === "STOP";
  const hasFailed = findings.some(({ kind, fault }) => fault !== null && !(isRejection && kind === "check"));
  const state = hasFailed ? "failed" : review?.author === null ? "claimed" : "verified";
  const report = team.update("reports", before.id, { findings, state, ...(hasFailed && { isHandingOn: false }) });
  const { id, by, unit } = report;
  team.journal({ kind: "proof_checked", member: by, report: id, holds: !hasFailed });
  const isOnTeam = isWorker(team.charter, by);
  if (hasFailed) {
    const wasToldBefore = before.findings.length > 0;
    if (isOnTeam && !wasToldBefore) queueMessage(team, SERVICE, by, { kind: "proof_failed", report: id });
    return;
  }
  if (report.verdict === null) workReported(team, report);
  else if (isOnTeam) reviewed(team, report, review?.author ?? null);
  if (isDone(report)) team.keepLately("done", id);
  const others = team.values.units.filter((it) => it.name !== unit);
  team.set({ units: isDone(report) ? [...others, { name: unit, report: id }] : others });
}

/** Checks again each member's latest report whose proof failed: what it names may have been put right since. */
export function recheckReports(team: Draft): void {
  const latest = new Map(
    team.values.lately.reports.map((id) => team.get("reports", id)).map((report) => [report.by, report]),
  );
  for (const { id, state, next } of latest.values()) {
    if (state !== "failed") continue;
    team.update("reports", id, { state: "checking", isHandingOn: next !== null });
    team.effects.push({ kind: "verify", report: id });
  }
}
