import type { Language } from "../../team/core/records/charter.ts";
import type { Finding, Report } from "../../team/core/records/work.ts";
import { clip } from "../../team/core/text.ts";
import { catalogue, type Sentences, sentenceFor } from "../render/catalogue.ts";

export const shortCommit = (commit: string): string =>
  /^[0-9a-f]{40,}$/.test(commit) ? commit.slice(0, 10) : clip(commit, 60);

const findings = catalogue<Sentences<Finding, "kind">>(
  {
    commit({ commit, branch, fault }) {
      const faults = {
        missing: "does not exist",
        on_no_branch: "is on no branch",
        too_old: "is older than the assignment",
      };
      return `commit ${shortCommit(commit)} ${fault ? faults[fault] : `exists on ${branch}`}`;
    },
    file({ path, fault }) {
      const faults = { missing: "does not exist", empty: "is empty", outside: "is outside the project" };
      return `file ${clip(path, 200)} ${fault ? faults[fault] : "exists"}`;
    },
    check({ name, commit, log, fault }) {
      const faults = { failed: "failed", timed_out: "ran past its time limit" };
      return `check "${name}" ${fault ? faults[fault] : "passed"}${commit ? ` on ${shortCommit(commit)}` : ""}, output in ${log}`;
    },
    review({ fault, author }) {
      if (fault) return fault === "own_work" ? "nobody passes their own work" : "a PASS must name its commit";
      return author ? `the work of ${author}` : "no other member is known to have made this commit";
    },
  },
  {
    commit({ commit, branch, fault }) {
      const faults = { missing: "不存在", on_no_branch: "不在任何分支上", too_old: "比這項工作還早" };
      return `提交 ${shortCommit(commit)} ${fault ? faults[fault] : `存在於 ${branch}`}`;
    },
    file({ path, fault }) {
      const faults = { missing: "不存在", empty: "是空的", outside: "不在專案內" };
      return `檔案 ${clip(path, 200)} ${fault ? faults[fault] : "存在"}`;
    },
    check({ name, commit, log, fault }) {
      const faults = { failed: "未通過", timed_out: "超過時間上限" };
      return `檢查「${name}」${commit ? `在 ${shortCommit(commit)} ` : ""}${fault ? faults[fault] : "通過"}，輸出在 ${log}`;
    },
    review({ fault, author }) {
      if (fault) return fault === "own_work" ? "不能審查通過自己的工作" : "PASS 必須指明是哪個提交";
      return author ? `${author} 的工作` : "無法確認這個提交是其他成員做的";
    },
  },
);

const phrases = catalogue(
  {
    claimed: "claimed, not verified",
    void: "PASS is void: there is a newer commit or verdict",
    reviewed: "reviewed",
    tested: "tests passed",
    untested: "commit exists, untested",
    filed: "file exists, untested",
    line: (by: string, established: string, summary: string) => `${by} (${established}): ${summary}`,
    proof: (parts: readonly string[]) => `Proof: ${parts.join("; ")}.`,
  },
  {
    claimed: "自稱完成，未經驗證",
    void: "PASS 已失效：之後有新的提交或審查結果",
    reviewed: "已審查",
    tested: "測試通過",
    untested: "提交存在，未經測試",
    filed: "檔案存在，未經測試",
    line: (by, established, summary) => `${by}（${established}）：${summary}`,
    proof: (parts) => `證據：${parts.join("；")}。`,
  },
);

export const describeFinding = (finding: Finding, language: Language): string =>
  sentenceFor(findings[language], "kind", finding);

/** Just what the service established, and no more. */
export function established({ state, verdict, findings: found }: Report, language: Language): string {
  const t = phrases[language];
  if (state !== "verified") return state === "void" ? t.void : t.claimed;
  const has = (kind: Finding["kind"]) => found.some((finding) => finding.kind === kind);
  const strongest = [verdict === "PASS" && t.reviewed, has("check") && t.tested].filter(Boolean).join(", ");
  return strongest || (has("commit") ? t.untested : t.filed);
}

/** What was established, then each finding with where to look. */
export const describeProof = (report: Report, language: Language): string[] =>
  report.findings.length === 0
    ? []
    : [established(report, language), ...report.findings.map((it) => describeFinding(it, language))];

export function describeReport(report: Report, language: Language): string {
  const t = phrases[language];
  const line = t.line(report.by, established(report, language), report.summary);
  const proof = report.findings.map((finding) => describeFinding(finding, language));
  return proof.length > 0 ? `${line}\n${t.proof(proof)}` : line;
}
