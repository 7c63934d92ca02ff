// Takes the recommendation of a decision that has waited for as long as the owner allows.

import { SERVICE } from "../charter/names.ts";
import type { Draft, Team } from "../core/draft.ts";
import { addToPeriod } from "../core/periods.ts";
import type { Question } from "../core/records/questions.ts";
import { takeUpNote } from "../jobs/from-notes.ts";
import { queueMessage } from "../mail/messages.ts";
import { announce } from "../mail/news.ts";
import { cardOf } from "../questions/cards.ts";
import { settle } from "../questions/questions.ts";
import { isFrozen } from "../sessions/holds.ts";
import { recipientOf } from "./answers.ts";

/** Never an approval, a task or a risk. Of our own questions, a STOP is by its meaning the owner's to settle. */
function isAssumable(team: Team, question: Question): boolean {
  const { body } = question;
  if (body.kind !== "decision") return false;
  if (!("subject" in body)) return !body.risk && body.recommended !== null;
  if (body.subject.kind === "review") return team.get("reports", body.subject.report).verdict === "FIX";
  if (body.subject.kind !== "review_note") return false;
  // Notes on what came of notes would make work for as long as the owner is away.
  return !team.find("jobs", question.job ?? "")?.notes.length;
}

/** Null: it waits for the owner. One that they have put off stays theirs, and one that they have asked about gets its time anew. */
export function assumedAt(team: Team, question: Question): number | null {
  const { assumeAfter } = team.charter.settings;
  if (assumeAfter === null || question.outcome || !isAssumable(team, question)) return null;
  const { isParked, thread } = cardOf(team, question.number);
  const askedBack = thread.slice(-1).map((id) => team.get("messages", id).at);
  return isParked ? null : Math.max(question.askedAt, ...askedBack) + assumeAfter;
}

export function assumeOverdue(team: Draft): void {
  if (team.charter.settings.assumeAfter === null) return;
  for (const question of team.open("questions")) {
    const { number, from } = question;
    const at = assumedAt(team, question);
    if (at === null || isFrozen(team, from) || team.values.paused || !team.reached(at)) continue;
    const to = recipientOf(team, question, { verdict: "yes", note: "" });
    settle(team, number, { kind: "assumed", at: team.now });
    team.journal({ kind: "assumed", member: from, number });
    addToPeriod(team, team.now, ({ assumed }) => ({ assumed: [...assumed, { at: team.now, number }] }));
    announce(team, { kind: "assumed", number }, { isQuiet: true });
    if (to && !takeUpNote(team, number, to)) queueMessage(team, SERVICE, to, { kind: "assumed", number });
  }
}
