// A tool's arguments as lines of names and values, for an owner who does not read JSON.

import { clipExact } from "../../../team/core/text.ts";

const DEEPEST = 4;
const MOST = { characters: 2000, lines: 40 };

const isNested = (value: unknown): value is object => typeof value === "object" && value !== null;

/** A value's own lines are indented, so that none of them can pass for another argument. */
function linesOf(fields: object, depth: number): string[] {
  return Object.entries(fields).flatMap(([key, value], index) => {
    const name = Array.isArray(fields) ? index + 1 : /^[\w.-]+$/.test(key) ? key : JSON.stringify(key);
    const opens = isNested(value) && depth < DEEPEST && Object.keys(value).length > 0;
    const text = typeof value === "string" && value !== "" ? value : JSON.stringify(value);
    if (!opens && !text.includes("\n")) return `${name}: ${text}`;
    const inner = opens ? linesOf(value, depth + 1) : text.split("\n");
    return [`${name}:`, ...inner.map((line) => `  ${line}`)];
  });
}

/** Anything but a JSON object, such as a shell command, stays as it is. */
export function readableArguments(text: string): string {
  try {
    return text.startsWith('{"') ? linesOf(JSON.parse(text), 0).join("\n") : text;
  } catch {
    return text;
  }
}

/** Where they are too long the short ones come first, so that the cut takes the end of a file's content and never its name. */
export function shortenedArguments(input: object): string {
  const whole = linesOf(input, 0);
  if (whole.length <= MOST.lines && whole.join("\n").length <= MOST.characters) return whole.join("\n");
  const sizeOf = ([, value]: [string, unknown]) => JSON.stringify(value).length;
  const lines = linesOf(Object.fromEntries(Object.entries(input).sort((a, b) => sizeOf(a) - sizeOf(b))), 0);
  return clipExact(
    [...lines.slice(0, MOST.lines), ...(lines.length > MOST.lines ? ["…"] : [])].join("\n"),
    MOST.characters,
  );
}
