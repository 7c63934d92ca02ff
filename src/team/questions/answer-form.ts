// Reads "1 yes 2 no, use Postgres" as answers, in English and Chinese.
import type { Verdict } from "../core/records/mail.ts";
import type { Doubt } from "../core/refusal.ts";
import { type Clause, clausesOf } from "./answer-clauses.ts";
import { decides, hasSecondThoughts, holdsYesBack, instructs, reachesOthers, undoes } from "./answer-doubts.ts";
import { headsAt } from "./answer-heads.ts";
import { numbersIn, onlyNumber } from "./answer-numbers.ts";
import type { Answerable, Form } from "./answer-verdicts.ts";
import { isCourtesy, NO, narrow, recommendsNo, THANKS, whole, YES } from "./answer-words.ts";

export type { Answerable, Form };

/** `text` is the part of the message about this question, as typed. */
export type Item = { number: number; verdict: Verdict; choice: string | null; note: string; text: string };

/** `ungranted`: approvals that got a yes in a way that cannot grant them. */
export type Parsed = { ok: true; items: Item[]; ungranted: number[] } | { ok: false; doubt: Doubt };

/** Longer than any round of answers. It keeps reading cheap when a whole file is pasted. */
const LONGEST = 8000;
/** Each answer is checked against the notes of the others, so their number is bounded too. */
const MOST_ANSWERS = 100;

const unclear: Parsed = { ok: false, doubt: { kind: "form" } };

const exception = /\b(?:except|excluding|but|not|unless|only|apart|other than|skip)\b|除了|除外|以外|不過|但|只/iu;

/** 都是, 都不是 and 都要 mean "both" and "neither". */
const toAll = (word: string) =>
  whole(
    `(?:(?:${word})(?:,? to |,? for | on | )(?:all|everything)(?: of them| of these)?|(?:all|全部都?|全都|通通|都(?!不?是|要))[ :,]*(?:${word}))(?:[ ,.!。]*(?:${THANKS}))?[ .!。]*`,
  );
const allForms: [Verdict, RegExp][] = [
  ["no", toAll(NO)],
  ["yes", toAll(YES)],
];

/**
 * Reads a message as answers only if all of it is answers: numbers with a yes, a no, a listed choice or words that
 * decide, and perhaps a verdict on the rest. When in doubt it takes nothing.
 */
export function parseAnswers(typed: string, form: Form): Parsed {
  if (typed.length > LONGEST) return unclear;
  const forAll = allForms.find(([, pattern]) => pattern.test(narrow(typed).trim()));
  if (forAll) return answerAll(typed, forAll[0], form.all, form);
  const clauses: Clause[] = [];
  for (const line of typed.split(/[\r\n\u2028\u2029]+/)) {
    const found = clausesOf(line.trim(), form);
    if (!found) return unclear;
    clauses.push(...found);
  }
  if (clauses.length > MOST_ANSWERS) return unclear;
  if (!areAnswers(clauses, form) || !clauses.every((it) => isMeant(it, form))) return unclear;
  const named = resolve(clauses, form);
  return named.ok ? withRest(named, clauses, form) : named;
}

/** The one number to which a message begins with a yes, whatever follows. */
export function leadingYes(typed: string, form: Form): number | null {
  const [head] = headsAt(narrow(typed.trim().slice(0, LONGEST)), 0, form);
  const isYes = head?.kind === "verdict" && ["yes", "always"].includes(head.verdict);
  return isYes && head.order !== "loose" && !head.isCasual ? onlyNumber(head.spans) : null;
}

function answerAll(text: string, verdict: Verdict, numbers: readonly number[], form: Form): Parsed {
  const ofKind = (kind: Answerable["kind"]) => numbers.filter((it) => form.question(it)?.kind === kind);
  const items = ofKind("decision").map((it) => ({ number: it, verdict, choice: null, note: "", text }));
  const ungranted = verdict === "yes" ? ofKind("approval") : [];
  return items.length + ungranted.length > 0
    ? { ok: true, items, ungranted }
    : { ok: false, doubt: { kind: "no_round" } };
}

/** Whether the message as a whole answers questions, and is no list of new work or a value for one of them. */
function areAnswers(clauses: readonly Clause[], form: Form): boolean {
  const [first, second] = clauses;
  // "The rest" of nothing may leave out what an earlier message spoke of.
  if (!first || clauses.every((it) => it.spans.length === 0)) return false;
  if (!second && first.kind === "verdict" && (first.isCasual || first.order === "loose")) {
    // "2 is fine" may say how many.
    const number = onlyNumber(first.spans);
    const values = form.open.flatMap((it) => (it === number ? [] : (form.question(it)?.choices ?? [])));
    return !values.some((it) => Number.parseInt(it, 10) === number);
  }
  const isInOrder = clauses.every(
    (it, index) =>
      it.kind !== "text" ||
      it.style === "named" ||
      (onlyNumber(it.spans) ?? 0) > (clauses[index - 1]?.spans.at(-1)?.to ?? 0),
  );
  // "1. run the tests 2. commit 3. go ahead" is a list of steps, one of which happens to read as a yes.
  const unnamed = clauses.filter((it) => it.kind === "text" && it.style !== "named");
  const isMostlyWords = first.kind === "text" && unnamed.length > clauses.length / 2;
  if (isMostlyWords && !unnamed.every((it) => instructs(narrow(it.note)))) return false;
  return isInOrder && clauses.some((it) => it.kind !== "text" || (it.style === "named" && instructs(narrow(it.note))));
}

