import type { CharterReading } from "../../team/authority/amendments.ts";
import { permissionKey } from "../../team/charter/changes.ts";
import { nameProblem } from "../../team/charter/names.ts";
import { defaultSettings } from "../../team/core/default-settings.ts";
import type { Charter, CharterFault, Check, Member, Settings } from "../../team/core/records/charter.ts";
import { byteLength, fold } from "../../team/core/text.ts";
import { tidy } from "../render/safe-text.ts";
import {
  CHARTER_FORMAT,
  type Column,
  columnCalled,
  isRow,
  type Line,
  linesOfSections,
  markerPattern,
  splitLines,
  unescapeCell,
} from "./layout.ts";
import { readPermission } from "./permissions.ts";
import { key, readSetting, settingCalled } from "./settings.ts";

const LARGEST = 512 * 1024;

const isTooLarge = (text: string): boolean => text.length > LARGEST || byteLength(text) > LARGEST;

class Faulty extends Error {
  readonly fault: CharterFault;

  constructor(fault: CharterFault) {
    super(fault.kind);
    this.fault = fault;
  }
}

/** Line endings, letter case, spacing, blank rows, column order and the language of labels make no difference. */
export function readCharter(text: string): CharterReading {
  if (isTooLarge(text)) return { ok: false, fault: { kind: "too_large", line: 1 } };
  try {
    return { ok: true, charter: charterOf(splitLines(text)) };
  } catch (error) {
    if (error instanceof Faulty) return { ok: false, fault: error.fault };
    throw error;
  }
}

/** Whether a file of the charter's name is one, sound or not, and not someone else's document. */
export function isOurCharter(text: string): boolean {
  if (isTooLarge(text)) return markerPattern.test(text.slice(0, LARGEST));
  const hasSettings = linesOfSections(splitLines(text)).some((line) => line.section === "settings" && isRow(line));
  return markerPattern.test(text) || (hasSettings && readCharter(text).ok);
}

function charterOf(raw: readonly string[]): Charter {
  for (const [index, text] of raw.entries()) {
    if (/^(<{7}|>{7}) /.test(text)) throw new Faulty({ kind: "conflict_markers", line: index + 1 });
    if (Number(markerPattern.exec(text)?.[1]) > CHARTER_FORMAT)
      throw new Faulty({ kind: "newer_format", line: index + 1 });
  }
  const lines = linesOfSections(raw);
  const within = (section: Line["section"]) => lines.filter((line) => line.section === section && !line.isHeading);
  if (!within("team").some(isRow)) {
    throw new Faulty({ kind: "no_team_table", line: (lines.find((line) => line.section === "team")?.index ?? 0) + 1 });
  }
  // Under a misspelt heading they would be taken for prose, and every setting would fall back to its default.
  const stray = raw.findIndex((text) => cellsOf(text).map(columnCalled).join() === "setting,value");
  if (stray >= 0 && !within("settings").some(isRow)) throw new Faulty({ kind: "stray_settings", line: stray + 1 });
  const settings = settingsOf(within("settings"));
  return {
    members: membersOf(within("team"), settings.chief),
    settings,
    checks: checksOf(within("checks")),
    permissions: permissionsOf(within("permissions")),
  };
}

