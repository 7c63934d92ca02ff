// A piece of work as the owner reads it: one line, with just what the service established and no more.

import type { Team } from "../../team/core/draft.ts";
import type { Report } from "../../team/core/records/work.ts";
import { clip } from "../../team/core/text.ts";
import { sentencesOf } from "../../team/mail/sentences.ts";
import { makersOf } from "../../team/work/facts.ts";
import { type Piece, pieceOf } from "../../team/work/pieces.ts";
import { catalogue, list } from "../render/catalogue.ts";
import { describeFinding, remoteBranches } from "./reports.ts";

const SUMMARY = 140;

const phrases = catalogue(
  {
    claimed: "claimed, not verified",
    tested: (count: number | null) =>
      count === null ? "tests passed" : `${count} test${count === 1 ? "" : "s"} passed`,
    failed: "tests failed",
    disproved: "its proof failed",
    unprepared: "tests could not be run",
    untested: "untested",
    filed: "file exists, untested",
    reviewed: "reviewed",
    sentBack: (verdict: string) => `sent back in review with ${verdict}`,
    doubted: "reviewed, though the reviewer's subagent died",
    pushed: (where: string) => `pushed to ${where}`,
    pushUnknown: "push not confirmed",
    madeBy: (names: string) => `committed by ${names}`,
    with: (name: string) => `now with ${name}`,
    noCommit: "no new commit",
    makerUnknown: "author unknown",
    comma: ", ",
    line: (by: string, established: string, summary: string) => `${by} (${established}): ${summary}`,
    proof: (parts: readonly string[]) => `Proof: ${parts.join("; ")}.`,
  },
  {
    claimed: "自稱完成，未經驗證",
    tested: (count) => (count === null ? "測試通過" : `${count} 項測試通過`),
    failed: "測試未通過",
    disproved: "證據不成立",
    unprepared: "測試無法執行",
    untested: "未經測試",
    filed: "檔案存在，未經測試",
    reviewed: "已審查",
    sentBack: (verdict) => `審查時以 ${verdict} 退回`,
    doubted: "已審查，但審查者的子代理曾經中斷",
    pushed: (where) => `已推送到 ${where}`,
    pushUnknown: "無法確認是否已推送",
    madeBy: (names) => `由 ${names} 提交`,
    with: (name) => `已交給 ${name}`,
    noCommit: "沒有新的提交",
    makerUnknown: "作者不明",
    comma: "、",
    line: (by, established, summary) => `${by}（${established}）：${summary}`,
    proof: (parts) => `證據：${parts.join("；")}。`,
  },
);

type Phrases = (typeof phrases)["en"];

function aboutTests({ lead, checks, isTested, hasFailingCheck, hasUnrunCheck }: Piece, t: Phrases): string {
  const counts = checks.flatMap(({ tests }) => tests ?? []);
  if (lead.state === "failed" && !hasFailingCheck) return t.disproved;
  if (isTested) return t.tested(counts.length > 0 ? counts.reduce((sum, count) => sum + count) : null);
  if (hasFailingCheck) return t.failed;
  if (hasUnrunCheck) return t.unprepared;
  if (lead.state !== "verified") return t.claimed;
  return lead.commit ? t.untested : t.filed;
}

function aboutAuthor(team: Team, { lead, subject }: Piece, t: Phrases): string | null {
  const makers = makersOf(team, subject);
  if (lead.commit === null || makers.includes(lead.by)) return null;
  if (subject !== lead.commit) return t.noCommit;
  return makers.length > 0 ? t.madeBy(list(team.charter.settings.language, makers)) : t.makerUnknown;
}

export function established(team: Team, piece: Piece): string {
  const { language } = team.charter.settings;
  const t = phrases[language];
  const { verdicts, pushes, isReviewed, isPushUnknown } = piece;
  const objection = verdicts.find(({ verdict }) => verdict !== "PASS");
  return [
    aboutTests(piece, t),
    objection && t.sentBack(objection.verdict),
    isReviewed && (verdicts.some(({ lostSubagent }) => lostSubagent) ? t.doubted : t.reviewed),
    // A commit is looked for until it is on a main branch, so the last place is the one that matters most.
    pushes.length > 0 && t.pushed(remoteBranches(pushes.slice(-1), language)),
    isPushUnknown && t.pushUnknown,
    aboutAuthor(team, piece, t),
  ]
    .filter(Boolean)
    .join(t.comma);
}

/** The findings of the author's report, and what the latest checks and reviews add to them. */
export function proofOf(team: Team, { lead, checks, verdicts }: Piece) {
  const reports = new Set([lead.id, ...[...checks, ...verdicts].map(({ report }) => report)]);
  return [...reports].flatMap((report) =>
    team.get("reports", report).findings.flatMap((finding, index) => {
      const isOutdated =
        finding.kind === "check" && checks.some((it) => it.name === finding.name && it.report !== report);
      const isRepeat = isOutdated || (report !== lead.id && finding.kind !== "check" && finding.kind !== "file");
      return isRepeat ? [] : { text: describeFinding(finding, team.charter.settings.language), finding, report, index };
    }),
  );
}

/** What the work does. The rest of a long summary tends to say how things stood when it was written. */
export function gistOf({ summary }: Report, longest = SUMMARY): string {
  const [first = summary] = summary.length > longest ? sentencesOf(summary) : [];
  return clip(first, longest);
}

export function doneLine(team: Team, report: Report, longest?: number): string {
  const t = phrases[team.charter.settings.language];
  const piece = pieceOf(team, report);
  const { lead, isReviewed } = piece;
  const isWithNext = lead.finishing !== null && lead.next !== null && !isReviewed;
  const state = [established(team, piece), ...(isWithNext ? [t.with(lead.next ?? "")] : [])].join(t.comma);
  return t.line(lead.by, state, gistOf(lead, longest));
}

/** With the whole summary, what each reviewer said, and the proof. */
export function doneInFull(team: Team, report: Report): string {
  const t = phrases[team.charter.settings.language];
  const piece = pieceOf(team, report);
  const { lead, verdicts } = piece;
  const reviews = verdicts.filter((it) => it.report !== lead.id);
  const proof = proofOf(team, piece).map(({ text }) => text);
  return [
    t.line(lead.by, established(team, piece), lead.summary),
    ...reviews.map(({ by, verdict, report: id }) => t.line(by, verdict, team.get("reports", id).summary)),
    ...(proof.length > 0 ? [t.proof(proof)] : []),
  ].join("\n");
}
