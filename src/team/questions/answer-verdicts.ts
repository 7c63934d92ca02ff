// Finds the yes, no or listed choice that stands at one place in a line.
import type { Verdict } from "../core/records/mail.ts";
import { after, skip, spaces, sticky } from "./answer-numbers.ts";
import {
  ALWAYS,
  CASUAL_NO,
  CASUAL_YES,
  DONE,
  IF_REVIEWED,
  NO,
  narrow,
  recommendsNo,
  THANKS,
  YES,
} from "./answer-words.ts";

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
  /** The numbers that "all" and "the rest" stand for. */
  all: readonly number[];
  /** The owner's mark, which may stand before a number. */
  mark: string;
  /** A command's yes may carry any note, a condition too. In a chat such words are left to the chief. */
  isCommand?: boolean;
};

export type Said = { verdict: Verdict; choice: string | null; isCasual: boolean; end: number };

type Words = [Verdict, RegExp][];

const plainWords: Words = [
  ["always", sticky(`${IF_REVIEWED}|${ALWAYS}`)],
  ["no", sticky(NO)],
  ["yes", sticky(YES)],
];
const taskWords: Words = [["yes", sticky(DONE)], ...plainWords];
const casualWords: Words = [
  ["no", sticky(CASUAL_NO)],
  ["yes", sticky(CASUAL_YES)],
];

/** The longest verdict at `at`. A choice such as ".env" may begin earlier, with what looks like punctuation. */
export function verdictAt(line: string, at: number, question?: Answerable, earliest = at): Said | null {
  const found = (words: Words, isCasual: boolean) =>
    words.flatMap(([verdict, pattern]): Said[] => {
      const end = after(pattern, line, at);
      return end === null ? [] : [{ verdict, choice: null, isCasual, end }];
    });
  const words = found(question?.kind === "task" ? taskWords : plainWords, false);
  const choices = (question?.choices ?? []).flatMap((choice): Said[] => {
    const end = choiceEnd(line, at, choice) ?? choiceEnd(line, earliest, choice);
    return end === null ? [] : [{ verdict: "choice", choice, isCasual: false, end }];
  });
  // "Yes" accepts the recommendation, unless that is "No" and "Yes" is itself one of the choices.
  const firm = recommendsNo(question?.recommended ?? null) ? [...choices, ...words] : [...words, ...choices];
  const [best] = [...firm, ...found(casualWords, true)].sort((a, b) => b.end - a.end);
  return best && !/[a-z]/i.test(line.charAt(best.end)) ? best : null;
}

const thanks = sticky(`[ ,]*(?:${THANKS})`);

/** Where an answer ends with its thanks. In "no, please use Postgres" the polite word begins the note. */
export function thankedAt(line: string, end: number): number {
  const thanked = after(thanks, line, end);
  return thanked !== null && !/\p{L}/u.test(line.charAt(skip(spaces, line, thanked))) ? thanked : end;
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
