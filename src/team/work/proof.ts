// What follows from checking a report's proof.
import { isWorker } from "../charter/charter.ts";
import { SERVICE } from "../charter/names.ts";
import type { Draft, Team } from "../core/draft.ts";
import type { Finding, Report } from "../core/records/work.ts";
import { queueMessage } from "../mail/messages.ts";
import { sessionOf } from "../sessions/roster.ts";
import { addFact, authorsOf, makersOf, subjectOfReport, verdictsOf } from "./facts.ts";
import { isDone, leadOf, showAsNew } from "./pieces.ts";
import { awaitPush } from "./pushes.ts";
import { judgeReview, reviewed } from "./reviews.ts";

const claims = (report: Report, kind: "commit" | "pushed"): boolean => report.claims.some((it) => it.kind === kind);

function isAnothers(team: Team, { by }: Report, commit: string): boolean {
  const authors = authorsOf(team, commit);
  return authors.length > 0 && !authors.includes(by);
}

/** A member may review or push anyone's commit, and test one that its author or reviewer has handed over. */
function mayNameAnothers(team: Team, report: Report, commit: string): boolean {
  const concerned = [...authorsOf(team, commit), ...verdictsOf(team, commit).map(({ by }) => by)];
  return report.verdict !== null || claims(report, "pushed") || concerned.some((it) => it === report.handedBy);
}

/** Whether a commit must be newer than the assignment. One that a member reviews, tests, pushes or defends against a FIX need not be. */
export function mustBeFresh(team: Team, report: Report, commit: string): boolean {
  if (report.verdict !== null || claims(report, "pushed") || isAnothers(team, report, commit)) return false;
  return report.handedBy === null || authorsOf(team, commit).length === 0;
}

/** Of several commits only the first has to be the reporter's. The others may be what it builds on. */
function withCreditJudged(team: Team, report: Report, finding: Finding): Finding {
  if (finding.kind !== "commit" || finding.fault || finding.commit !== report.commit) return finding;
  const isTaken = isAnothers(team, report, finding.commit) && !mayNameAnothers(team, report, finding.commit);
  return isTaken ? { ...finding, fault: "not_theirs", authors: authorsOf(team, finding.commit) } : finding;
}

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
  return (
    report.commit === null || !isAnothers(team, report, report.commit) || mayNameAnothers(team, report, report.commit)
  );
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
  team.journal({ kind: "proof_checked", member: by, report: id, holds });
  // The proof is being checked again, and what follows from this result has followed already.
  if (before.findings.length > 0 && holds === !hasFailed(before, before.findings)) return;
  if (holds) accept(team, report, review?.author ?? null);
  else if (isWorker(team.charter, by)) queueMessage(team, SERVICE, by, { kind: "proof_failed", report: id });
}

function noteChecks(team: Draft, report: Report): void {
  for (const finding of report.findings) {
    if (finding.kind !== "check" || finding.fault === "removed") continue;
    const { name, fault, tests, log, tail } = finding;
    team.set({ checkoutFault: fault === "unprepared" ? { why: tail, log } : null });
    if (fault === "unprepared") continue;
    addFact(team, subjectOfReport(report), { kind: "checked", report: report.id, name, passed: !fault, tests });
  }
}

/** A check alone does not say whose commit it ran on. */
function isOwnWork(team: Team, report: Report): boolean {
  const { commit, by } = report;
  if (commit === null || makersOf(team, commit).includes(by)) return true;
  return !isAnothers(team, report, commit) && (claims(report, "commit") || claims(report, "pushed"));
}

function accept(team: Draft, report: Report, author: string | null): void {
  const { id, by, verdict, commit } = report;
  if (verdict === null && isOwnWork(team, report)) {
    addFact(team, subjectOfReport(report), { kind: "reported", by, report: id });
    if (commit) awaitPush(team, commit);
  }
  if (verdict !== null && isWorker(team.charter, by)) reviewed(team, report, verdict, author);
  const session = sessionOf(team, by);
  if (session) team.update("sessions", session.id, { subagents: [], wasWarnedOfSubagents: false });

  const lead = leadOf(team, team.get("reports", id));
  const holders = [...new Set([lead.by, by, ...(lead.finishing?.holders ?? [])])];
  const isFinishing = isDone(team, lead) && (verdict ?? "PASS") === "PASS";
  team.update("reports", lead.id, { finishing: isFinishing ? { latest: id, holders } : null });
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
