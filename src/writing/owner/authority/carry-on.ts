// What came of carrying on: just what was lifted, who was really set going, and what is held up all the same.

import { memberNames } from "../../../team/charter/charter.ts";
import type { Team } from "../../../team/core/draft.ts";
import { dueToResume } from "../../../team/recovery/resuming.ts";
import type { Hold } from "../../../team/sessions/holds.ts";
import { startOf } from "../../../team/sessions/starts.ts";
import { catalogue, inSentences, list } from "../../render/catalogue.ts";
import { describeHeldUp, isHeldUp } from "../delivery.ts";
import { describeTrouble } from "../troubles.ts";
import { describeBudget } from "../work/spending.ts";

const phrases = catalogue(
  {
    frozen: "The freeze is lifted.",
    paused: "The pause is over.",
    woken: (names: string) => `Woken: ${names}.`,
    next: (names: string) => `Next in turn: ${names}.`,
    starting: (names: string) => `Being started: ${names}.`,
    checking: "Reported work is being checked again.",
    nobody: "Nobody was woken.",
  },
  {
    frozen: "凍結已解除。",
    paused: "暫停已結束。",
    woken: (names) => `已喚醒：${names}。`,
    next: (names) => `接著輪到：${names}。`,
    starting: (names) => `正在啟動：${names}。`,
    checking: "回報的工作正在重新查核。",
    nobody: "沒有喚醒任何成員。",
  },
);

/** `woken` are the members that mail has left for since. The first line says what happened, and the rest what still waits. */
export function carriedOnLines(team: Team, lifted: readonly Hold[], woken: readonly string[]): string[] {
  const { language } = team.charter.settings;
  const t = phrases[language];
  const { budget, incidents } = team.values;
  const starting = memberNames(team.charter).filter((name) => startOf(team, name).launch !== null);
  const next = dueToResume(team).filter((name) => !woken.includes(name));
  // Whether these are still stopped shows only when they have had their try.
  const isTried = (name: string) => [...woken, ...starting, ...next].includes(name);
  const troubles = incidents.map(({ trouble }) => trouble).filter(({ member }) => !isTried(member));
  const heldUp = team
    .open("messages")
    .filter((it) => it.content.kind !== "digest" && !isTried(it.to) && isHeldUp(team, it));
  const isBudgetNews = budget?.level === "spent" || lifted.includes("budget");
  return [
    inSentences(
      language,
      ...lifted.map((hold) => (hold === "budget" ? null : t[hold])),
      budget && isBudgetNews ? describeBudget(budget, language) : null,
      woken.length > 0 ? t.woken(list(language, woken)) : null,
      next.length > 0 ? t.next(list(language, next)) : null,
      starting.length > 0 ? t.starting(list(language, starting)) : null,
      woken.length + starting.length + next.length === 0 ? t.nobody : null,
      team.open("reports").some(({ state }) => state === "checking") ? t.checking : null,
    ),
    ...troubles.map((trouble) => describeTrouble(trouble, language)),
    ...describeHeldUp(team, heldUp),
  ];
}
