// Finds the sentences and lines of a message, and whether an excerpt consists of whole ones.
//
// `Intl.Segmenter` will not do: it ends no sentence before a small letter, and owners type in small letters.

/** From `start` up to `end`, in the message. */
export type Span = { start: number; end: number };

/** What is quoted stays with the sentence that quotes it, so that "never say 'stop. delete it'" cannot be cut into an order. */
const QUOTED =
  /`[^`]*`|"[^"]*"|“[^”]*”|(?<![\p{L}\p{N}])['‘][^'’]*['’](?![\p{L}\p{N}])|「[^」]*」|\([^()]*\)|（[^（）]*）/u;
const FULL_STOP = /(?<![.!?…])(?:[!?][.!?]*|\.(?!\.)[!?]*)(?=\s)|[。！？]+/u;
const AFTER_NUMBER = /(?<=\d)[)）、]/u;
const QUOTED_OR_STOP = new RegExp(`${QUOTED.source}|(?<stop>${FULL_STOP.source})|${AFTER_NUMBER.source}`, "gu");
const ABBREVIATION = /(?:^|[^\p{L}])(?:e\.g|i\.e|etc|vs|cf|approx|incl|esp|mrs?|ms|dr|[ap]\.m)$/iu;
const LIST_MARKER = /^(?:[-*•]|\d{1,2}[.)）、])\s*/;
/** No quotation or abbreviation is longer, and the patterns are not made for a pasted file on one line. */
const LONGEST_LINE = 10_000;

function sentencesOfLine(line: string): Span[] {
  const ends: number[] = [];
  let lastItem = 0;
  for (const found of line.length > LONGEST_LINE ? [] : line.matchAll(QUOTED_OR_STOP)) {
    const stop = found.groups?.stop;
    const mayNumber = stop === "." || (found[0].length === 1 && !stop);
    const before = line.slice(ends.at(-1) ?? 0, found.index);
    if (!(stop || mayNumber) || (stop === "." && ABBREVIATION.test(before))) continue;
    // The dot of "2." ends nothing. The item that it numbers is a line of a list, though typed on one line with the rest.
    const [marker = "", digits = ""] = (mayNumber && /(?<=^|[\s：；，])(\d{1,2})$/.exec(before)) || [];
    const lead = before.slice(0, before.length - marker.length).trim();
    const isItem = digits !== "" && (lead === "" || /[:：]$/.test(lead) || (lastItem > 0 && +digits === lastItem + 1));
    if (isItem) lastItem = Number(digits);
    if (isItem) ends.push(found.index - marker.length);
    else if (stop) ends.push(found.index + stop.length);
  }
  return [...ends, line.length].map((end, index) => ({ start: ends[index - 1] ?? 0, end }));
}

export function spansOf(message: string): Span[] {
  return [...message.matchAll(/[^\r\n]+/g)].flatMap(({ 0: line, index }) =>
    sentencesOfLine(line).flatMap(({ start, end }) => {
      const text = line.slice(start, end);
      const first = index + end - text.trimStart().length;
      return text.trim() === "" ? [] : { start: first, end: first + text.trim().length };
    }),
  );
}

export const sentencesOf = (message: string): string[] =>
  spansOf(message).map(({ start, end }) => message.slice(start, end));

const spaced = (text: string): string => text.replace(/\s+/g, " ").trim();

/** How much of the start of `rest` is this sentence. Its list marker and its last mark may be left out: ours goes anyway. */
function lengthOf(sentence: string, rest: string): number {
  const forms = [sentence, sentence.replace(LIST_MARKER, "")].flatMap((it) => [it, it.replace(/[.!?。！？]+$/u, "")]);
  const cutsWord = (form: string) => /\w$/.test(form) && /^\S/.test(rest.slice(form.length));
  return forms.find((form) => form !== "" && rest.startsWith(form) && !cutsWord(form))?.length ?? 0;
}

/** Which of the sentences `excerpt` consists of, in their order. Null if any of it is something else. */
function matchOf(sentences: readonly string[], excerpt: string): Set<number> | null {
  const taken = new Set<number>();
  let next = 0;
  for (let rest = excerpt; rest !== ""; ) {
    const runsOn = taken.size > 0 && rest.startsWith(`${sentences[next]} `);
    const lengths = sentences.slice(next, runsOn ? next + 1 : undefined).map((it) => lengthOf(it, rest));
    const longest = lengths.reduce((most, length) => Math.max(most, length), 0);
    if (longest === 0) return null;
    next += lengths.indexOf(longest) + 1;
    taken.add(next - 1);
    rest = rest.slice(longest).trimStart();
  }
  return taken;
}

const FORBIDS = /(?:\b(?:never|not|no|avoid|stop)\b|n['’]t\b|[不別勿禁]).*[:：]$/iu;

/** An item of a list under "never do these:" says the opposite without that line. */
function dropsProhibition(sentences: readonly string[], taken: ReadonlySet<number>): boolean {
  let isUnderDropped = false;
  return sentences.some((sentence, index) => {
    if (FORBIDS.test(sentence)) isUnderDropped = !taken.has(index);
    else if (isUnderDropped && taken.has(index))
      return LIST_MARKER.test(sentence) || FORBIDS.test(sentences[index - 1] ?? "");
    else if (!LIST_MARKER.test(sentence)) isUnderDropped = false;
    return false;
  });
}

/** The stretches of a message that an excerpt takes and leaves, each exactly as it was typed. */
export type Division = { taken: string[]; left: string[] };

/** Null unless the excerpt is whole sentences or lines of the message, in their order. Only spacing may differ. */
export function divide(message: string, excerpt: string): Division | null {
  const spans = spansOf(message);
  const sentences = spans.map(({ start, end }) => spaced(message.slice(start, end)));
  const taken = matchOf(sentences, spaced(excerpt));
  if (!taken || taken.size === 0 || dropsProhibition(sentences, taken)) return null;

  const division: Division = { taken: [], left: [] };
  let from = spans[0]?.start ?? 0;
  for (const [index, { end }] of spans.entries()) {
    const following = spans[index + 1];
    if (following && taken.has(index) === taken.has(index + 1)) continue;
    division[taken.has(index) ? "taken" : "left"].push(message.slice(from, end));
    from = following?.start ?? end;
  }
  return division;
}

export const withoutListMarker = (text: string): string => text.replace(/^[-*•]\s+/, "");