function isMeant(clause: Clause, form: Form): boolean {
  const note = narrow(clause.note);
  const questions = clause.spans.flatMap(({ from, to }) =>
    from === to ? form.question(from) : form.open.filter((it) => it >= from && it <= to).map(form.question),
  );
  if (clause.kind === "rest") return true;
  if (clause.kind === "text") {
    // A list that goes on past the open questions is about something else.
    const goesOn = new RegExp(`(?:^| )${(onlyNumber(clause.spans) ?? 0) + 1}[.:)、] ?\\p{L}`, "u").test(note);
    return questions[0]?.kind === "decision" && decides(note) && !goesOn;
  }
  const { verdict, isCasual, spans } = clause;
  if (onlyNumber(spans) === null && exception.test(note)) return false;
  // "Sounds good" does not say that a task is done, and "do it" does not accept advice against it.
  const isAmiss = (it: Answerable | undefined) => it?.kind === "task" || recommendsNo(it?.recommended ?? null);
  if (isCasual && questions.some(isAmiss)) return false;
  // An approval with any note is not granted, and the owner is told so.
  const isHeldBack = verdict === "yes" && !form.isCommand && holdsYesBack(note);
  if (isHeldBack && questions.some((it) => it?.kind !== "approval")) return false;
  return !((verdict === "yes" || verdict === "no") && undoes(note, verdict));
}

function resolve(clauses: readonly Clause[], form: Form): Parsed {
  const items = new Map<number, Item>();
  const ungranted = new Set<number>();
  const noted = clauses.filter((it) => it.note !== "");
  for (const [index, clause] of clauses.entries()) {
    const { spans, note, text } = clause;
    const { verdict, choice, isCasual } = clause.kind === "verdict" ? clause : inOwnWords;
    const next = clauses[index + 1];
    // Free words that no list sets apart may be a condition of the yes before them.
    const isPlain = isCourtesy(note) && !isCasual && !(next?.kind === "text" && next.style !== "listed");
    const otherNotes = noted.filter((it) => it !== clause).map((it) => narrow(it.note));
    for (const { from, to } of spans) {
      const isRange = from !== to;
      const missing = [from, to].find((end) => (isRange ? !form.open.includes(end) : !form.question(end)));
      if (missing !== undefined) return { ok: false, doubt: { kind: "not_open", number: missing } };
      if (to < from) return unclear;
      if (clause.kind === "rest") continue;
      for (const number of isRange ? form.open.filter((it) => it >= from && it <= to) : [from]) {
        const isApproval = form.question(number)?.kind === "approval";
        const earlier = items.get(number);
        if (verdict === "always" && !isApproval) return unclear;
        if (earlier && (earlier.verdict !== verdict || earlier.choice !== choice || verdict === "text")) {
          return { ok: false, doubt: { kind: "conflict", number } };
        }
        // As in "1 yes 2 no, and hold 1 until Friday".
        const remarks = otherNotes.filter((it) => reachesOthers(it) || numbersIn(it).includes(number));
        if (!isApproval && verdict === "yes" && remarks.some(holdsYesBack)) return unclear;
        if (isApproval && verdict !== "no" && (isRange || !isPlain || remarks.length > 0)) ungranted.add(number);
        if (!earlier?.note || note) items.set(number, { number, verdict, choice, note, text });
      }
    }
  }
  return { ok: true, items: [...items.values()].filter((it) => !ungranted.has(it.number)), ungranted: [...ungranted] };
}

const inOwnWords = { verdict: "text", choice: null, isCasual: false } as const;

/** "All yes except 2" does not say what the answer to 2 is, so that one stays open. */
function withRest(named: Parsed & { ok: true }, clauses: readonly Clause[], form: Form): Parsed {
  const [rest, second] = clauses.filter((it) => it.kind === "rest");
  if (!rest) return named;
  const spans = clauses.flatMap((it) => it.spans);
  const left = form.all.filter((number) => !spans.some(({ from, to }) => number >= from && number <= to));
  // A note may hold back one of those that are left.
  const holdsBack = (note: string) =>
    hasSecondThoughts(note) || reachesOthers(note) || numbersIn(note).some((it) => left.includes(it));
  if (second || clauses.some((it) => holdsBack(narrow(it.note)))) return unclear;
  const others = answerAll(rest.text, rest.verdict, left, form);
  if (!others.ok) return named.items.length + named.ungranted.length > 0 ? named : others;
  const items = [...named.items, ...others.items].sort((a, b) => a.number - b.number);
  return { ok: true, items, ungranted: [...named.ungranted, ...others.ungranted] };
}
