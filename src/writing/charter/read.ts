import type { CharterReading } from "../../team/authority/amendments.ts";
import { permissionKey } from "../../team/charter/changes.ts";
import { nameProblem } from "../../team/charter/names.ts";
import { defaultSettings, settingKeys } from "../../team/core/default-settings.ts";
import type { Charter, Check, Member, Permission, Settings } from "../../team/core/records/charter.ts";
import { byteLength, fold } from "../../team/core/text.ts";
import { tidy } from "../render/safe-text.ts";
import { key } from "./codecs.ts";
import {
  CHARTER_FORMAT,
  columnCalled,
  isRow,
  type Line,
  linesOfSections,
  markerPattern,
  splitLines,
} from "./layout.ts";
import { joinWrapped } from "./markdown.ts";
import { readPermission } from "./permission-lines.ts";
import { cellsOf, Faulty, type Row, rowsOf } from "./rows.ts";
import { readSetting, settingCalled, writeSetting } from "./settings.ts";

const LARGEST = 512 * 1024;

const isTooLarge = (text: string): boolean => text.length > LARGEST || byteLength(text) > LARGEST;

/**
 * Line endings, letter case, spacing, blank rows, column order and the language of labels make no difference. Nor does a
 * formatter, though for text that was not escaped it takes the `confirmed` charter to tell.
 */
export function readCharter(text: string, confirmed: Charter | null = null): CharterReading {
  if (isTooLarge(text)) return { ok: false, fault: { kind: "too_large", line: 1 } };
  try {
    return { ok: true, charter: charterOf(splitLines(text), confirmed) };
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

function charterOf(raw: readonly string[], confirmed: Charter | null): Charter {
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
  const known = confirmed ? textsIn(confirmed) : [];
  const settings = settingsOf(rowsOf(within("settings"), ["setting", "value"], known));
  return {
    members: membersOf(rowsOf(within("team"), ["name", "job", "model"], known), settings.chief),
    settings,
    checks: checksOf(rowsOf(within("checks"), ["check", "command"], known)),
    permissions: permissionsOf(within("permissions"), confirmed?.permissions ?? []),
  };
}

const textsIn = ({ members, settings, checks }: Charter): string[] => [
  ...[...members, ...checks].flatMap((it) => Object.values(it)),
  ...settingKeys.map((name) => writeSetting(name, settings[name], settings.language)),
];

function membersOf(rows: readonly Row[], chief: string): Member[] {
  const members: Member[] = [];
  const taken = new Set([fold(chief)]);
  for (const { line, text, cell, value } of rows) {
    const name = value("name");
    const refusal = nameProblem(name, taken.has(fold(name)) ? [name] : []);
    taken.add(fold(name));
    if (name === "" || cell("job") === "") throw new Faulty({ kind: "short_row", line, text });
    if (refusal) throw new Faulty({ kind: "bad_name", line, refusal });
    members.push({ name, job: cell("job"), model: value("model") || "default" });
  }
  return members;
}

function settingsOf(rows: readonly Row[]): Settings {
  const given: Partial<Settings> = {};
  for (const row of rows) {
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

function checksOf(rows: readonly Row[]): Check[] {
  const checks = new Map<string, Check>();
  for (const { line, text, value } of rows) {
    const [name, command] = [value("check"), value("command")];
    if (name === "" || command === "") throw new Faulty({ kind: "short_row", line, text });
    if (checks.has(fold(name))) throw new Faulty({ kind: "repeated_setting", line, text: name });
    checks.set(fold(name), { name, command });
  }
  return [...checks.values()];
}

/** One sentence to a bullet or a paragraph. An editor may have wrapped it over several lines. */
function permissionsOf(lines: readonly Line[], confirmed: readonly Permission[]): Permission[] {
  const bullet = /^\s*(?:[-*+•]|\d+[.)])(?:\s+|$)/;
  const entries: { line: number; parts: string[] }[] = [];
  for (const [position, { text, index }] of lines.entries()) {
    const [above, last] = [lines[position - 1], entries.at(-1)];
    if (last && !bullet.test(text) && above?.index === index - 1 && !isNone(above.text)) last.parts.push(text);
    else entries.push({ line: index + 1, parts: [text.replace(bullet, "")] });
  }
  const permissions = entries
    .map(({ line, parts }) => ({ line, text: joinWrapped(parts) }))
    .filter((it) => !isNone(it.text))
    .map(({ line, text }) => {
      const permission = readPermission(tidy(text), confirmed);
      if (!permission) throw new Faulty({ kind: "bad_scope", line, text });
      return permission;
    });
  return [...new Map(permissions.map((it) => [permissionKey(it), it])).values()];
}

const isNone = (text: string): boolean => ["", "none", "無"].includes(key(text));
