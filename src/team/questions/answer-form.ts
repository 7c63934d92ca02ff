// Reads "1 yes 2 no, use Postgres" as answers, in English and Chinese.
import type { Verdict } from "../core/records/mail.ts";
import type { Doubt } from "../core/refusal.ts";
import { ALWAYS, DONE, IF_REVIEWED, NO, narrow, recommendsNo, THANKS, whole, YES } from "./answer-words.ts";

/** What the reader needs to know about a question. */
export type Answerable = {
  kind: "decision" | "task" | "approval";
  choices: readonly string[];
  recommended: string | null;
};

export type Form = {
  /** The question that the owner may answer under this number, if any. */
  question(number: number): Answerable | undefined;
  /** The open questions. A range covers only these. */
  open: readonly number[];
  /** The numbers that "all" stands for. */
  all: readonly number[];
  /** The owner's mark, which may stand before a number. */
  mark: string;
};

/** `text` is the part of the message about this question, as typed. */
export type Item = { number: number; verdict: Verdict; choice: string | null; note: string; text: string };

/** `ungranted`: approvals that got a yes in a way that cannot grant them. */
export type Parsed = { ok: true; items: Item[]; ungranted: number[] } | { ok: false; doubt: Doubt };

/** Longer than any round of answers. It keeps reading cheap when a whole file is pasted. */
const LONGEST = 8000;

const unclear: Parsed = { ok: false, doubt: { kind: "form" } };

const numerals = "一二三四五六七八九";
const digits = String.raw`\d{1,9}(?!\d)`;
const chinese = `(?:[${numerals}]?十[${numerals}]?|[${numerals}])`;
const number = String.raw`(?:第 ?(?:${digits}|${chinese}) ?[題項點]|[(\[]${digits}[)\]]|(?:#|question|q|問題)? ?${digits}(?: ?題)?)`;
const dash = " ?(?:-|–|—|~|to|through|到|至) ?";
const span = `(?:第 ?${digits}${dash}${digits} ?題|${number}(?:${dash}${number})?)`;
const eachNumber = new RegExp(`${digits}|${chinese}`, "g");
const firstSpan = new RegExp(span, "iy");
const nextSpan = new RegExp(`(?: ?(?:,? ?and|,|、|&|和|跟|與) ?| )${span}`, "iy");
const spaces = / */y;
const beforeVerdict = / *(?:[.:)、,=]|-+>?|–|—|→)? */y;
const forEach = /(?:都|both |all )?/iy;
/** "No. of users" and "No (new) packages" have no note. */
const beforeNote =
  / *(?:[,;、。!]|[.:](?= |$|\P{ASCII})(?!(?<=no\.) of )|—|–| -+ |(?=\([^()]*\)(?! *\p{L})))[,;、。!. ]*/iuy;
const betweenAnswers = / *(?:(?:and|&|\/|\|) *)?/iy;
const endOfPhrase = /[,;、。!.)]/;
const thanks = new RegExp(`[ ,]*(?:${THANKS})`, "iuy");
const courtesy = whole(`[ ,;.!。、]*(?:(?:${THANKS})[ ,;.!。、]*){0,3}`);
const exception = /\b(?:except|excluding|but|not|unless|only|apart|other than|skip)\b|除了|除外|以外|不過|但|只/iu;

const sticky = (source: string) => new RegExp(source, "iuy");
const plainWords: [Verdict, RegExp][] = [
  ["always", sticky(`${IF_REVIEWED}|${ALWAYS}`)],
  ["no", sticky(NO)],
  ["yes", sticky(YES)],
];
const taskWords: [Verdict, RegExp][] = [["yes", sticky(DONE)], ...plainWords];

/** A note that takes its verdict back, as in "1 yes, actually no". */
const retraction = (opposite: string) =>
  new RegExp(
    `^(?:(?:actually|wait|sorry|i mean|or|oh|等等|還是|算了)[ ,]*){0,3}(?:${opposite})(?: wait| actually)? *(?:[,;.!?。、]|$)`,
    "iu",
  );
const retractions: Partial<Record<Verdict, RegExp>> = { yes: retraction(NO), no: retraction(YES) };

/** 都是, 都不是 and 都要 mean "both" and "neither". */
const toAll = (word: string) =>
  whole(
    `(?:(?:${word})(?:,? to |,? for | )(?:all|everything)(?: of them)?|(?:all|全部都?|全都|通通|都(?!不?是|要))[ :,]*(?:${word}))(?:[ ,.!。]*(?:${THANKS}))?[ .!。]*`,
  );
const allForms: [Verdict, RegExp][] = [
  ["no", toAll(NO)],
  ["yes", toAll(YES)],
];

/** Where a sticky pattern ends, if it matches at `at`. */
function after(pattern: RegExp, text: string, at: number): number | null {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : null;
}

