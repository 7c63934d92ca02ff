// Cuts a line into answers, each with the words that follow it.
import { instructs } from "./answer-doubts.ts";
import { type Head, headsAt } from "./answer-heads.ts";
import { after, onlyNumber, skip, spaces, spansAt, sticky } from "./answer-numbers.ts";
import type { Form } from "./answer-verdicts.ts";
import { isCourtesy, narrow } from "./answer-words.ts";

/** `note` is what follows the head, and `text` is both together, as typed. */
export type Clause = Head & { note: string; text: string };

/** "No. of users" and "No (new) packages" have no note. */
const beforeNote =
  / *(?:[,;、。!]|[.:](?= |$|[^ -~])(?!(?<=no\.) of )|—|–| -+ |(?=\([^()]*\)(?! *\p{L})))[,;、。!. ]*/iuy;
const betweenAnswers = sticky(" *(?:(?:and|but|&|/|\\||但是?|然後) *)?");
const endOfPhrase = /[,;、。!.)]/;
const opening = sticky("(?:(?:okay|ok|alright|right|so|thanks|hi|(?:my )?answers|好的?|謝謝)[ ,.:!。]+){1,2}");

/** Null if any of the line is no answer. */
export function clausesOf(typed: string, form: Form): Clause[] | null {
  const line = narrow(typed);
  if (isCourtesy(line)) return [];
  const opened = after(opening, line, 0);
  const afterOpening = opened === null ? null : clausesFrom(typed, line, opened, form);
  return afterOpening?.some((it) => it.kind === "text") === false ? afterOpening : clausesFrom(typed, line, 0, form);
}

function clausesFrom(typed: string, line: string, start: number, form: Form): Clause[] | null {
  const clauses: Clause[] = [];
  let head = headAt(line, start, form, null);
  if (!head) return null;
  while (head) {
    const tail = tailOf(line, head, form);
    if (!tail) return null;
    const note = typed.slice(tail.start, tail.end).trim();
    if (!takesNote(line, head) && !isCourtesy(note)) return null;
    // "1 yes, 2 factor auth first" may be a note. Between two answers, or on a line of its own, it is an answer.
    const isAfterthought = head.kind === "text" && head.style === "bare" && clauses.length > 0 && !tail.next;
    if (isAfterthought && !instructs(narrow(note))) return null;
    clauses.push({ ...head, note, text: typed.slice(head.start, tail.end).trim() });
    head = tail.next;
  }
  return clauses;
}

/** After "ok 1." or "yes to 1, 2:" the words may be the last number's own, and after "the rest" they qualify it. */
function takesNote(line: string, head: Head): boolean {
  if (head.kind !== "verdict") return head.kind === "text";
  if (head.order !== "verdict_first") return head.order === "number_first";
  const [before, last] = head.spans.slice(-2);
  return !before || !last || /and|&|和|跟|與/i.test(line.slice(before.end, last.end));
}

/** The first reading that is followed by punctuation, another answer or nothing, or else free words. */
function headAt(line: string, at: number, form: Form, previous: Head | null): Head | null {
  const isLoose = (head: Head | null) => head?.kind === "verdict" && head.order === "loose";
  const fits = (head: Head): boolean => {
    if (head.kind === "text") return true;
    // "No 2" is number 2, unless it follows "yes 1".
    if (isLoose(head) && head.verdict === "no" && !isLoose(previous)) return false;
    const next = skip(betweenAnswers, line, head.end);
    return next === line.length || after(beforeNote, line, head.end) !== null || headsAt(line, next, form).length > 0;
  };
  return headsAt(line, at, form).find(fits) ?? null;
}

type Tail = { start: number; end: number; next: Head | null };

/** What follows a head: nothing, the next answer, or words and then perhaps the next answer. */
function tailOf(line: string, head: Head, form: Form): Tail | null {
  if (head.kind === "text") return wordsFrom(line, head.end, head, form);
  const noteStart = after(beforeNote, line, head.end);
  const from = noteStart ?? head.end;
  const next = headAt(line, skip(betweenAnswers, line, from), form, head);
  const isNext = next && (next.kind !== "text" || noteStart === null || isNextInList(head, next));
  if (isNext || skip(spaces, line, from) === line.length) return { start: from, end: from, next };
  return noteStart === null ? null : wordsFrom(line, noteStart, head, form);
}

/** Free words belong to a number that is named as a question, or that carries a list on. */
const isNextInList = (head: Head, next: Head): boolean =>
  next.kind !== "text" || next.style === "named" || (onlyNumber(next.spans) ?? 0) > (head.spans.at(-1)?.to ?? 0);

function wordsFrom(line: string, start: number, head: Head, form: Form): Tail | null {
  let startsPhrase = head.kind !== "text";
  for (let at = start; at < line.length; at++) {
    const char = line.charAt(at);
    if (char === " ") continue;
    const isInsideWord = /(?:[\w#-]|\d[.,:])$/.test(line.slice(Math.max(start, at - 2), at));
    if (!isInsideWord && !(head.kind === "text" && at === start)) {
      const headStart = startsPhrase ? skip(betweenAnswers, line, at) : at;
      const next = headAt(line, headStart, form, null);
      if (next && (startsPhrase ? isNextInList(head, next) : continuesList(line, start, head, next)))
        return { start, end: at, next };
      if (mayHoldAnswer(line, headStart, next, startsPhrase, form)) return null;
    }
    startsPhrase = endOfPhrase.test(char);
  }
  return { start, end: line.length, next: null };
}

const wantsNumber =
  /(?:\b(?:to|of|at|by|is|be|than|or|and|for|on|in|it|use|about|version|port|option|step)|[到成為用是第]) *$/i;

/** In "1. use Postgres 2. yes" no punctuation ends the words, but the next number is written like the first. */
function continuesList(line: string, wordsStart: number, head: Head, next: Head): boolean {
  const [own, following] = [head.spans.at(-1), next.spans[0]];
  if (!own || !following || onlyNumber(next.spans) === null || following.from <= own.to) return false;
  if (line.charAt(next.start - 1) !== " " || !/[\d(#q第]/i.test(line.charAt(next.start))) return false;
  if (wantsNumber.test(line.slice(Math.max(wordsStart, next.start - 12), next.start))) return false;
  const marker = line.charAt(own.end);
  if (/[.:)、]/.test(marker)) return marker === line.charAt(following.end);
  return head.kind === "text" && next.kind === "verdict" && following.from === own.to + 1;
}

/** "1 no, use Postgres 2 yes" may hold a second answer, and "1 yes, 2 maybe" holds one that is unclear. */
function mayHoldAnswer(line: string, at: number, next: Head | null, startsPhrase: boolean, form: Form): boolean {
  if (next?.kind === "verdict" && form.question(next.spans[0]?.from ?? 0)) return true;
  if (next?.kind === "text" && next.style === "listed" && next.end < line.length) return true;
  if (!startsPhrase) return false;
  const [first] = spansAt(line, at);
  return first ? form.question(first.from) !== undefined : headsAt(line, at, form).length > 0;
}
