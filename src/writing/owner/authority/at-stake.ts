// What an approval shows of its call's effect: the commits that would go out, and what would be lost.

import type { Team } from "../../../team/core/draft.ts";
import type { Language } from "../../../team/core/records/charter.ts";
import type { GatedCall, Outgoing } from "../../../team/core/records/questions.ts";
import { holds } from "../../../team/work/conditions.ts";
import { authorsOf, checksOf, isSentBack } from "../../../team/work/facts.ts";
import { catalogue, inSentences, list } from "../../render/catalogue.ts";

export const MOST_LISTED = 10;

const commits = (count: number): string => `${count} commit${count === 1 ? "" : "s"}`;

const phrases = catalogue(
  {
    place: (name: string, isTag: boolean, remote: string) => `${isTag ? "the tag " : ""}${name} on ${remote}`,
    pushes: (count: number, place: string) =>
      `It would push ${count > 0 ? commits(count) : "no new commit"} to ${place}.`,
    deletes: (place: string) => `It would delete ${place}.`,
    keeps: "It overwrites nothing.",
    overwrites: (count: number | null) =>
      count === null
        ? "It may overwrite commits there that this computer has not fetched."
        : `It would overwrite ${commits(count)} there.`,
    fromMemory: "We could not ask the remote, so this goes by the last fetch.",
    upToDate: "It would push nothing: the remote has it all.",
    unknown: "We cannot tell which commits it would send, so a yes covers whatever it sends.",
    commit: (subject: string, facts: string) => `- ${subject} (${facts})`,
    by: (names: string) => `by ${names}`,
    ours: "only the team's own files",
    review: { passed: "reviewed", failed: "sent back in review", none: "not reviewed" },
    checks: { passed: "tested", failed: "a check fails", none: "not tested" },
    secrets: (files: string) => `These look like secrets, and would go out with it: ${files}.`,
    partlySearched: "Some of it is too large to search for secrets.",
    loses: "Git could not bring back:",
    more: (count: number) => `- and ${count} more`,
  },
  {
    place: (name, isTag, remote) => `${remote} 的${isTag ? "標籤" : ""} ${name}`,
    pushes: (count, place) =>
      count > 0 ? `它會把 ${count} 個提交推送到 ${place}。` : `它會推送到 ${place}，但沒有新的提交。`,
    deletes: (place) => `它會刪除 ${place}。`,
    keeps: "不會覆寫任何東西。",
    overwrites: (count) =>
      count === null ? "它可能覆寫那裡這台電腦還沒取得的提交。" : `它會覆寫那裡的 ${count} 個提交。`,
    fromMemory: "我們無法詢問遠端，所以這是依據上次取得的狀態。",
    upToDate: "它不會推送任何東西：遠端都已經有了。",
    unknown: "我們無法得知它會送出哪些提交，所以同意就涵蓋它送出的一切。",
    commit: (subject, facts) => `- ${subject}（${facts}）`,
    by: (names) => `作者 ${names}`,
    ours: "只動到團隊自己的檔案",
    review: { passed: "已通過審查", failed: "審查時被退回", none: "未審查" },
    checks: { passed: "已通過測試", failed: "有檢查沒通過", none: "未測試" },
    secrets: (files) => `這些看起來像機密，會一起送出去：${files}。`,
    partlySearched: "其中有些內容太大，沒有搜尋是否含有機密。",
    loses: "git 無法救回：",
    more: (count) => `- 還有 ${count} 項`,
  },
);

function commitLine(team: Team, { id, subject, isOurs }: Outgoing["commits"][number]): string {
  const { language } = team.charter.settings;
  const t = phrases[language];
  const authors = authorsOf(team, id);
  const facts = [
    ...(authors.length > 0 ? [t.by(list(language, authors))] : []),
    t.review[holds.reviewed(team, id) ? "passed" : isSentBack(team, id) ? "failed" : "none"],
    t.checks[holds.tested(team, id) ? "passed" : checksOf(team, id).some(({ passed }) => !passed) ? "failed" : "none"],
  ];
  return t.commit(subject, isOurs ? t.ours : facts.join(language === "en" ? ", " : "，"));
}

function describeSecrets(files: readonly string[], language: Language): string {
  const named = files.slice(0, MOST_LISTED).map((it) => it.replaceAll("\n", "\\n"));
  return phrases[language].secrets(list(language, files.length > MOST_LISTED ? [...named, "…"] : named));
}

export const describePlaceOfPush = ({ ref, remote }: Outgoing, language: Language): string =>
  phrases[language].place(ref.replace(/^refs\/(?:heads|tags)\//, ""), ref.startsWith("refs/tags/"), remote);

function aboutPush(push: Outgoing, language: Language): string {
  const { tip, count, overwrites, isFromMemory } = push;
  const t = phrases[language];
  const place = describePlaceOfPush(push, language);
  if (tip === null) return t.deletes(place);
  const fate = overwrites ? t.overwrites(overwrites.count) : t.keeps;
  return inSentences(language, t.pushes(count, place), fate, isFromMemory ? t.fromMemory : null);
}

function pushLines(team: Team, push: Outgoing): string[] {
  const { count, commits, secrets, isPartlySearched } = push;
  const { language } = team.charter.settings;
  const t = phrases[language];
  return [
    aboutPush(push, language),
    ...(secrets ? [describeSecrets(secrets, language)] : []),
    ...commits.slice(0, MOST_LISTED).map((commit) => commitLine(team, commit)),
    ...(count > MOST_LISTED ? [t.more(count - MOST_LISTED)] : []),
    ...(isPartlySearched ? [t.partlySearched] : []),
  ];
}

/** Those of `effectLines` that tell of something being lost or given away. */
export const warningLines = ({ pushes = [], loses = [] }: GatedCall, language: Language): string[] => [
  ...pushes.flatMap((push) => (push.overwrites ? aboutPush(push, language) : [])),
  ...pushes.flatMap(({ secrets }) => (secrets ? describeSecrets(secrets, language) : [])),
  ...(loses.length > 0 ? [phrases[language].loses] : []),
];

export function effectLines(team: Team, { acts, pushes, loses = [] }: GatedCall): string[] {
  const t = phrases[team.charter.settings.language];
  const lost = loses.slice(0, MOST_LISTED).map((it) => `- ${it.replaceAll("\n", "\\n")}`);
  return [
    ...(pushes?.flatMap((push) => pushLines(team, push)) ?? []),
    ...(pushes?.length === 0 ? [t.upToDate] : []),
    ...(!pushes && acts.some(({ effect }) => ["push", "force_push"].includes(effect)) ? [t.unknown] : []),
    ...(lost.length > 0 ? [t.loses, ...lost] : []),
    ...(loses.length > MOST_LISTED ? [t.more(loses.length - MOST_LISTED)] : []),
  ];
}
