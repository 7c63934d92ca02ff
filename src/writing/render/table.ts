import stringWidth from "fast-string-width";

type Rows = readonly (readonly string[])[];

/** A longer cell fits no screen. It sticks out, and does not widen its column. */
const LONGEST_ALIGNED = 1000;

const widthOf = (cell: string): number | null => (cell.length > LONGEST_ALIGNED ? null : stringWidth(cell));

/** Pads each cell to its column's width as a terminal shows it, where a Chinese character takes two. Short rows are filled. */
export function aligned(rows: Rows): string[][] {
  const measured = rows.map((row) => row.map(widthOf));
  const widths: number[] = [];
  for (const row of measured) {
    for (const [column, width] of row.entries()) widths[column] = Math.max(widths[column] ?? 3, width ?? 0);
  }
  return rows.map((row, index) =>
    widths.map((width, column) => {
      const own = measured[index]?.[column];
      return (row[column] ?? "") + " ".repeat(own === null ? 0 : width - (own ?? 0));
    }),
  );
}

/** Escapes are taken in pairs, so that a backslash before a pipe cannot cancel the one we add. */
const escapePipes = (cell: string): string =>
  cell.replace(/\\\\|\\?\|/g, (found) => (found === "|" ? "\\|" : found === "\\|" ? "\\\\\\|" : found));

/** The first row is the header. */
export function pipeTable(rows: Rows): string[] {
  const [head, ...body] = aligned(rows.map((row) => row.map(escapePipes)));
  if (!head) return [];
  const rule = head.map((cell) => "-".repeat(widthOf(cell) ?? 3));
  return [head, rule, ...body].map((row) => `| ${row.join(" | ")} |`);
}
