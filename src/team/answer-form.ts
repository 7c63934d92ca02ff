import { ALWAYS, DONE, NO, narrow, THANKS, whole, YES } from "./answer-words.ts";

export type Verdict = "yes" | "no" | "choice" | "always" | "text";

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

export type Doubt = { kind: "form" | "no_round" } | { kind: "not_open" | "conflict"; number: number };

/** `ungranted`: approvals that got a yes in a way that cannot grant them. */
export type Parsed = { ok: true; items: Item[]; ungranted: number[] } | { ok: false; doubt: Doubt };

/** Longer than any round of answers. It keeps reading cheap when a whole file is pasted. */
const LONGEST = 8000;

const number = String.raw`(?:#|q|第)? ?\d{1,9}(?!\d) ?題?`;
const dash = " ?(?:-|–|—|~|to|到|至) ?";
const span = `${number}(?:${dash}${number})?`;
const oneNumber = new RegExp(span, "iy");
const moreNumbers = new RegExp(`(?: ?(?:,|、|&|and|和|跟|與) ?| )${span}`, "iy");
const beforeVerdict = /[ ]*(?:[.:)、,=]|-+>?|—|→)?[ ]*/y;
const punctuation = / *(?:[,;、。!]|[.:](?= |$|\P{ASCII})|—|–| -+ |(?=\())[,;、。!. ]*/uy;
const plainWords: [Verdict, RegExp][] = [
  ["always", new RegExp(ALWAYS, "iuy")],
  ["no", new RegExp(NO, "iuy")],
  ["yes", new RegExp(YES, "iuy")],
];
const done = new RegExp(DONE, "iuy");
const thanks = new RegExp(`[ ,]*(?:${THANKS})(?![a-z])`, "iuy");
const exception = /\b(?:except|but|not|unless|only)\b|除了|除外|但|只/iu;
const toAll = (word: string) =>
  whole(
    `(?:(?:${word}),? (?:to |for )?(?:all|everything)(?: of them)?|(?:all|全部都?|全都|都|通通)[ :,]*(?:${word}))(?:[ ,.!。]*(?:${THANKS}))?[ .!。]*`,
  );
const allForms: [Verdict, RegExp][] = [
  ["no", toAll(NO)],
  ["yes", toAll(YES)],
];

function after(pattern: RegExp, text: string, at: number): number | null {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : null;
}

/**
 * Reads a message as answers only if all of it has that form: numbers, each with yes, no or a listed
 * choice, and then at most punctuation and a note. When in doubt it takes nothing.
 */
export function parseAnswers(typed: string, form: Form): Parsed {
  if (typed.length > LONGEST) return { ok: false, doubt: { kind: "form" } };
  const forAll = allForms.find(([, pattern]) => pattern.test(narrow(typed).trim()));
  if (forAll) return answerAll(typed, forAll[0], form);
  const clauses: Clause[] = [];
  for (const line of typed.split(/[\r\n\u2028]+/)) {
    const found = clausesOf(line.trim(), form);
    if (!found) return { ok: false, doubt: { kind: "form" } };
    clauses.push(...found);
  }
  return clauses.length > 0 ? resolve(clauses, form) : { ok: false, doubt: { kind: "form" } };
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
type Head = { spans: Span[]; verdict: Verdict; choice: string | null; start: number; end: number };
type Clause = Head & { note: string; text: string };

function clausesOf(typed: string, form: Form): Clause[] | null {
  const line = narrow(typed);
  const clauses: Clause[] = [];
  let head = headAt(line, 0, form);
  if (!head) return isCourtesy(line) ? [] : null;
  while (head) {
    const noteStart: number | null = after(punctuation, line, head.end);
    const from: number = noteStart ?? head.end;
    const next = nextHead(line, from, form);
    const note = typed.slice(from, next?.start).trim();
    if (noteStart === null && note !== "") return null;
    // "1 no, use Postgres 2 yes": part of the note, or another answer?
    if (next && note !== "" && !/[,;、。!.)]$/.test(narrow(note))) return null;
    clauses.push({ ...head, note, text: typed.slice(head.start, next?.start).trim() });
    head = next;
  }
  return clauses;
}

function nextHead(line: string, from: number, form: Form): Head | null {
  for (let at = from; at < line.length; at++) {
    if (line[at] === " " || (at > from && /[\w#.-]/.test(line[at - 1] ?? "") && !/\D\.$/.test(line.slice(at - 2, at))))
      continue;
    const head = headAt(line, at, form);
    // Inside a note, a number that belongs to no question is just a number.
    if (head && (line.slice(from, at).trim() === "" || head.spans.some((it) => form.question(it.from)))) return head;
  }
  return null;
}

/** Numbers and their verdict, if they start at `start`. */
function headAt(line: string, start: number, form: Form): Head | null {
  const mark = [narrow(form.mark), "🔴", "- ", "* "].find((it) => line.startsWith(it, start));
  let at = start + (mark?.length ?? 0);
  while (line[at] === " ") at++;
  const spans: Span[] = [];
  for (let end = after(oneNumber, line, at); end !== null && spans.length < 100; end = after(moreNumbers, line, at)) {
    const [from = 0, to = from] = (line.slice(at, end).match(/\d+/g) ?? []).map(Number);
    spans.push({ from, to });
    at = line[end - 1] === " " ? end - 1 : end;
    const only = spans.length === 1 && from === to ? form.question(from) : undefined;
    const verdict = verdictAt(line, after(beforeVerdict, line, at) ?? at, only);
    if (verdict) return { spans, start, ...verdict };
  }
  return null;
}

function verdictAt(line: string, at: number, question: Answerable | undefined): Omit<Head, "spans" | "start"> | null {
  const candidates: Omit<Head, "spans" | "start">[] = [];
  for (const choice of question?.choices ?? []) {
    const text = narrow(choice).trim().toLowerCase();
    if (line.slice(at, at + text.length).toLowerCase() === text) {
      candidates.push({ verdict: "choice", choice, end: at + text.length });
    }
  }
  // "Yes" accepts the recommendation, unless that is "No" and "Yes" is itself one of the choices.
  const recommendsNo = whole(NO).test(narrow(question?.recommended ?? "").trim());
  const words: [Verdict, RegExp][] = question?.kind === "task" ? [["yes", done], ...plainWords] : plainWords;
  for (const [verdict, pattern] of words) {
    const end = after(pattern, line, at);
    if (end !== null) candidates[recommendsNo ? "push" : "unshift"]({ verdict, choice: null, end });
  }
  const [best] = candidates.sort((a, b) => b.end - a.end);
  if (!best) return null;
  const end = after(thanks, line, best.end) ?? best.end;
  const endsWord = !/[a-z]/i.test(line[end] ?? "") && !/^\d\d$/.test(line.slice(end - 1, end + 1));
  return endsWord ? { ...best, end } : null;
}

function resolve(clauses: readonly Clause[], form: Form): Parsed {
  const items = new Map<number, Item>();
  const ungranted: number[] = [];
  for (const { spans, verdict, choice, note, text } of clauses) {
    const isSeveral = spans.length > 1 || spans.some(({ from, to }) => from !== to);
    if (isSeveral && exception.test(note)) return { ok: false, doubt: { kind: "form" } };
    for (const { from, to } of spans) {
      const isRange = from !== to;
      const missing = [from, to].find((end) => (isRange ? !form.open.includes(end) : !form.question(end)));
      if (missing !== undefined) return { ok: false, doubt: { kind: "not_open", number: missing } };
      if (to < from) return { ok: false, doubt: { kind: "form" } };
      for (const number of isRange ? form.open.filter((it) => it >= from && it <= to) : [from]) {
        const isApproval = form.question(number)?.kind === "approval";
        const earlier = items.get(number);
        if (verdict === "always" && !isApproval) return { ok: false, doubt: { kind: "form" } };
        if (earlier && (earlier.verdict !== verdict || earlier.choice !== choice)) {
          return { ok: false, doubt: { kind: "conflict", number } };
        }
        if (isApproval && verdict !== "no" && (isRange || !isCourtesy(note))) ungranted.push(number);
        items.set(number, { number, verdict, choice, note, text });
      }
    }
  }
  return { ok: true, items: [...items.values()].filter((it) => !ungranted.includes(it.number)), ungranted };
}

const isCourtesy = (note: string): boolean => whole(`(?:${THANKS})?[ ,;.!。、]*`).test(narrow(note));
