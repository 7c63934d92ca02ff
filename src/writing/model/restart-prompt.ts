import type { Team } from "../../team/core/draft.ts";
import type { Words } from "../../team/core/records/mail.ts";
import type { Restart } from "../../team/core/records/restarts.ts";
import { clip } from "../../team/core/text.ts";
import { deskLink } from "../../team/owner/desk.ts";
import { folderFor, inspectionOf, openingLine } from "../../team/recovery/restarts.ts";
import { wordingOf } from "../owner/questions/questions.ts";
import { shortCommit } from "../owner/reports.ts";
import { catalogue } from "../render/catalogue.ts";
import { chiefPrompt, workerLine } from "./briefs.ts";
import { openWorkLines } from "./open-work.ts";

const phrases = catalogue(
  {
    intro: (name: string) =>
      `You are ${name}, taking over from an earlier session of that name. Read all of this, check the state of the work, and carry on. Approvals that it was given do not carry over.`,
    original: "## The prompt that it was started with",
    handover: "## Its hand-over, in its own words",
    fromFacts:
      "## Built from facts\n\nIt could not hand over, so the team's service put this together. Whatever lived only in its chat may be missing.",
    lastHandover: "### Its last hand-over",
    words: "### What the owner told it since, word for word",
    lastLines: "### Its last messages",
    work: "## Open work",
    questions: "## Its questions, still open under the same numbers",
    git: "## Where the work is",
    where: (folder: string, branch: string, commit: string) => `Folder ${folder}, branch ${branch}, commit ${commit}.`,
    uncommitted: (files: string) => `Not committed: ${files}`,
    team: "## How the team works",
    desk: (url: string) => `The owner sees the team's questions on their desk, at ${url}`,
  },
  {
    intro: (name) =>
      `你是 ${name}，接手先前同名的工作階段。請讀完以下內容，確認工作的現況，然後繼續。它得到的核准不會沿用。`,
    original: "## 它最初的提示詞",
    handover: "## 它自己寫的交接",
    fromFacts: "## 依事實整理\n\n它無法交接，所以由團隊服務整理了這些內容。只存在於它對話中的資訊可能有遺漏。",
    lastHandover: "### 它上一次的交接",
    words: "### 所有者之後對它說的話（原文）",
    lastLines: "### 它最後的訊息",
    work: "## 未完成的工作",
    questions: "## 它提出的問題（編號不變，仍在等待回答）",
    git: "## 工作所在的位置",
    where: (folder, branch, commit) => `資料夾 ${folder}，分支 ${branch}，提交 ${commit}。`,
    uncommitted: (files) => `尚未提交：${files}`,
    team: "## 團隊的做法",
    desk: (url) => `所有者會在工作台看到團隊的問題，網址是 ${url}`,
  },
);

/** A hand-over that repeats what the service adds would have it pile up over the generations. */
function withoutRepeats(text: string, repeats: readonly string[]): string {
  const lines = text.split("\n").filter((line) => !/^\[(Restart|End of) S\d+/.test(line.trim()));
  // A short prompt such as "build" could be part of any sentence, so it is taken out only as a line of its own.
  const drop = (rest: string, repeat: string) =>
    repeat.length > 40
      ? rest.replaceAll(repeat, "")
      : rest
          .split("\n")
          .filter((line) => line.trim() !== repeat)
          .join("\n");
  return repeats
    .reduce(drop, lines.join("\n"))
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}

/** The owner's words that a replacement is given exactly: those that its predecessor's last hand-over cannot have covered. */
export function wordsInPrompt(team: Team, member: string): Words[] {
  const { originalPrompt, lastHandover, words } = team.get("lineages", member);
  return [...new Set(words)]
    .map((it) => team.get("words", it))
    .filter((it) => it.at > (lastHandover?.at ?? 0) && it.text !== originalPrompt);
}

/** All that a replacement needs. The service adds the original prompt and the worker line, so that neither can be forgotten. */
export function restartPrompt(team: Team, restart: Restart): string {
  const { language, chief } = team.charter.settings;
  const t = phrases[language];
  const { id, member, handover } = restart;
  const inspection = inspectionOf(restart);
  const { originalPrompt, lastHandover } = team.get("lineages", member);
  const standing = member === chief ? chiefPrompt(language) : workerLine(language);
  const link = deskLink(team);
  const desk = link ? t.desk(link.url) : "";
  const original = withoutRepeats(originalPrompt ?? "", [standing, desk].filter(Boolean));
  const own = (text: string) =>
    withoutRepeats(text, [original, standing, desk, t.intro(member), t.original, t.handover, t.team].filter(Boolean));
  const section = (title: string, ...parts: readonly string[]) => (parts.some(Boolean) ? [title, ...parts] : []);
  const said = wordsInPrompt(team, member);
  const since = section(t.words, ...said.map((it) => `${it.id}: ${it.text}`));
  const facts = () => [
    t.fromFacts,
    ...section(t.lastHandover, own(lastHandover?.text ?? "")),
    ...since,
    ...section(t.lastLines, ...(inspection?.lastLines ?? [])),
  ];
  const questions = team.open("questions").filter((it) => it.from === member && it.body.kind !== "approval");
  const folder = folderFor(team, restart);
  const files = inspection?.uncommitted.join(", ");
  return [
    openingLine(restart),
    t.intro(member),
    ...section(t.original, original),
    ...(handover === null ? facts() : [t.handover, own(handover), ...since]),
    ...section(t.work, openWorkLines(team, member).join("\n")),
    ...section(t.questions, questions.map((it) => `- ${it.number}. ${clip(wordingOf(team, it).text, 500)}`).join("\n")),
    ...section(
      t.git,
      t.where(folder, inspection?.branch ?? "–", shortCommit(inspection?.commit ?? "–")),
      files ? t.uncommitted(files) : "",
    ),
    ...section(t.team, standing, desk),
    `[End of ${id}]`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
