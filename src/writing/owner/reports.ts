import type { Language } from "../../team/core/records/charter.ts";
import type { RemoteBranch } from "../../team/core/records/facts.ts";
import type { Finding, Report } from "../../team/core/records/work.ts";
import { clip } from "../../team/core/text.ts";
import { catalogue, list, type Sentences, sentenceFor } from "../render/catalogue.ts";

export const shortCommit = (commit: string): string =>
  /^[0-9a-f]{40,}$/.test(commit) ? commit.slice(0, 10) : clip(commit, 60);

/** An address is shown by its last part. */
export const remoteBranches = (places: readonly RemoteBranch[], language: Language): string =>
  list(
    language,
    places.map(({ remote, branch }) => `${remote.replace(/^.*[\\/:](?=.)/, "")}/${branch}`),
  );

const findings = catalogue<Sentences<Finding, "kind">>(
  {
    commit({ commit, branch, authors, fault }) {
      const faults = {
        not_theirs: `is the work of ${list("en", authors)}`,
        missing: "does not exist",
        on_no_branch: "is on no branch",
        too_old: "is older than the assignment",
      };
      return `commit ${shortCommit(commit)} ${fault ? faults[fault] : `exists on ${branch}`}`;
    },
    pushed({ commit, on, why, fault }) {
      const faults = {
        missing: "does not exist",
        not_there: "is on no remote",
        unknown: `may or may not be pushed: ${why}`,
      };
      return `commit ${shortCommit(commit)} ${fault ? faults[fault] : `is pushed to ${remoteBranches(on, "en")}`}`;
    },
    file({ path, commit, fault }) {
      const faults = { missing: "does not exist", empty: "is empty", outside: "is outside the project" };
      return `file ${clip(path, 200)} ${fault ? faults[fault] : commit ? "is in the commit" : "exists"}`;
    },
    check({ name, commit, log, fault }) {
      if (fault === "removed") return `check "${name}" is no longer in the charter`;
      const faults = { failed: "failed", timed_out: "ran past its time limit", unprepared: "could not be run" };
      return `check "${name}" ${fault ? faults[fault] : "passed"}${commit ? ` on ${shortCommit(commit)}` : ""}${log && `, output in ${log}`}`;
    },
    review({ fault, author }) {
      const faults = {
        own_work: "nobody passes their own work",
        no_commit: "a PASS must name its commit",
        subagent_died: "the reviewer's subagent died before it had finished",
      };
      if (fault) return faults[fault];
      return author ? `the work of ${author}` : "no other member is known to have made this commit";
    },
  },
  {
    commit({ commit, branch, authors, fault }) {
      const faults = {
        not_theirs: `是 ${list("zh-TW", authors)} 的工作`,
        missing: "不存在",
        on_no_branch: "不在任何分支上",
        too_old: "比這項工作還早",
      };
      return `提交 ${shortCommit(commit)} ${fault ? faults[fault] : `存在於 ${branch}`}`;
    },
    pushed({ commit, on, why, fault }) {
      const faults = { missing: "不存在", not_there: "不在任何遠端上", unknown: `無法確認是否已推送：${why}` };
      return `提交 ${shortCommit(commit)} ${fault ? faults[fault] : `已推送到 ${remoteBranches(on, "zh-TW")}`}`;
    },
    file({ path, commit, fault }) {
      const faults = { missing: "不存在", empty: "是空的", outside: "不在專案內" };
      return `檔案 ${clip(path, 200)} ${fault ? faults[fault] : commit ? "在該提交中" : "存在"}`;
    },
    check({ name, commit, log, fault }) {
      if (fault === "removed") return `檢查「${name}」已不在章程中`;
      const faults = { failed: "未通過", timed_out: "超過時間上限", unprepared: "無法執行" };
      return `檢查「${name}」${commit ? `在 ${shortCommit(commit)} ` : ""}${fault ? faults[fault] : "通過"}${log && `，輸出在 ${log}`}`;
    },
    review({ fault, author }) {
      const faults = {
        own_work: "不能審查通過自己的工作",
        no_commit: "PASS 必須指明是哪個提交",
        subagent_died: "審查者的子代理在完成之前就中斷了",
      };
      if (fault) return faults[fault];
      return author ? `${author} 的工作` : "無法確認這個提交是其他成員做的";
    },
  },
);

export const describeFinding = (finding: Finding, language: Language): string =>
  sentenceFor(findings[language], "kind", finding);

/** Each finding of one report, with where to look. */
export const describeProof = (report: Report, language: Language): string[] =>
  report.findings.map((it) => describeFinding(it, language));
