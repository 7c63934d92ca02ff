// Finds the items of a list in the owner's message. Each is a stretch of it, exactly as typed.

import { GAP } from "../mail/parts.ts";
import type { Span } from "../mail/sentences.ts";
import { spansOf } from "../mail/sentences.ts";

const NUMBER =
  /^(?:\d{1,3}(?:[.)](?=[\s\p{L}])|[、）．])|[(（]\d{1,3}[)）]|[０-９一二三四五六七八九十]{1,3}[、）．])\s*/u;
const BULLET = /^[-*•]\s+(?:\[[ xX]\]\s*)?/;
const MARKERS = [NUMBER, BULLET];
const HEADING = /[:：]$|^#+\s/m;
const CODE_BLOCK = /\s*^[ \t]*(```|~~~).*?^[ \t]*\1/gms;

/** Its marker lies before `start`, from `from` on. */
export type ListItem = Span & { from: number };

/** `indent` is that of its line. */
type Sentence = Span & { text: string; startsLine: boolean; indent: number };

/** The message with everything in its place, but with a block of code as one word of the line before, and a gap as a break. */
const outlineOf = (message: string): string =>
  message.replace(CODE_BLOCK, (code) => "x".repeat(code.length)).replaceAll(GAP, "\n".repeat(GAP.length));

function sentencesIn(message: string): Sentence[] {
  const outline = outlineOf(message);
  let indent = 0;
  return spansOf(outline).map((span, index, all) => {
    const gap = outline.slice(all[index - 1]?.end ?? 0, span.start).split(/[\r\n]/);
    const startsLine = index === 0 || gap.length > 1;
    if (startsLine) indent = gap.at(-1)?.replace("\uFEFF", "").length ?? 0;
    return { ...span, text: outline.slice(span.start, span.end), startsLine, indent };
  });
}

const isMarked = (text: string): boolean => MARKERS.some((marker) => marker.test(text));

/** An item runs on over what follows on its line, and over the lines below it that are indented or have another kind of mark. */
function markedItems(sentences: readonly Sentence[], marker: RegExp): ListItem[] {
  const outer = sentences.reduce((least, it) => (marker.test(it.text) ? Math.min(least, it.indent) : least), Infinity);
  const items: ListItem[] = [];
  let current: ListItem | undefined;
  for (const { start, end, text, startsLine, indent } of sentences) {
    const mark = indent === outer && marker.exec(text);
    if (mark) {
      current = { from: start, start: start + mark[0].length, end };
      items.push(current);
    } else if (current && (!startsLine || indent > outer || isMarked(text))) current.end = end;
    else current = undefined;
  }
  return items.filter(({ start, end }) => start < end);
}

/** The items that are numbered or have a bullet, whichever comes first. Fewer than `least` are no list. */
export function itemsIn(message: string, least = 2): ListItem[] {
  const sentences = sentencesIn(message);
  const lists = MARKERS.map((marker) => markedItems(sentences, marker)).filter((items) => items.length >= least);
  return lists.sort((a, b) => (a[0]?.start ?? 0) - (b[0]?.start ?? 0))[0] ?? [];
}

/** For a message that the owner says is a list. Without marks, each line is an item, but for headings and rules. */
export function itemsOrLinesIn(message: string): ListItem[] {
  const items = itemsIn(message);
  if (items.length > 0) return items;
  return [...outlineOf(message).matchAll(/\S(?:[^\r\n]*\S)?/g)].flatMap(({ 0: line, index }) =>
    HEADING.test(line) || /^[-=*_]+$/.test(line) ? [] : { from: index, start: index, end: index + line.length },
  );
}

const stretchesAround = (message: string, items: readonly ListItem[]): string[] =>
  [...items, { from: message.length }].map(({ from }, index) => message.slice(items[index - 1]?.end ?? 0, from));

/** What stands before, between and after the items. */
export const textAround = (message: string, items: readonly ListItem[]): string[] =>
  stretchesAround(message, items)
    .flatMap((text) => text.split(GAP))
    .map((text) => text.trim())
    .filter((text) => text !== "");

export const isTicked = (message: string, { from, start }: ListItem): boolean =>
  /\[x\]/i.test(message.slice(from, start));

/** One of them may be rules, or what is not to be done yet. Only numbers that count on carry a list over a paragraph. */
export function hasSeveralLists(message: string, items: readonly ListItem[]): boolean {
  const around = stretchesAround(outlineOf(message), items).map((text) => text.trim());
  const numbers = items.map(({ from, start }) => Number(/\d+/.exec(message.slice(from, start))?.[0]));
  const countsOn = (index: number) => (numbers[index] ?? Number.NaN) > (numbers[index - 1] ?? Number.NaN);
  return around.some((text, index) => {
    const isBreak = index > 0 && index < items.length && /\p{L}/u.test(text);
    return (isBreak && (HEADING.test(text) || !countsOn(index))) || sentencesIn(text).some((it) => isMarked(it.text));
  });
}