const skip = (pattern: RegExp, text: string, at: number): number => after(pattern, text, at) ?? at;

const isCourtesy = (text: string): boolean => courtesy.test(narrow(text));

/**
 * Reads a message as answers only if all of it has that form: numbers, each with yes, no or a listed
 * choice, and then at most punctuation and a note. When in doubt it takes nothing.
 */
export function parseAnswers(typed: string, form: Form): Parsed {
  if (typed.length > LONGEST) return unclear;
  const forAll = allForms.find(([, pattern]) => pattern.test(narrow(typed).trim()));
  if (forAll) return answerAll(typed, forAll[0], form);
  const clauses: Clause[] = [];
  for (const line of typed.split(/[\r\n\u2028\u2029]+/)) {
    const found = clausesOf(line.trim(), form);
    if (!found) return unclear;
    clauses.push(...found);
  }
  return clauses.length > 0 ? resolve(clauses, form) : unclear;
}

/** The one number to which a message begins with a yes, whatever follows. */
export function leadingYes(typed: string, form: Form): number | null {
  const head = headAt(narrow(typed.trim().slice(0, LONGEST)), 0, form);
  const [only, second] = head && ["yes", "always"].includes(head.verdict) ? head.spans : [];
  return only && !second && only.from === only.to ? only.from : null;
}

function answerAll(text: string, verdict: Verdict, form: Form): Parsed {
  const ofKind = (kind: Answerable["kind"]) => form.all.filter((it) => form.question(it)?.kind === kind);
  const items = ofKind("decision").map((it) => ({ number: it, verdict, choice: null, note: "", text }));
  const ungranted = verdict === "yes" ? ofKind("approval") : [];
  return items.length + ungranted.length > 0
    ? { ok: true, items, ungranted }
    : { ok: false, doubt: { kind: "no_round" } };
}

type Span = { from: number; to: number };
type Said = { verdict: Verdict; choice: string | null; end: number };
/** Numbers and their verdict. */
type Head = Said & { spans: Span[]; start: number };
type Clause = Head & { note: string; text: string };

/** Null if any of the line is no answer. */
function clausesOf(typed: string, form: Form): Clause[] | null {
  const line = narrow(typed);
  const clauses: Clause[] = [];
  let head = headAt(line, 0, form);
  if (!head) return isCourtesy(line) ? [] : null;
  while (head) {
    const rest = restAfter(line, head.end, form);
    if (!rest) return null;
    const note = typed.slice(rest.noteStart, rest.noteEnd).trim();
    if (retractions[head.verdict]?.test(narrow(note))) return null;
    clauses.push({ ...head, note, text: typed.slice(head.start, rest.noteEnd).trim() });
    head = rest.next;
  }
  return clauses;
}

type Rest = { noteStart: number; noteEnd: number; next: Head | null };

