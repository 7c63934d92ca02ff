import { alertFinished } from "./alerts.ts";
import type { Draft, Team } from "./draft.ts";
import { queueMessage } from "./mail.ts";
import { SERVICE } from "./names.ts";
import { announce } from "./news.ts";
import { type Finding, isDone, type Report } from "./reports.ts";
import { judgeReview, reviewed, workReported } from "./reviews.ts";
import { isInTurn, sessionOf } from "./roster.ts";

/** Verified work that is announced when the last hand-off of its unit is over. */
export type Unit = { name: string; report: string };

/** Whether a commit must be newer than the assignment. One that a member reviews or tests is someone else's, and older. */
export function mustBeFresh(team: Team, { by, verdict }: Report, commit: string): boolean {
  return verdict === null && (team.find("commits", commit)?.author ?? by) === by;
}

export function proofChecked(team: Draft, input: { report: string; findings: readonly Finding[] }): void {
  const before = team.get("reports", input.report);
  if (before.state !== "checking") return;
  const review = before.verdict && judgeReview(team, before);
  const findings = review ? [...input.findings, review] : input.findings;
  const hasFailed = findings.some((finding) => finding.fault !== null);
  const state = hasFailed ? "failed" : review?.author === null ? "claimed" : "verified";
  const report = team.update("reports", before.id, { findings, state, ...(hasFailed && { isHandingOn: false }) });
  const { id, by, unit } = report;
  team.journal({ kind: "proof_checked", member: by, report: id, holds: !hasFailed });
  const isOnTeam = team.charter.members.some((member) => member.name === by);
  if (hasFailed) {
    const wasToldBefore = before.findings.length > 0;
    if (isOnTeam && !wasToldBefore) queueMessage(team, SERVICE, by, { kind: "proof_failed", report: id });
    return;
  }
  if (report.verdict === null) workReported(team, report);
  else if (isOnTeam) reviewed(team, report, review?.author ?? null);
  const others = team.facts.units.filter((it) => it.name !== unit);
  team.set({ units: isDone(report) ? [...others, { name: unit, report: id }] : others });
}

/** Checks again each member's latest report whose proof failed: what it names may have been put right since. */
export function recheckReports(team: Draft): void {
  const latest = new Map(
    team.facts.lately.reports.map((id) => team.get("reports", id)).map((report) => [report.by, report]),
  );
  for (const { id, state, next } of latest.values()) {
    if (state !== "failed") continue;
    team.update("reports", id, { state: "checking", isHandingOn: next !== null });
    team.effects.push({ kind: "verify", report: id });
  }
}

/** A unit of work is finished when its last hand-off is, or when it has passed review. */
export function finishUnits(team: Draft): void {
  for (const unit of team.facts.units) {
    const { id, by, verdict, at } = team.get("reports", unit.report);
    const isUnderWay =
      team.open("reports").some((it) => it.unit === unit.name) ||
      team.open("handoffs").some((it) => it.unit === unit.name && it.asks) ||
      team.open("assignments").some((it) => it.unit === unit.name && it.member !== unit.name) ||
      // The reporter may yet hand it on in this turn.
      (isInTurn(sessionOf(team, by)) && !team.reached(at + team.charter.settings.remindAfter));
    if (isUnderWay && verdict !== "PASS") continue;
    team.set({ units: team.facts.units.filter((it) => it !== unit) });
    announce(team, { kind: "report", report: id });
    alertFinished(team, id);
  }
}
