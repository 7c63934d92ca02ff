// The review loop: whose commit it is, and what a PASS, FIX or STOP does.
import { isWorker } from "../charter/charter.ts";
import type { Draft, Team } from "../core/draft.ts";
import type { Finding, Report, ReviewState } from "../core/records/work.ts";
import { raiseQuestion } from "../questions/questions.ts";

const MOST_FIXES = 2;

const reviewStateOf = (team: Team, author: string): ReviewState =>
  team.values.reviews.find((it) => it.author === author) ?? { author, fixes: 0, passes: [] };

function keep(team: Draft, review: ReviewState): void {
  team.set({ reviews: [...team.values.reviews.filter((it) => it.author !== review.author), review] });
}

export const authorOf = (team: Team, commit: string | null): string | null =>
  (commit && team.find("commits", commit)?.author) ?? null;

/** Nobody passes their own work. Unless another member has reported the commit as theirs, a PASS is only claimed. */
export function judgeReview(team: Team, { by, commit, verdict, handedBy }: Report): Finding & { kind: "review" } {
  const author = authorOf(team, commit);
  if (verdict !== "PASS") return { kind: "review", fault: null, author: author === by ? null : (author ?? handedBy) };
  return { kind: "review", fault: commit === null ? "no_commit" : author === by ? "own_work" : null, author };
}

export function workReported(team: Draft, { by, commit, findings }: Report): void {
  if (commit === null || team.find("commits", commit) || !findings.some((it) => it.kind === "commit")) return;
  team.put("commits", { id: commit, author: by });
  voidPasses(team, by);
}

export function voidPasses(team: Draft, author: string): void {
  const review = reviewStateOf(team, author);
  if (review.passes.length > 0) keep(team, { ...review, passes: [] });
  for (const { report } of review.passes) {
    team.update("reports", report, { state: "void" });
    team.journal({ kind: "pass_voided", member: author, report });
  }
}

export function reviewed(team: Draft, report: Report, author: string | null): void {
  const { id, by, verdict, commit, findings, notes } = report;
  for (const index of notes.keys()) raiseQuestion(team, by, "decision", { kind: "review_note", report: id, index });
  const fixes = author !== null && verdict === "FIX" ? reviewStateOf(team, author).fixes + 1 : 0;
  const needsOwner = verdict === "STOP" || fixes >= MOST_FIXES;
  if (needsOwner) {
    // Nobody acts on a decision before it is answered, so the work is not handed on.
    team.update("reports", id, { isHandingOn: false });
    raiseQuestion(team, by, "decision", { kind: "review", report: id });
  } else if (verdict === "FIX" && report.next === null && isWorker(team.charter, author)) {
    team.update("reports", id, { next: author, isHandingOn: true });
  }
  if (author === null) return;
  if (verdict !== "PASS") {
    voidPasses(team, author);
    const claims = team.values.lately.done
      .map((it) => team.get("reports", it))
      .filter((it) => it.by === author && it.commit === commit);
    for (const claim of commit === null ? [] : claims) team.update("reports", claim.id, { state: "rejected" });
  }
  const branch = findings.find((it) => it.kind === "commit")?.branch ?? null;
  const pass = verdict === "PASS" && commit ? [{ report: id, commit, branch }] : [];
  keep(team, { author, fixes: needsOwner ? 0 : fixes, passes: [...reviewStateOf(team, author).passes, ...pass] });
}
