// The review loop: when a verdict counts, and what a PASS, FIX or STOP does.

import { isWorker } from "../charter/charter.ts";
import type { Draft, Team } from "../core/draft.ts";
import type { Verdict } from "../core/records/mail.ts";
import type { EndedTask, MemberSession } from "../core/records/sessions.ts";
import type { Finding, Report } from "../core/records/work.ts";
import { raiseQuestion } from "../questions/questions.ts";
import { updateLineage } from "../sessions/lineages.ts";
import { addFact, authorsOf, subjectOfReport } from "./facts.ts";
import { isRecalled, stepPassed } from "./job-links.ts";

const MOST_FIXES = 2;
const SUBAGENTS_KEPT = 20;

/** One that is resumed ends again, and only its last end counts. */
export function subagentsEnded(team: Draft, session: MemberSession, ended: readonly EndedTask[]): void {
  const earlier = session.subagents.filter(({ id }) => !ended.some((it) => it.id === id));
  team.update("sessions", session.id, { subagents: [...earlier, ...ended].slice(-SUBAGENTS_KEPT) });
}

/** A reviewer whose subagents all died may have reviewed nothing. It is told once, and may then do the review itself. */
export function lossOf({ subagents, wasWarnedOfSubagents }: MemberSession): Report["lostSubagents"] {
  if (subagents.every(({ hasFinished }) => hasFinished)) return "none";
  return wasWarnedOfSubagents || subagents.some(({ hasFinished }) => hasFinished) ? "some" : "all";
}

/** Nobody passes their own work. Unless another member is known to be its author, a PASS is only claimed. */
export function judgeReview(team: Team, report: Report): Finding & { kind: "review" } {
  const { by, commit, verdict, handedBy, lostSubagents } = report;
  const authors = authorsOf(team, subjectOfReport(report));
  const [author = null] = authors;
  if (verdict !== "PASS") return { kind: "review", fault: null, author: author === by ? null : (author ?? handedBy) };
  if (commit === null) return { kind: "review", fault: "no_commit", author };
  if (authors.includes(by)) return { kind: "review", fault: "own_work", author };
  return { kind: "review", fault: lostSubagents === "all" ? "subagent_died" : null, author };
}

export function reviewed(team: Draft, report: Report, verdict: NonNullable<Report["verdict"]>, author: string | null) {
  const { id, by, notes, next, job, lostSubagents } = report;
  // Anyone may reject a commit, its author too.
  if (author !== null || verdict !== "PASS") {
    const lostSubagent = lostSubagents !== "none";
    const covered = verdict === "PASS" ? report.covers.filter((it) => !authorsOf(team, it).includes(by)) : [];
    for (const subject of [subjectOfReport(report), ...covered])
      addFact(team, subject, { kind: "reviewed", by, report: id, verdict, lostSubagent });
  }
  // The verdict stands, but nobody is to fix or push what the owner has taken back.
  if (isRecalled(team, subjectOfReport(report))) {
    team.update("reports", id, { next: null, isHandingOn: false });
    return;
  }
  if (verdict === "PASS" && author !== null) stepPassed(team, job, author);
  for (const index of notes.keys())
    raiseQuestion(team, by, "decision", { kind: "review_note", report: id, index, asksToAct: true });
  const lineage = author === null ? undefined : team.find("lineages", author);
  const fixes = lineage && verdict === "FIX" ? lineage.fixes + 1 : 0;
  const needsOwner = verdict === "STOP" || fixes >= MOST_FIXES;
  if (lineage) updateLineage(team, lineage.id, { fixes: needsOwner ? 0 : fixes });
  if (needsOwner) {
    // Nobody acts on a decision before it is answered, so the work is not handed on.
    team.update("reports", id, { isHandingOn: false });
    raiseQuestion(team, by, "decision", { kind: "review", report: id });
  } else if ((verdict === "FIX" || job !== null) && next === null && isWorker(team.charter, author)) {
    // A job's work goes back when it has passed too, to be merged and pushed.
    team.update("reports", id, { next: author, isHandingOn: true });
  }
}

/** A builder's job may well mention review, so it has to be what the job begins with or what the member does. */
const REVIEWS =
  /^\W*(?:code[ -])?review|\breviews\s+(?:each|every|all|the|code|commits?|changes?)\b|^(?:負責)?(?:程式碼)?審[查核]/i;

/** The members that could review this one's work. */
export const reviewersFor = ({ charter }: Team, author: string): string[] =>
  charter.members
    .filter(({ name, job }) => name !== author && (/review|審[查核]/i.test(name) || REVIEWS.test(job)))
    .map(({ name }) => name);

/** Who acts on a review's notes: the work's author or, with none on the team, the reviewer. */
export function addresseeOfNotes(team: Team, report: Report): string {
  const author = judgeReview(team, report).author;
  return author !== null && isWorker(team.charter, author) ? author : report.by;
}

/** The answer to a note's question, as an answer to whether the author should act on it. */
export function verdictOnNote({ asksToAct }: { asksToAct: boolean }, verdict: Verdict): Verdict {
  const opposites: Partial<Record<Verdict, Verdict>> = { yes: "no", no: "yes" };
  return asksToAct ? verdict : (opposites[verdict] ?? verdict);
}
