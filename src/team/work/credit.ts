// Whose work a report's commit is, and when it has to be new.
import type { Team } from "../core/draft.ts";
import type { Finding, Report } from "../core/records/work.ts";
import { isProofWanted } from "./conditions.ts";
import { authorsOf, checksOf, makersOf, replacedBy, verdictsOf } from "./facts.ts";
import { leadReportOn } from "./pieces.ts";

const claims = (report: Pick<Report, "claims">, kind: "commit" | "pushed" | "check" | "file"): boolean =>
  report.claims.some((it) => it.kind === kind);

const isImplied = (report: Report): boolean => report.claims.some((it) => it.kind === "commit" && it.isImplied);

function isAnothers(team: Team, { by }: Pick<Report, "by">, commit: string): boolean {
  const authors = authorsOf(team, commit);
  return authors.length > 0 && !authors.includes(by);
}

/**
 * Checks alone run on HEAD. If that was reported for an earlier assignment, or by a member that did not hand it over, the
 * report is about some other work, which made no commit.
 */
export function hasNoCommitOfItsOwn(team: Team, report: Omit<Report, "about">): boolean {
  const { commit, verdict, handedBy, by, assignedAt } = report;
  const isNamed = claims(report, "commit") || claims(report, "pushed");
  const lead = commit !== null && verdict === null && handedBy === null && !isNamed && leadReportOn(team, commit);
  return Boolean(lead && (lead.by !== by || lead.at < assignedAt));
}

/** A member may review or push anyone's commit, and test one that was reported or handed over. It gets no credit for it. */
function mayNameAnothers(team: Team, report: Report, commit: string): boolean {
  const concerned = [...authorsOf(team, commit), ...verdictsOf(team, commit).map(({ by }) => by)];
  const isTesting = claims(report, "check") && !isImplied(report) && leadReportOn(team, commit) !== undefined;
  return (
    report.verdict !== null || claims(report, "pushed") || isTesting || concerned.some((it) => it === report.handedBy)
  );
}

/** Whether a report has something to say of a commit that was made before its assignment. */
function addsToOldWork(team: Team, report: Report, commit: string): boolean {
  if (isImplied(report)) return false;
  if (report.handedBy !== null || claims(report, "pushed") || isProofWanted(team, commit, report.id)) return true;
  if (!leadReportOn(team, commit)) return replacedBy(team, commit).length > 0;
  const passed = checksOf(team, commit).flatMap(({ name, passed }) => (passed ? name : []));
  return report.claims.some((claim) => claim.kind === "check" && !passed.includes(claim.name));
}

/** A commit must be newer than the assignment, unless it is known work that is reviewed, defended, tested, rebased, pushed or held back. */
export function mustBeFresh(team: Team, report: Report, commit: string): boolean {
  if (report.verdict !== null || isAnothers(team, report, commit)) return false;
  return authorsOf(team, commit).length === 0 || !addsToOldWork(team, report, commit);
}

/** Of several commits only the first has to be the reporter's. The others may be what it builds on. */
export function withCreditJudged(team: Team, report: Report, finding: Finding): Finding {
  if (finding.kind !== "commit" || finding.fault || finding.commit !== report.commit) return finding;
  const isTaken = isAnothers(team, report, finding.commit) && !mayNameAnothers(team, report, finding.commit);
  return isTaken ? { ...finding, fault: "not_theirs", authors: authorsOf(team, finding.commit) } : finding;
}

/** Neither a check nor a push says whose commit it was. */
export function isOwnWork(team: Team, report: Report): boolean {
  const { commit, by, about, id } = report;
  if (about !== null) return about === id;
  if (commit === null || makersOf(team, commit).includes(by)) return true;
  return !isAnothers(team, report, commit) && claims(report, "commit");
}

/** Whether a proof that holds shows anything of the reporter's own. */
export function showsOwnWork(team: Team, report: Report): boolean {
  const { commit, about, id } = report;
  if (commit === null) return true;
  if (isAnothers(team, report, commit)) return about === id && claims(report, "file");
  return isOwnWork(team, report) || !claims(report, "pushed");
}