/** Without the bold, code or quotation marks that people put around a name. */
const bare = (text: string): string => text.replace(/^(\*\*|`|")(.+)\1$/, "$2");

/** Still escaped. */
function cellsOf(text: string): string[] {
  // After `tidy` no newline is left to be mistaken for a border.
  const cells = tidy(text)
    .replace(text.includes("|") ? /\\.|\|/g : /｜/g, (found) => (found.length > 1 ? found : "\n"))
    .split("\n");
  if (cells[0] === "") cells.shift();
  if (cells.at(-1) === "") cells.pop();
  return cells.map((cell) => cell.trim());
}

const isFiller = (cells: readonly string[]): boolean => cells.every((cell) => /^[-:—– ]*$/.test(cell));

const LONGEST_LABEL = 100;

function startsWithSetting(text: string): boolean {
  const [label = ""] = text.split(/[:：=]/, 1);
  return label.length <= LONGEST_LABEL && settingCalled(label) !== undefined;
}

/** `value` is the cell without marks around it. */
type Row = { line: number; text: string; cell(column: Column): string; value(column: Column): string };

function rowsOf(lines: readonly Line[], usual: readonly Column[]): Row[] {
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
    if (cells.slice(order.length).some((cell) => cell !== "")) throw new Faulty({ kind: "short_row", ...where });
    const raw = (column: Column) => cells[order.indexOf(column)] ?? "";
    rows.push({
      ...where,
      cell: (column) => unescapeCell(raw(column)),
      value: (column) => unescapeCell(bare(raw(column))),
    });
  }
  return rows;
}

function membersOf(lines: readonly Line[], chief: string): Member[] {
  const members: Member[] = [];
  const taken = new Set([fold(chief)]);
  for (const { line, text, cell, value } of rowsOf(lines, ["name", "job", "model"])) {
    const name = value("name");
    const refusal = nameProblem(name, taken.has(fold(name)) ? [name] : []);
    taken.add(fold(name));
    if (name === "" || cell("job") === "") throw new Faulty({ kind: "short_row", line, text });
    if (refusal) throw new Faulty({ kind: "bad_name", line, refusal });
    members.push({ name, job: cell("job"), model: value("model") || "default" });
  }
  return members;
}

function settingsOf(lines: readonly Line[]): Settings {
  const given: Partial<Settings> = {};
  for (const row of rowsOf(lines, ["setting", "value"])) {
    const [line, label, text] = [row.line, row.cell("setting"), row.value("value")];
    const setting = settingCalled(label);
    if (!setting) throw new Faulty({ kind: "unknown_setting", line, text: label });
    if (setting in given) throw new Faulty({ kind: "repeated_setting", line, text: label });
    const value = readSetting(setting, text);
    if (value === undefined) throw new Faulty({ kind: "bad_value", line, setting, text });
    const refusal = setting === "chief" ? nameProblem(text, []) : null;
    if (refusal) throw new Faulty({ kind: "bad_name", line, refusal });
    Object.assign(given, { [setting]: value });
  }
  return { ...defaultSettings, ...given };
}

function checksOf(lines: readonly Line[]): Check[] {
  const checks = new Map<string, Check>();
  for (const { line, text, value } of rowsOf(lines, ["check", "command"])) {
    const [name, command] = [value("check"), value("command")];
    if (name === "" || command === "") throw new Faulty({ kind: "short_row", line, text });
    if (checks.has(fold(name))) throw new Faulty({ kind: "repeated_setting", line, text: name });
    checks.set(fold(name), { name, command });
  }
  return [...checks.values()];
}

/** One sentence to a bullet or a paragraph. An editor may have wrapped it over several lines. */
function permissionsOf(lines: readonly Line[]): Charter["permissions"] {
  const bullet = /^\s*(?:[-*+•]|\d+[.)])(?:\s+|$)/;
  const entries: { line: number; text: string }[] = [];
  for (const [position, { text, index }] of lines.entries()) {
    const [above, last] = [lines[position - 1], entries.at(-1)];
    if (last && !bullet.test(text) && above?.index === index - 1 && !isNone(above.text)) last.text += ` ${text}`;
    else entries.push({ line: index + 1, text: text.replace(bullet, "") });
  }
  const permissions = entries
    .filter((it) => !isNone(it.text))
    .map(({ line, text }) => {
      const permission = readPermission(tidy(text), unescapeCell);
      if (!permission) throw new Faulty({ kind: "bad_scope", line, text });
      return permission;
    });
  return [...new Map(permissions.map((it) => [permissionKey(it), it])).values()];
}

const isNone = (text: string): boolean => ["", "none", "無"].includes(key(text));
