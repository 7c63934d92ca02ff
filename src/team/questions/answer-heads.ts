// The ways in which one answer can begin: "1 yes", "yes to 1", "the rest is fine", or a number before free words.
import type { Verdict } from "../core/records/mail.ts";
import { instructs, isCounted } from "./answer-doubts.ts";
import { after, onlyNumber, type Span, skip, spaces, spansAt, sticky } from "./answer-numbers.ts";
import { type Form, type Said, thankedAt, verdictAt } from "./answer-verdicts.ts";
import { CASUAL_NO, CASUAL_YES, NO, narrow, YES } from "./answer-words.ts";

export type Head = { start: number; end: number } & (
  | ({ kind: "verdict"; spans: Span[]; order: Order } & Said)
  | { kind: "text"; spans: Span[]; style: Style }
  /** `spans` are left out of it. */
  | { kind: "rest"; spans: Span[]; verdict: Verdict }
);

/** "1 yes", "yes to 1", or "yes 1", whose number could as well begin the next sentence. */
type Order = "number_first" | "verdict_first" | "loose";

/** What shows that a number is a question's: "for 2" or "Q2", a list's "2." or "2)", or nothing. */
type Style = "named" | "listed" | "bare";

const leadIn = sticky("(?:(?:as )?for|on|re:?|regarding) |(?:關於|至於|另外) ?");
const forEach = sticky(" *(?:都|both |all )?");
const beforeVerdict = / *(?:[.:)、,=]|-+>?|–|—|→)? */y;

/** Every reading of what begins at `start`, the likeliest first. */
export function headsAt(line: string, start: number, form: Form): Head[] {
  let at = start;
  // A keyboard may or may not put U+FE0F after an emoji.
  for (const lead of ["- ", "* ", "• ", narrow(form.mark).replace(/\ufe0f$/, ""), "🔴", "\ufe0f"]) {
    if (line.startsWith(lead, at)) at = skip(spaces, line, at + lead.length);
  }
  const numberAt = skip(leadIn, line, at);
  const spans = spansAt(line, numberAt);
  const heads =
    spans.length > 0
      ? [...numberFirst(line, spans, form), ...freeText(line, at, numberAt, spans, form), ...restAt(line, at)]
      : [...restAt(line, at), ...verdictFirst(line, at, form)];
  return heads.map((head) => ({ ...head, start }));
}

function numberFirst(line: string, spans: Span[], form: Form): Head[] {
  const [first, last] = [spans[0], spans.at(-1)];
  if (!first || !last) return [];
  const head = (said: Said, of: Span[]): Head[] => [
    { ...said, kind: "verdict", order: "number_first", spans: of, start: 0, end: thankedAt(line, said.end) },
  ];
  const question = first.from === first.to ? form.question(first.from) : undefined;
  const wordsAt = (end: number) => skip(forEach, line, skip(beforeVerdict, line, end));
  const alone = question
    ? verdictAt(line, skip(beforeVerdict, line, first.end), question, skip(spaces, line, first.end))
    : verdictAt(line, wordsAt(first.end));
  const shared = spans.length > 1 ? verdictAt(line, wordsAt(last.end)) : null;
  if (!alone) return shared ? head(shared, spans) : [];
  // If 2 is a choice of question 1, then "1 2 yes" is a list, and "1 2 3 yes" could be either.
  const isList = shared && spans.every((it, index) => form.question(it.from) && it.from > (spans[index - 1]?.to ?? 0));
  if (!isList) return head(alone, [first]);
  return spans.length === 2 && alone.end === last.end ? head(shared, spans) : [];
}

const preposition = sticky(",? (?:to|on|for|with) (?:both )?");
const verb = sticky("(?:approve|accept|reject|deny|decline) |(?:不?同意|核准|批准|接受|拒絕|不?贊成|反對) ?");
/** "No 3" and "No. 3" may mean number 3. */
const looseWord = sticky("(?:yes|yeah|yep|yup|okay|ok|nope|no) ");

