import stringWidth from "string-width";

type Rows = readonly (readonly string[])[];

/** Pads each cell to its column's width as a terminal shows it, where a Chinese character takes two. */
export function aligned(rows: Rows): string[][] {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(3, ...rows.map((row) => stringWidth(row[column] ?? ""))));
  return rows.map((row) => row.map((cell, column) => cell + " ".repeat((widths[column] ?? 0) - stringWidth(cell))));
}

/** The first row is the header. */
export function pipeTable(rows: Rows): string[] {
  const [head = [], ...body] = aligned(rows.map((row) => row.map((cell) => cell.replaceAll("|", "\\|"))));
  const rule = head.map((cell) => "-".repeat(stringWidth(cell)));
  return [head, rule, ...body].map((row) => `| ${row.join(" | ")} |`);
}
