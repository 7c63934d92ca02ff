// Finds the items of a list in the owner's message. Each is a stretch of it, exactly as typed.

import type { Span } from "../mail/sentences.ts";
import { spansOf } from "../mail/sentences.ts";

const MARKERS = [/^\d{1,3}(?:[.)](?=\s)|[.)](?=\p{L})|、)\s*/u, /^[-*•]\s+/];

/** Its marker lies before `start`, from `from` on. */
export type ListItem = Span & { from: number };

type Sentence = Span & { text: string; startsLine: boolean; isIndented: boolean };

function sentencesIn(message: string): Sentence[] {
  return spansOf(message).map((span, index, all) => {
    const gap = message.slice(all[index - 1]?.end ?? 0, span.start);
    return {
      ...span,
      text: message.slice(span.start, span.end),
      startsLine: index === 0 || /[\r\n]/.test(gap),
      isIndented: /(?:^|[\r\n])[ \t]+$/.test(gap) && (index === 0 || /[\r\n]/.test(gap)),
    };
  });
}

/** An item runs on over what follows on its line, and over the lines below it that are indented or have another kind of mark. */
function markedItems(sentences: readonly Sentence[], marker: RegExp): ListItem[] {
  const marked = sentences.filter(({ text }) => marker.test(text));
  const outer = marked.some((it) => !it.isIndented) ? marked.filter((it) => !it.isIndented) : marked;
  const items: ListItem[] = [];
  let current: ListItem | undefined;
  for (const sentence of sentences) {
    const { start, end, text, startsLine, isIndented } = sentence;
    if (outer.includes(sentence)) {
      current = { from: start, start: start + (marker.exec(text)?.[0].length ?? 0), end };
      items.push(current);
    } else if (current && (!startsLine || isIndented || MARKERS.some((it) => it.test(text)))) current.end = end;
    else current = undefined;
  }
  return items.filter(({ start, end }) => start < end);
}

/** The items that are numbered or have a bullet, whichever comes first. Fewer than two are no list. */
export function itemsIn(message: string): ListItem[] {
  const sentences = sentencesIn(message);
  const lists = MARKERS.map((marker) => markedItems(sentences, marker)).filter((items) => items.length > 1);
  return lists.sort((a, b) => (a[0]?.start ?? 0) - (b[0]?.start ?? 0))[0] ?? [];
}

/** For a message that the owner says is a list. Without marks, each line is an item, but for one that ends in a colon. */
export function itemsOrLinesIn(message: string): ListItem[] {
  const items = itemsIn(message);
  if (items.length > 0) return items;
  return [...message.matchAll(/\S(?:[^\r\n]*\S)?/g)].flatMap(({ 0: line, index }) =>
    /[:：]$/.test(line) ? [] : { from: index, start: index, end: index + line.length },
  );
}

/** What stands before, between and after the items. */
export const textAround = (message: string, items: readonly ListItem[]): string[] =>
  [...items, { from: message.length }]
    .map(({ from }, index) => message.slice(items[index - 1]?.end ?? 0, from).trim())
    .filter((text) => text !== "");

const CONFIDES =
  /\bbetween (?:you and me|us)\b|\b(?:don['’]?t|do not) tell\b|\b(?:private|confiden|secret)|私下|別告訴|不要告訴/i;

/** The sentence that introduces the list of which `item` is one, such as "each reviewed and pushed:". */
export function leadInOf(message: string, item: string): string | null {
  const items = itemsIn(message);
  const isListed = items.some(({ start, end }) => item.includes(message.slice(start, end)));
  const lead = isListed ? sentencesIn(message).findLast(({ end }) => end < (items[0]?.start ?? 0))?.text : undefined;
  return lead && /[:：]$/.test(lead) && !CONFIDES.test(lead) ? lead : null;
}
