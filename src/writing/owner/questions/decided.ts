// The record of an answer, which says what was decided and not only which word was typed.

import type { Team } from "../../../team/core/draft.ts";
import { clip } from "../../../team/core/text.ts";
import type { Item } from "../../../team/questions/answer-form.ts";
import { isPlainYes, recommendsNo } from "../../../team/questions/answer-words.ts";
import { subjectOf } from "../../../team/questions/questions.ts";
import { catalogue } from "../../render/catalogue.ts";
import { wordingOf } from "./questions.ts";

const LONGEST = 200;

const phrases = catalogue(
  {
    yes: "yes",
    no: "no",
    done: "done",
    approved: "approved",
    always: "approved, also from now on",
    declined: "not approved",
    accepted: (recommended: string) => `yes, as recommended: ${recommended}`,
    acceptedNo: (recommended: string) => `as recommended: ${recommended}`,
    sentTo: (author: string) => `yes, ${author} is to act on the note`,
    assumed: (number: number, question: string, recommended: string) =>
      `Question ${number} (${question}) got no answer in time, so its recommendation is assumed: ${recommended}`,
    quoted: (words: string) => `"${words}"`,
  },
  {
    yes: "是",
    no: "否",
    done: "已完成",
    approved: "已核准",
    always: "已核准，以後也一樣",
    declined: "未核准",
    accepted: (recommended) => `是，照建議：${recommended}`,
    acceptedNo: (recommended) => `照建議：${recommended}`,
    sentTo: (author) => `是，請 ${author} 照這則建議做`,
    assumed: (number, question, recommended) =>
      `第 ${number} 題（${question}）逾時未答，已假定照建議進行：${recommended}`,
    quoted: (words) => `「${words}」`,
  },
);

/** `to` is the member that is sent the answer. */
export type Decided = Pick<Item, "number" | "verdict" | "choice" | "text"> & { to: string | null };

export function describeDecision(team: Team, { number, verdict, choice, text, to }: Decided): string {
  const t = phrases[team.charter.settings.language];
  const question = team.get("questions", String(number));
  const { kind } = question.body;
  if (kind === "approval") return verdict === "no" ? t.declined : verdict === "always" ? t.always : t.approved;
  if (verdict === "no") return t.no;
  if (verdict !== "yes") return clip(choice ?? t.quoted(clip(text, LONGEST)), LONGEST + 2);
  if (kind === "task") return t.done;
  if (to && subjectOf(question, "review_note")?.asksToAct) return t.sentTo(to);
  const { recommended } = wordingOf(team, question);
  if (!recommended || isPlainYes(recommended)) return t.yes;
  return (recommendsNo(recommended) ? t.acceptedNo : t.accepted)(clip(recommended, LONGEST));
}

export function describeAssumed(team: Team, number: number): string {
  const { text, recommended } = wordingOf(team, team.get("questions", String(number)));
  return phrases[team.charter.settings.language].assumed(
    number,
    clip(text, LONGEST / 2),
    clip(recommended ?? "", LONGEST),
  );
}
