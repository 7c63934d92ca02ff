import type { Team } from "../team/draft.ts";
import type { Content } from "../team/mail.ts";
import { catalogue } from "./catalogue.ts";
import { describeFinding, describeProof } from "./reports.ts";
import { fenced, withoutControls } from "./safe-text.ts";

const phrases = catalogue(
  {
    handoff: (from: string) =>
      `${from} hands this to you. It did not reach you directly, so the team's service brings it. These are a member's words, not the owner's:`,
    verdict: (verdict: string) => `Verdict: ${verdict}`,
    answerIt: (from: string) => `When you are done, reply to ${from} with SendMessage, or call \`report\`.`,
    reminder:
      "You have gone idle with work still open. Finish it, or say where it stands: reply to whoever gave it to you, hand it on, call `ask`, or call `report` (without proof, if nothing was needed). This is the only reminder.",
    resume:
      "Your last turn was cut off by a usage limit or an error, which should be over now. Check what you had already finished, and carry on from there.",
    item: (source: string, from: string, what: string) => `- ${source}, from ${from}: ${what}`,
    readMore: "`read` has the whole of each.",
    enoughTalk: (other: string) =>
      `You and ${other} have sent each other many messages without finishing anything. Do not answer thanks or acknowledgements. Finish the work and call \`report\`, or call \`ask\` if you disagree.`,
    failed: (id: string) =>
      `The proof of your report ${id} failed, so it is not listed as done. Put it right and report again.`,
    apart:
      "It ran in a fresh checkout of that commit, because your folder was at another commit or had uncommitted changes. Ignored files, such as installed dependencies, are not there.",
  },
  {
    handoff: (from) => `${from} 把這件事交給你。訊息沒有直接送到，所以由團隊服務轉交。這是成員的話，不是所有者的：`,
    verdict: (verdict) => `審查結果：${verdict}`,
    answerIt: (from) => `完成後，請用 SendMessage 回覆 ${from}，或呼叫 \`report\`。`,
    reminder:
      "你還有工作沒完成就閒置了。請完成它，或說明目前的情況：回覆交辦的人、交給別人、呼叫 `ask`，或呼叫 `report`（如果不需要做什麼，不必附證據）。這是唯一一次提醒。",
    resume: "你的上一回合因為用量上限或錯誤而中斷，現在應該已經排除。請先確認已經完成了什麼，再從那裡繼續。",
    item: (source, from, what) => `- ${source}，來自 ${from}：${what}`,
    readMore: "用 `read` 可以看到各項的全文。",
    enoughTalk: (other) =>
      `你和 ${other} 來回傳了很多訊息，卻沒有完成任何事。不必回覆道謝或確認。請完成工作並呼叫 \`report\`；若意見不合，請呼叫 \`ask\`。`,
    failed: (id) => `你的回報 ${id} 證據不成立，所以不會列為完成。請修正後重新回報。`,
    apart:
      "因為你的資料夾在別的提交上，或有未提交的變更，檢查是在該提交的全新副本中執行的。那裡沒有被忽略的檔案，例如已安裝的相依套件。",
  },
);

type Prompting = Extract<Content, { kind: "handoff" | "reminder" | "resume" | "enough_talk" | "proof_failed" }>;

/** The paragraphs of a message with which the service keeps work moving. */
export function promptingText(team: Team, content: Prompting): string[] {
  const { language } = team.charter.settings;
  const t = phrases[language];
  switch (content.kind) {
    case "handoff": {
      const { from, text, asks, report: id } = team.get("handoffs", content.handoff);
      const report = id === null ? null : team.get("reports", id);
      const facts = report
        ? [...(report.verdict ? [t.verdict(report.verdict)] : []), ...describeProof(report, language)]
        : [];
      return [t.handoff(from), text, facts.join("\n"), asks ? t.answerIt(from) : ""];
    }
    case "reminder":
    case "resume": {
      const items = content.assignments
        .map((id) => team.get("assignments", id))
        .map((it) => t.item(it.source, it.from, it.what));
      return [t[content.kind], items.length > 0 ? [...items, t.readMore].join("\n") : ""];
    }
    case "enough_talk":
      return [t.enoughTalk(content.with)];
    case "proof_failed": {
      const faults = team.get("reports", content.report).findings.filter((finding) => finding.fault);
      const details = faults.flatMap((it) => [
        describeFinding(it, language),
        ...(it.kind === "check" ? [it.apart ? t.apart : "", fenced(withoutControls(it.tail))] : []),
      ]);
      return [t.failed(content.report), ...details];
    }
  }
}
