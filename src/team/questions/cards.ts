// What the owner can do to a question on the desk, short of answering it.
import { memberNames } from "../charter/charter.ts";
import type { Draft, Team } from "../core/draft.ts";
import type { Card, Question } from "../core/records/questions.ts";
import { checkText } from "../core/text.ts";
import type { Typed } from "../core/typed.ts";
import { queueWords } from "../mail/messages.ts";
import { keepWords } from "../mail/words.ts";
import { openQuestion, questionNumbered, subjectOf } from "./questions.ts";

export const cardOf = (team: Team, number: number): Card =>
  team.find("cards", String(number)) ?? {
    id: String(number),
    isParked: false,
    ticks: [],
    thread: [],
    usedAt: null,
    worked: null,
  };

export function park(team: Draft, { number, isParked }: { number: number; isParked: boolean }): void {
  openQuestion(team, number);
  team.put("cards", { ...cardOf(team, number), isParked });
}

export function tickStep(
  team: Draft,
  { number, step, isDone }: { number: number; step: number; isDone: boolean },
): void {
  questionNumbered(team, number);
  const card = cardOf(team, number);
  team.put("cards", { ...card, ticks: [...card.ticks.filter((it) => it !== step), ...(isDone ? [step] : [])] });
}

/** The asker, unless it is the service, has left, or reads nothing until this very question is answered. */
export function whoExplains({ charter }: Team, question: Question): string {
  const canRead = memberNames(charter).includes(question.from) && !subjectOf(question, "dialog");
  return canRead ? question.from : charter.settings.chief;
}

export function askBack(team: Draft, { number, typed }: { number: number; typed: Typed }): void {
  const to = whoExplains(team, questionNumbered(team, number));
  checkText("text", typed.text);
  const words = keepWords(team, typed, { kind: "desk" }, team.now).id;
  const message = queueWords(team, to, { kind: "asked_back", words, number });
  const card = cardOf(team, number);
  team.put("cards", { ...card, thread: [...card.thread, message.id] });
}
