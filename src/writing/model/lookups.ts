// What the `read` tool gives for each kind of id.

import type { Team } from "../../team/core/draft.ts";
import type { Words } from "../../team/core/records/mail.ts";
import type { Question } from "../../team/core/records/questions.ts";
import type { Report } from "../../team/core/records/work.ts";
import { isAccepted, leadOf } from "../../team/work/pieces.ts";
import { describeAnswer } from "../owner/confirmations.ts";
import { doneInFull } from "../owner/done.ts";
import { describeAssumed } from "../owner/questions/decided.ts";
import { wordingOf } from "../owner/questions/questions.ts";
import { questionDetails } from "../owner/questions/round.ts";
import { describeProof } from "../owner/reports.ts";
import { provenance } from "./hook-notes.ts";

/** Words such as "ok do that" mean nothing without the questions that they answered. */
export function wordsInFull(team: Team, words: Words): string {
  const numbers = words.relays.flatMap((id) => {
    const { content } = team.get("messages", id);
    return "number" in content ? content.number : [];
  });
  const questions = [...new Set(numbers)].map(
    (number) => `[They are about question ${number}]\n${questionInFull(team, team.get("questions", String(number)))}`,
  );
  return [[`${provenance(words)}:`, words.text, ...words.images].join("\n"), ...questions].join("\n\n");
}

export function fateOf(team: Team, { number, outcome }: Question): string {
  if (!outcome) return "It is open.";
  if (outcome.kind === "withdrawn") return `It was closed unanswered. ${outcome.why ?? ""}`.trim();
  if (outcome.kind === "assumed") return describeAssumed(team, number);
  return describeAnswer(team, { number, ...outcome, text: team.get("words", outcome.words).text });
}

export function questionInFull(team: Team, question: Question): string {
  return [wordingOf(team, question).text, ...questionDetails(team, question), `[${fateOf(team, question)}]`].join("\n");
}

export function reportInFull(team: Team, report: Report): string {
  const { by, verdict, summary, state, notes } = report;
  const isLead = leadOf(team, report).id === report.id;
  if (isLead && isAccepted(report) && !verdict) return doneInFull(team, report);
  const proof = describeProof(report, team.charter.settings.language);
  return [`${by} (${[verdict, state].filter(Boolean).join(", ")}): ${summary}`, ...notes, ...proof].join("\n");
}
