import { closeSync, openSync, readSync } from "node:fs";
import { sha256 } from "../../project/sha256.ts";

const CHUNK = 2 ** 18;
/** Longer lines are passed over, which keeps memory flat. A prompt with many screenshots stays well below. */
const LONGEST_LINE = 2 ** 26;

/** `end` is the offset after the line's newline. The last line of a file that is being written has none. */
export type Line = { text: string; end: number; isWhole: boolean };

/** Splits on the newline byte alone: a raw U+2028 is legal inside a JSON line. */
export function* linesOf(path: string, from: number, to: number): Generator<Line> {
  const file = openSync(path, "r");
  try {
    let pieces: Buffer[] = [];
    let [lineStart, position] = [from, from];
    while (position < to) {
      const buffer = Buffer.allocUnsafe(Math.min(CHUNK, to - position));
      const chunk = buffer.subarray(0, readSync(file, buffer, 0, buffer.length, position));
      if (chunk.length === 0) break;
      let start = 0;
      for (let newline = chunk.indexOf(10); newline >= 0; newline = chunk.indexOf(10, start)) {
        const text = Buffer.concat([...pieces, chunk.subarray(start, newline)]).toString();
        [pieces, start, lineStart] = [[], newline + 1, position + newline + 1];
        yield { text, end: lineStart, isWhole: true };
      }
      position += chunk.length;
      pieces = position - lineStart > LONGEST_LINE ? [] : [...pieces, chunk.subarray(start)];
    }
    if (position > lineStart) yield { text: Buffer.concat(pieces).toString(), end: position, isWhole: false };
  } finally {
    closeSync(file);
  }
}

/** A hash of the few bytes before `offset`. If it changes, the file was rewritten and the offset means nothing. */
export const sealAt = (path: string, offset: number): string => sha256(bytesBefore(path, offset)).slice(0, 16);

function bytesBefore(path: string, offset: number): string {
  const file = openSync(path, "r");
  try {
    const buffer = Buffer.alloc(Math.min(offset, 256));
    return buffer.toString("latin1", 0, readSync(file, buffer, 0, buffer.length, offset - buffer.length));
  } finally {
    closeSync(file);
  }
}