/** What follows a verdict: nothing, the next answer, or punctuation and a note. */
function restAfter(line: string, end: number, form: Form): Rest | null {
  const noteStart = after(beforeNote, line, end);
  const from = noteStart ?? end;
  const next = headAt(line, skip(betweenAnswers, line, from), form);
  if (next || skip(spaces, line, from) === line.length) return { noteStart: from, noteEnd: from, next };
  if (noteStart === null) return null;
  let startsPhrase = true;
  for (let at = noteStart; at < line.length; at++) {
    const char = line.charAt(at);
    if (char === " ") continue;
    if (!/(?:[\w#-]|\d[.,:])$/.test(line.slice(Math.max(noteStart, at - 2), at))) {
      const head = headAt(line, at, form);
      if (head && startsPhrase) return { noteStart, noteEnd: at, next: head };
      // "1 no, use Postgres 2 yes" may hold a second answer, and "1 yes, 2 maybe" holds one that is unclear.
      const first = (head?.spans ?? (startsPhrase ? spansAt(line, at) : []))[0];
      if (first && form.question(first.from)) return null;
    }
    startsPhrase = endOfPhrase.test(char);
  }
  return { noteStart, noteEnd: line.length, next: null };
}

function numberOf(numeral: string): number {
  if (/\d/.test(numeral)) return Number(numeral);
  const [units = "", tens] = numeral.split("十").reverse();
  const digit = (char: string) => numerals.indexOf(char) + 1;
  return (tens === undefined ? 0 : 10 * digit(tens)) + (units ? digit(units) : 0);
}

/** A list of numbers and ranges, with where each ends. */
function spansAt(line: string, start: number): (Span & { end: number })[] {
  const spans: (Span & { end: number })[] = [];
  let at = start;
  for (let end = after(firstSpan, line, at); end !== null && spans.length < 100; end = after(nextSpan, line, at)) {
    const [from = 0, to = from] = (line.slice(at, end).match(eachNumber) ?? []).map(numberOf);
    spans.push({ from, to, end });
    at = end;
  }
  return spans;
}

function headAt(line: string, start: number, form: Form): Head | null {
  let at = start;
  // A keyboard may or may not put U+FE0F after an emoji.
  for (const lead of ["- ", "* ", "• ", narrow(form.mark).replace(/\ufe0f$/, ""), "🔴", "\ufe0f"]) {
    if (line.startsWith(lead, at)) at = skip(spaces, line, at + lead.length);
  }
  const spans = spansAt(line, at);
  const [first, last] = [spans[0], spans.at(-1)];
  if (!first || !last) return null;
  const alone = verdictAt(line, first.end, first.from === first.to ? form.question(first.from) : undefined);
  const shared = spans.length > 1 ? verdictAt(line, last.end, undefined) : null;
  if (!alone) return shared && { ...shared, spans, start };
  // If 2 is a choice of question 1, then "1 2 yes" is a list, and "1 2 3 yes" could be either.
  const isList = shared && spans.every((it, index) => form.question(it.from) && it.from > (spans[index - 1]?.to ?? 0));
  if (!isList) return { ...alone, spans: [first], start };
  return spans.length === 2 && alone.end === last.end ? { ...shared, spans, start } : null;
}

/** The longest verdict after the numbers that end at `from`, with any thanks. */
function verdictAt(line: string, from: number, question: Answerable | undefined): Said | null {
  const at = skip(beforeVerdict, line, from);
  const wordStart = question ? at : skip(forEach, line, at);
  const words = (question?.kind === "task" ? taskWords : plainWords).flatMap(([verdict, pattern]): Said[] => {
    const end = after(pattern, line, wordStart);
    return end === null ? [] : [{ verdict, choice: null, end }];
  });
  const choices = (question?.choices ?? []).flatMap((choice): Said[] => {
    const end = choiceEnd(line, at, choice) ?? choiceEnd(line, skip(spaces, line, from), choice);
    return end === null ? [] : [{ verdict: "choice", choice, end }];
  });
  // "Yes" accepts the recommendation, unless that is "No" and "Yes" is itself one of the choices.
  const [best] = (recommendsNo(question?.recommended ?? null) ? [...choices, ...words] : [...words, ...choices]).sort(
    (a, b) => b.end - a.end,
  );
  if (!best || /[a-z]/i.test(line.charAt(best.end))) return null;
  const thanked = after(thanks, line, best.end);
  // In "no, please use Postgres" the polite word begins the note.
  const endsThere = thanked !== null && !/^\p{L}/u.test(line.slice(skip(spaces, line, thanked)));
  return endsThere ? { ...best, end: thanked } : best;
}

/** A choice's own full stop may be left out. Part of a number such as 1.5, 1:30 or 3,000 is no choice. */
function choiceEnd(line: string, at: number, choice: string): number | null {
  const text = narrow(choice)
    .replace(/\s+/g, " ")
    .trim()
    .replace(/[.。]$/, "")
    .toLowerCase();
  const end = at + text.length;
  if (text === "" || line.slice(at, end).toLowerCase() !== text) return null;
  const splitsNumber = (cut: number) =>
    /\d[.,:]?\|\d|\d\|[.,:]\d/.test(`${line.slice(Math.max(0, cut - 2), cut)}|${line.slice(cut, cut + 2)}`);
  return splitsNumber(at) || splitsNumber(end) ? null : end;
}

function resolve(clauses: readonly Clause[], form: Form): Parsed {
  const items = new Map<number, Item>();
  const ungranted = new Set<number>();
  for (const { spans, verdict, choice, note, text } of clauses) {
    const isSeveral = spans.length > 1 || spans.some(({ from, to }) => from !== to);
    if (isSeveral && exception.test(narrow(note))) return unclear;
    const isPlain = isCourtesy(note);
    for (const { from, to } of spans) {
      const isRange = from !== to;
      const missing = [from, to].find((end) => (isRange ? !form.open.includes(end) : !form.question(end)));
      if (missing !== undefined) return { ok: false, doubt: { kind: "not_open", number: missing } };
      if (to < from) return unclear;
      for (const number of isRange ? form.open.filter((it) => it >= from && it <= to) : [from]) {
        const isApproval = form.question(number)?.kind === "approval";
        const earlier = items.get(number);
        if (verdict === "always" && !isApproval) return unclear;
        if (earlier && (earlier.verdict !== verdict || earlier.choice !== choice)) {
          return { ok: false, doubt: { kind: "conflict", number } };
        }
        if (isApproval && verdict !== "no" && (isRange || !isPlain)) ungranted.add(number);
        if (!earlier?.note || note) items.set(number, { number, verdict, choice, note, text });
      }
    }
  }
  return { ok: true, items: [...items.values()].filter((it) => !ungranted.has(it.number)), ungranted: [...ungranted] };
}