function verdictFirst(line: string, at: number, form: Form): Head[] {
  const word = verdictAt(line, at);
  if (!word || word.verdict === "always") return [];
  const isVerb = after(verb, line, at) !== null;
  const firmly = after(preposition, line, word.end) ?? (isVerb ? skip(spaces, line, word.end) : null);
  // "No, for 3 …" and "OK, on 3 …" only lead in to what follows.
  const numbersAt = line.charAt(word.end) === "," ? null : (firmly ?? after(looseWord, line, at));
  const spans = numbersAt === null ? [] : spansAt(line, numbersAt);
  // In "yes to 1, 2 no" the list ends at its comma.
  const [comma, another] = spans.slice(0, -1).filter((it) => line.charAt(it.end) === ",");
  const lists = comma && !another ? [spans, spans.slice(0, spans.indexOf(comma) + 1)] : [spans];
  return lists.flatMap((list): Head[] => {
    const [last, number] = [list.at(-1), onlyNumber(list)];
    if (!last) return [];
    const asked = number === null ? null : verdictAt(line, at, form.question(number));
    const said = asked?.end === word.end ? asked : word;
    const isCasual = said.isCasual || (firmly === null && !/^yes/i.test(line.slice(at, at + 3)));
    const order = firmly === null ? "loose" : "verdict_first";
    return [{ ...said, isCasual, kind: "verdict", order, spans: list, start: 0, end: thankedAt(line, last.end) }];
  });
}

const listMarker = /(?:[.:](?!\d)|[)、]| ?(?:-+>?|–|—|→|=) | :) */y;

function freeText(line: string, at: number, numberAt: number, [first]: Span[], form: Form): Head[] {
  if (!first || first.from !== first.to || !form.question(first.from)) return [];
  const written = line.slice(numberAt, first.end);
  const isNamed = numberAt > at || /q|題/i.test(written);
  const marked = after(listMarker, line, first.end) ?? (/[)\]]$/.test(written) ? first.end : null);
  const paused = isNamed ? after(/,/y, line, first.end) : null;
  const end = skip(spaces, line, marked ?? paused ?? first.end);
  const words = line.slice(end, end + 40);
  const runsOn = end === first.end && /^[a-z]/i.test(words);
  // "For 1 commit only" counts commits.
  const mayCount = numberAt > at && /\d$/.test(written) ? !/^(?:the|an?|i|we)\b/i.test(words) : isCounted(words);
  if ((marked ?? paused) === null && (runsOn || (mayCount && !instructs(words)))) return [];
  const style = isNamed ? "named" : marked === null ? "bare" : "listed";
  return [{ kind: "text", spans: [first], style, start: 0, end }];
}

const REST =
  "(?:all )?(?:the )?(?:rest|others|remaining ones|other ones)(?: of them)?|all other(?: one)?s|everything else|all else|" +
  "(?:其他|其它|其餘|剩下)的?";
const ALL = "(?:all(?: of them| the rest)?|everything|全部|全都)";
const verdicts = [
  ["no", `${CASUAL_NO}|${NO}`],
  ["yes", `${CASUAL_YES}|${YES}`],
] as const;

const restForms = verdicts.map(([verdict, words]) => {
  const said = (of: string) =>
    `(?:(?:${words})(?: to | for | on | with | )(?:${of})|(?:${of})(?:['’]s)?[ :,]*(?:(?:is |are )?all |全?部?都|就)? ?(?:${words}))(?![a-z])`;
  return {
    verdict,
    rest: sticky(said(REST)),
    allExcept: sticky(`${said(`${ALL}|${REST}`)},? ?(?:except(?: for)?|but(?: not)?|apart from|other than|除了) ?`),
    afterException: sticky(` ?(?:(?:以外|之外|外)[ ,]*(?:${REST})?|[ ,]*(?:${REST}))? ?全?部?都 ?(?:${words})`),
  };
});

/** Whether the text is nothing but this verdict on the rest. */
export const isRest = (text: string, verdict: Verdict): boolean =>
  restForms.some((it) => it.verdict === verdict && after(it.rest, text, 0) === text.length);

const exceptFor = sticky("除了 ?");
const besides = sticky(" ?[以之]外");

function restAt(line: string, at: number): Head[] {
  return restForms.flatMap(({ verdict, rest, allExcept, afterException }): Head[] => {
    const head = (end: number | null | undefined, spans: Span[] = []): Head[] =>
      typeof end === "number" ? [{ kind: "rest", verdict, spans, start: 0, end: thankedAt(line, end) }] : [];
    const listAt = after(allExcept, line, at);
    if (listAt !== null) {
      const spans = spansAt(line, listAt);
      // In "all yes except 2 no" and "all yes but no to 2" the exception is an answer of its own.
      return [...head(spans.at(-1)?.end, spans), ...(listAt < line.length ? head(listAt) : [])];
    }
    const exceptAt = after(exceptFor, line, at);
    const spans = spansAt(line, exceptAt ?? at);
    const last = spans.at(-1);
    if (!last) return head(after(rest, line, at));
    const isException = exceptAt !== null || after(besides, line, last.end) !== null;
    return isException ? head(after(afterException, line, last.end), spans) : [];
  });
}
