// Records the owner's answers, and takes them from a command, a button or the chief. `chat-answers.ts` reads a chat.

import { isWorker, memberNames } from "../charter/charter.ts";
import { SERVICE } from "../charter/names.ts";
import type { Draft, Team } from "../core/draft.ts";
import type { Answer, Message, Place, Words } from "../core/records/mail.ts";
import type { Question } from "../core/records/questions.ts";
import { refuse } from "../core/refusal.ts";
import { checkText, same } from "../core/text.ts";
import type { Typed } from "../core/typed.ts";
import { takeUpNote } from "../jobs/from-notes.ts";
import { dropMessage, queueWords } from "../mail/messages.ts";
import { partOf } from "../mail/parts.ts";
import type { Citing } from "../mail/words.ts";
import { citedWords, keepWords } from "../mail/words.ts";
import { type Answerable, type Form, type Item, type Parsed, parseAnswers } from "../questions/answer-form.ts";
import { isPlainYes } from "../questions/answer-words.ts";
import { openNumbers, questionNumbered, refuseAsClosed, settle, subjectOf } from "../questions/questions.ts";
import { lastRound } from "../questions/rounds.ts";
import { chiefIn } from "../sessions/roster.ts";
import { addresseeOfNotes, verdictOnNote } from "../work/reviews.ts";
import { asItStands, grant } from "./approvals.ts";

/** `message` carries the answer to the asker. */
export type Answered = Pick<Item, "number" | "verdict" | "choice" | "text"> & { message: string | null };

const answerable = ({ body }: Question): Answerable =>
  "subject" in body ? { kind: body.kind, choices: [], recommended: null } : body;

/** An answer to a decision or task can be changed. An approval has been acted on. */
export const isChangeable = ({ outcome, body, from }: Question): boolean =>
  (outcome?.kind === "answered" || outcome?.kind === "assumed") && body.kind !== "approval" && from !== SERVICE;

/** In the chat only questions that were open when the owner typed count. A command may also change an answer, and either what was assumed. */
export function formAt(team: Team, at: number, inChat: boolean): Form {
  const open = team.open("questions").flatMap((question) => (question.askedAt <= at ? question.number : []));
  const round = lastRound(team, at, inChat) ?? open;
  return {
    open,
    all: round.filter((number) => open.includes(number) && !team.values.passedOver.includes(number)),
    mark: team.charter.settings.mark,
    isCommand: !inChat,
    question(number) {
      const question = team.find("questions", String(number));
      const mayChange = question && isChangeable(question) && (!inChat || question.outcome?.kind === "assumed");
      return question && (open.includes(number) || mayChange) ? answerable(question) : undefined;
    },
  };
}

/** The question that was closed before its answer came, if that is why it cannot be read. */
export function lapsedIn(team: Team, parsed: Parsed): Question | undefined {
  const question =
    !parsed.ok && parsed.doubt.kind === "not_open" ? team.find("questions", String(parsed.doubt.number)) : undefined;
  return question?.outcome?.kind === "withdrawn" ? question : undefined;
}

/** What `chief answer` would record. With a number the text is free; without, it must be in the numbered form. */
export function readCommandAnswers(team: Team, text: string, number: number | null): Item[] {
  checkText("text", text);
  if (number !== null) return [freeAnswer(team, questionNumbered(team, number), text)];
  const form = formAt(team, team.now, false);
  const parsed = parseAnswers(text, form);
  const lapsed = lapsedIn(team, parsed);
  if (lapsed) refuseAsClosed(lapsed);
  if (!parsed.ok) refuse({ code: "unclear_answer", doubt: parsed.doubt, open: openNumbers(team) });
  // "All" and "the rest" pass over an approval. A yes that names one and cannot grant it is refused.
  const named = parseAnswers(text, { ...form, all: form.all.filter((it) => !parsed.ungranted.includes(it)) });
  const [ungranted] = named.ok && parsed.items.length > 0 ? named.ungranted : parsed.ungranted;
  return ungranted === undefined ? parsed.items : refuse({ code: "not_granted", number: ungranted });
}

export function answerByCommand(team: Draft, input: { typed: Typed; number: number | null }): Answered[] {
  const items = readCommandAnswers(team, input.typed.text, input.number);
  const words = keepWords(team, input.typed, { kind: "command" }, team.now);
  return items.map((item) => record(team, item, words));
}

/** An answer given with a button. `typed` spells it out, with any note. `replaces` is the answer that the device showed. */
export type Tap = Pick<Item, "number" | "verdict" | "choice" | "note"> & {
  typed: Typed;
  place: Place;
  replaces: string | null;
};

