import { catalogue } from "../render/catalogue.ts";
import { withoutControls } from "../render/safe-text.ts";
import { key } from "./codecs.ts";

export const CHARTER_FORMAT = 1;
export const CHARTER_MARKER = `<!-- chief-of-staff charter, format ${CHARTER_FORMAT} -->`;
export const markerPattern = /(?<!\\)<!--\s*chief-of-staff\s+charter(?:,\s*format\s+(\d+))?/i;

export const layoutWords = catalogue(
  {
    sections: { team: "Team", settings: "Settings", checks: "Checks", permissions: "Standing permissions" },
    columns: {
      name: "Name",
      job: "Job",
      model: "Model",
      setting: "Setting",
      value: "Value",
      check: "Check",
      command: "Command",
    },
    none: "None.",
  },
  {
    sections: { team: "團隊", settings: "設定", checks: "檢查", permissions: "常設許可" },
    columns: {
      name: "名稱",
      job: "工作",
      model: "模型",
      setting: "設定",
      value: "內容",
      check: "檢查",
      command: "指令",
    },
    none: "無。",
  },
);

export type Section = keyof (typeof layoutWords)["en"]["sections"];
export type Column = keyof (typeof layoutWords)["en"]["columns"];

/** Finds a name by its label in either language. */
function byLabel<Name extends string>(...languages: Record<Name, string>[]): (text: string) => Name | undefined {
  const entries = languages.flatMap((labels) => Object.entries<string>(labels));
  const names = new Map(entries.map(([name, label]) => [key(label), name as Name]));
  return (text) => names.get(key(text));
}

export const columnCalled = byLabel(layoutWords.en.columns, layoutWords["zh-TW"].columns);

export const splitLines = (text: string): string[] => text.replace(/^\ufeff/, "").split(/\r\n|\r|\n/);

/** A line of one of the sections that hold choices. `index` counts from 0. */
export type Line = { section: Section; index: number; text: string; isHeading: boolean };

const sectionLabelled = byLabel(layoutWords.en.sections, layoutWords["zh-TW"].sections);
const sectionCalled = (title: string): Section | undefined => sectionLabelled(title.replaceAll("#", ""));

const underline = /^\s*(?:={3,}|-{3,})\s*$/;
const rule = /^(?:\*{3,}|_{3,}|-{3,})$/;

/** "#1 rule" is prose, but "##Team" can only be meant as a heading. */
function headingIn(text: string, next: string): { depth: number; section: Section | undefined } | null {
  const [, hashes, title = ""] = /^\s*(#{1,6})(.*)$/.exec(text) ?? [];
  if (hashes) {
    const section = sectionCalled(title);
    return section || /^\s/.test(title) ? { depth: hashes.length, section } : null;
  }
  return underline.test(next) && /^\p{L}[^|｜.。]*$/u.test(text) ? { depth: 2, section: sectionCalled(text) } : null;
}

/**
 * Everything else in the file is the owner's prose: other sections, comments and code blocks.
 * Under a subheading only a table's rows still count.
 */
export function linesOfSections(lines: readonly string[]): Line[] {
  const found: Line[] = [];
  let current: { section: Section; depth: number; rowsOnly: boolean } | null = null;
  let closer: RegExp | null = null;
  for (const [index, raw] of lines.entries()) {
    const text = withoutControls(raw)
      .replace(/[\n\u00a0\u3000]/g, " ")
      .replace(/[\u200b\ufeff]/g, "")
      .trimEnd();
    if (closer) {
      if (closer.test(text)) closer = null;
      continue;
    }
    const opener = /^\s*(`{3,}(?=[^`]*$)|~{3,}|<!--)/.exec(text)?.[1];
    if (opener) {
      if (opener !== "<!--") closer = new RegExp(`^\\s*${opener[0]}{${opener.length},}$`);
      else if (!text.includes("-->")) closer = /-->/;
      continue;
    }
    const heading = headingIn(text, lines[index + 1] ?? "");
    if (heading?.section) current = { section: heading.section, depth: heading.depth, rowsOnly: false };
    else if (heading && current && heading.depth > current.depth && current.section !== "permissions")
      current.rowsOnly = true;
    else if (heading) current = null;
    if (!current || text === "" || underline.test(text) || rule.test(text.replace(/\s/g, ""))) continue;
    const line = { section: current.section, index, text, isHeading: heading !== null };
    if (!current.rowsOnly || isRow(line)) found.push(line);
  }
  return found;
}

export const isRow = ({ text }: Line): boolean => /[|｜]/.test(text);
