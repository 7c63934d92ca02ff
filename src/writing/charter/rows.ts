// Reads the rows of one of the charter's tables.
import type { CharterFault } from "../../team/core/records/charter.ts";
import { tidy } from "../render/safe-text.ts";
import { type Column, columnCalled, isRow, type Line } from "./layout.ts";
import { codeIn, isReformatted, unescapeProse } from "./markdown.ts";
import { settingCalled } from "./settings.ts";

export class Faulty extends Error {
  readonly fault: CharterFault;

  constructor(fault: CharterFault) {
    super(fault.kind);
    this.fault = fault;
  }
}

/** Without the bold or quotation marks that people put around a name. */
const bare = (text: string): string => text.replace(/^(\*\*|")((?:(?!\1).)+)\1$/, "$2");

/** A cell that a formatter may have made of a `known` text is that text. A code span is exact. */
function textOf(raw: string, known: readonly string[], strip = (it: string) => it): string {
  const code = codeIn(strip(raw));
  if (code !== undefined) return code.replaceAll("\\|", "|");
  const [whole, text] = [unescapeProse(raw), unescapeProse(strip(raw))];
  return known.includes(text)
    ? text
    : (known.find((it) => isReformatted(whole, it) || isReformatted(text, it)) ?? text);
}

/** Still escaped. The last of `most` cells takes the rest of the row. */
export function cellsOf(text: string, most = Number.POSITIVE_INFINITY): string[] {
  // After `tidy` no newline is left to be mistaken for a border.
  const cells = tidy(text)
    .replace(text.includes("|") ? /\\.|\|/g : /｜/g, (found) => (found.length > 1 ? found : "\n"))
    .split("\n");
  if (cells[0] === "") cells.shift();
  if (cells.at(-1) === "") cells.pop();
  const rest = cells.slice(most - 1);
  if (rest.slice(1).some((cell) => cell.trim())) cells.splice(most - 1, rest.length, rest.join("|"));
  return cells.map((cell) => cell.trim());
}

const isFiller = (cells: readonly string[]): boolean => cells.every((cell) => /^[-:—– ]*$/.test(cell));

const LONGEST_LABEL = 100;

function startsWithSetting(text: string): boolean {
  const [label = ""] = text.split(/[:：=]/, 1);
  return label.length <= LONGEST_LABEL && settingCalled(label) !== undefined;
}

/** `value` is the cell without marks around it. */
export type Row = { line: number; text: string; cell(column: Column): string; value(column: Column): string };

export function rowsOf(lines: readonly Line[], usual: readonly Column[], known: readonly string[]): Row[] {
  let columns: readonly (Column | undefined)[] = usual;
  const rows: Row[] = [];
  for (const [position, line] of lines.entries()) {
    const where = { line: line.index + 1, text: line.text.trim() };
    if (!isRow(line)) {
      // Prose is welcome, but what looks like an entry must not be passed over in silence.
      const isEntry = /^(?:[-*+•]|\d+[.)]) |\t/.test(where.text) || startsWithSetting(where.text);
      if (isEntry) throw new Faulty({ kind: "short_row", ...where });
      continue;
    }
    const cells = cellsOf(line.text);
    if (isFiller(cells)) continue;
    const named = cells.map(columnCalled);
    // A member may be called "name", with the job "job".
    const standsAsHeader =
      columns === usual ||
      /^[\s|:]*-[-\s|:]*$/.test(lines[position + 1]?.text ?? "") ||
      cells.every((cell, at) => named[at] || !cell);
    if (standsAsHeader && usual.slice(0, 2).every((column) => named.includes(column))) {
      columns = named;
      continue;
    }
    const order = columns;
    // A command's own pipe loses its backslash to a formatter that knows no tables.
    const own = order.at(-1) === "command" ? cellsOf(line.text, order.length) : cells;
    if (own.slice(order.length).some((cell) => cell !== "")) throw new Faulty({ kind: "short_row", ...where });
    const raw = (column: Column) => own[order.indexOf(column)] ?? "";
    rows.push({
      ...where,
      cell: (column) => textOf(raw(column), known),
      value: (column) => textOf(raw(column), known, bare),
    });
  }
  return rows;
}