/** Of two devices that answer at once, the second is refused: it has not seen the answer that it would change. */
export function answerByTap(team: Draft, { number, verdict, choice, note, typed, place, replaces }: Tap): Answered {
  const question = questionNumbered(team, number);
  const { outcome, body } = question;
  if (outcome?.kind === "answered" && outcome.words !== replaces) refuse({ code: "answered_elsewhere", number });
  if (outcome && !isChangeable(question)) refuseAsClosed(question);
  const text = checkText("text", typed.text);
  if (body.kind === "approval" && verdict !== "no") {
    const parsed = parseAnswers(text, formAt(team, team.now, false));
    const isPlain = verdict !== "text" && parsed.ok && parsed.items.length === 1 && parsed.ungranted.length === 0;
    if (!isPlain) refuse({ code: "approval_with_note", number });
  }
  if (body.kind !== "approval" && verdict === "always") refuse({ code: "bad_arguments", detail: "always" });
  return record(team, { number, verdict, choice, note, text }, keepWords(team, typed, place, team.now));
}

function freeAnswer(team: Team, question: Question, text: string): Item {
  const { number, body, outcome } = question;
  if (outcome && !isChangeable(question)) refuseAsClosed(question);
  if (body.kind !== "approval") return { number, verdict: "text", choice: null, note: "", text };
  const parsed = parseAnswers(`${number} ${text}`, formAt(team, team.now, false));
  const item = parsed.ok && parsed.items.length === 1 ? parsed.items[0] : undefined;
  return item?.number === number ? { ...item, text } : refuse({ code: "not_granted", number });
}

/** The message that took these words to the asker, as the answer to that question. */
export const carrierOf = (team: Team, words: Words, number: number): Message | undefined =>
  words.relays
    .map((id) => team.get("messages", id))
    .find(({ content }) => content.kind === "answer" && content.number === number);

/** The chief says which questions the owner's words answer. It can neither reword them nor grant an approval with them. */
export function attachAnswer(team: Draft, input: Citing & { numbers: readonly number[] }): Answered[] {
  const words = partOf(team, citedWords(team, chiefIn(team, input.session), input.words), input.excerpt);
  return input.numbers.map((number) => attach(team, questionNumbered(team, number), words));
}

function attach(team: Draft, question: Question, words: Words): Answered {
  const { number, outcome } = question;
  const earlier = outcome?.kind === "answered" ? team.get("words", outcome.words) : null;
  if (outcome?.kind === "answered" && earlier && [words.id, words.part?.of].includes(earlier.id)) {
    const { verdict, choice } = outcome;
    return { number, verdict, choice, text: earlier.text, message: carrierOf(team, earlier, number)?.id ?? null };
  }
  if (question.body.kind === "approval" && !outcome) refuse({ code: "not_granted", number });
  if (words.at < question.askedAt) refuse({ code: "words_before_question", words: words.id, number });
  if (earlier && words.at < earlier.at) refuse({ code: "stale_words", words: words.id });
  const item = freeAnswer(team, question, words.text);
  return record(team, !words.part && isPlainYes(words.text) ? { ...item, verdict: "yes" } : item, words);
}

/** Who is sent an answer. The service acts on a yes or a no to its own question, and leaves any further words to the chief. */
export function recipientOf(
  team: Team,
  question: Question,
  { verdict, note }: Pick<Item, "verdict" | "note">,
): string | null {
  const { charter } = team;
  const review = subjectOf(question, "review_note");
  if (review) {
    // A plain no leaves the work as it is, unless it takes back a yes.
    const isDropped = verdictOnNote(review, verdict) === "no" && !note && question.outcome === null;
    const to = addresseeOfNotes(team, team.get("reports", review.report));
    return isDropped || !isWorker(charter, to) ? null : to;
  }
  if (question.from === SERVICE) return verdict === "text" || note ? charter.settings.chief : null;
  // The answer to a dialog reaches its session through the hook that is waiting for it.
  return memberNames(charter).includes(question.from) && !subjectOf(question, "dialog") ? question.from : null;
}

export function record(team: Draft, item: Item, words: Words): Answered {
  const { number, verdict: typed, choice, text } = item;
  const question = questionNumbered(team, number);
  const { from, body, outcome } = question;
  const verdict = asItStands(team, question, typed);
  const answer: Answer = { words: words.id, verdict, choice };
  const changed = outcome !== null;
  if (body.kind === "approval" && verdict !== "no") grant(team, question, { verdict, text, words: words.id });
  settle(team, number, { kind: "answered", ...answer });
  for (const message of team.open("messages"))
    if (same(message.content, { kind: "assumed", number }) && message.attempts.length === 0) dropMessage(team, message);
  const to = recipientOf(team, question, item);
  team.journal({ kind: "answered", member: from === SERVICE ? null : from, number, ...answer, changed, to });
  const isJob = takeUpNote(team, number, to);
  const heardItself = words.place.kind === "chat" && words.place.member === to;
  const about = verdict === "text" && text !== words.text ? text : null;
  const content = { kind: "answer", number, changed, ...answer, about } as const;
  return {
    number,
    verdict,
    choice,
    text,
    message: to && !heardItself && !isJob ? queueWords(team, to, content).id : null,
  };
}
