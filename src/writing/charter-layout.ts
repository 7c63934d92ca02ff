import { catalogue } from "./catalogue.ts";
import { key } from "./settings.ts";

export const CHARTER_FORMAT = 1;
export const CHARTER_MARKER = `<!-- chief-of-staff charter, format ${CHARTER_FORMAT} -->`;
export const markerPattern = /<!--\s*chief-of-staff\s+charter(?:,\s*format\s+(\d+))?/i;

export const layoutWords = catalogue(
  {
    sections: { team: "Team", settings: "Settings", permissions: "Standing permissions" },
    columns: { name: "Name", job: "Job", model: "Model", setting: "Setting", value: "Value" },
    none: "None.",
  },
  {
    sections: { team: "團隊", settings: "設定", permissions: "常設許可" },
    columns: { name: "名稱", job: "工作", model: "模型", setting: "設定", value: "內容" },
    none: "無。",
  },
);

export type Section = keyof (typeof layoutWords)["en"]["sections"];
export type Column = keyof (typeof layoutWords)["en"]["columns"];

function called<Name extends string>(
  text: string,
  en: Record<Name, string>,
  zh: Record<Name, string>,
): Name | undefined {
  return (Object.keys(en) as Name[]).find((name) => key(en[name]) === key(text) || key(zh[name]) === key(text));
}

export const columnCalled = (text: string): Column | undefined =>
  called(text, layoutWords.en.columns, layoutWords["zh-TW"].columns);

export const splitLines = (text: string): string[] => text.replace(/^\ufeff/, "").split(/\r\n|\r|\n/);

/** A line of one of the sections that hold choices. `index` counts from 0. */
export type Line = { section: Section; index: number; text: string; isHeading: boolean };

/** Everything else in the file is the owner's prose: other sections, comments and code blocks. */
export function linesOfSections(lines: readonly string[]): Line[] {
  const found: Line[] = [];
  let section: Section | undefined;
  let closer: string | null = null;
  for (const [index, raw] of lines.entries()) {
    const text = raw
      .replace(/[\u00a0\u3000]/g, " ")
      .replace(/[\u200b\ufeff]/g, "")
      .trimEnd();
    if (closer !== null) {
      if (text.includes(closer)) closer = null;
      continue;
    }
    const opener = /^\s*(```|~~~|<!--)/.exec(text)?.[1];
    if (opener) {
      if (opener !== "<!--") closer = opener;
      else if (!text.includes("-->")) closer = "-->";
      continue;
    }
    const title = /^\s*#{1,6}(.*)$/.exec(text)?.[1]?.replaceAll("#", "");
    if (title !== undefined) section = called(title, layoutWords.en.sections, layoutWords["zh-TW"].sections);
    if (section && text !== "") found.push({ section, index, text, isHeading: title !== undefined });
  }
  return found;
}

export const isRow = ({ text }: Line): boolean => /[|｜]/.test(text);

export const escapeCell = (text: string): string => text.replace(/[\\<[&]/g, "\\$&");
export const unescapeCell = (text: string): string => text.replace(/\\([\\<[&|*_`])/g, "$1");
