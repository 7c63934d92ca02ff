// Finds question numbers in a line: "3", "#3", "1, 2 and 4", "1-3", "第三題".

export const sticky = (source: string): RegExp => new RegExp(source, "iuy");

/** Where a sticky pattern ends, if it matches at `at`. */
export function after(pattern: RegExp, text: string, at: number): number | null {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : null;
}

export const skip = (pattern: RegExp, text: string, at: number): number => after(pattern, text, at) ?? at;

export const spaces = / */y;

const numerals = "一二三四五六七八九";
const digits = String.raw`\d{1,9}(?!\d)`;
const chinese = `(?:[${numerals}]?十[${numerals}]?|[${numerals}])`;
const number = String.raw`(?:第 ?(?:${digits}|${chinese}) ?[題項點]|[(\[]${digits}[)\]]|(?:#|questions?|number|q|問題)? ?${digits}(?: ?題)?)`;
const dash = " ?(?:-|–|—|~|to|through|到|至) ?";
const span = `(?:第 ?${digits}${dash}${digits} ?題|${number}(?:${dash}${number})?)`;
const eachNumber = new RegExp(`${digits}|${chinese}`, "g");
const firstSpan = new RegExp(span, "iy");
const nextSpan = new RegExp(`(?: ?(?:,? ?and|,|、|&|和|跟|與) ?| )${span}`, "iy");

/** A number or a range, and where it ends in the line. */
export type Span = { from: number; to: number; end: number };

function numberOf(numeral: string): number {
  if (/\d/.test(numeral)) return Number(numeral);
  const [units = "", tens] = numeral.split("十").reverse();
  const digit = (char: string) => numerals.indexOf(char) + 1;
  return (tens === undefined ? 0 : 10 * digit(tens)) + (units ? digit(units) : 0);
}

export const numbersIn = (text: string): number[] => (text.match(eachNumber) ?? []).map(numberOf);

/** The list of numbers and ranges that begins at `start`. */
export function spansAt(line: string, start: number): Span[] {
  const spans: Span[] = [];
  let at = start;
  for (let end = after(firstSpan, line, at); end !== null && spans.length < 100; end = after(nextSpan, line, at)) {
    const [from = 0, to = from] = numbersIn(line.slice(at, end));
    spans.push({ from, to, end });
    at = end;
  }
  return spans;
}

/** The number, if the list is just one. */
export const onlyNumber = ([first, second]: readonly Span[]): number | null =>
  first && !second && first.from === first.to ? first.from : null;
