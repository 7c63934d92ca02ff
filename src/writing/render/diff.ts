/** A removed line has its number in the file as it was, and any other its number in the file as it is. */
export type NumberedLine = { sign: string; number: number; text: string };

/** Each of a hunk's `lines` begins with `+`, `-` or a space. Neither a byte order mark nor Windows' line end is text. */
export function numbered(hunk: { oldStart: number; newStart: number; lines: readonly string[] }): NumberedLine[] {
  let [before, after] = [hunk.oldStart, hunk.newStart];
  return hunk.lines.map((line) => {
    const sign = line.charAt(0);
    const number = sign === "-" ? before : after;
    if (sign !== "+") before++;
    if (sign !== "-") after++;
    return { sign, number, text: line.slice(1).replace(/^\ufeff|\r$/g, "") };
  });
}
