// Text in the charter's Markdown, written so that a formatter such as Prettier or remark cannot change its meaning.
import { tidy } from "../render/safe-text.ts";

const special = new RegExp(
  [
    // A simple code span is matched whole, to be left as it is.
    /(?<!^|`)`(?! )[^`\\<[［【&|]+(?<! )`(?!`)/,
    /[\\<[*`~]|&(?=#?\w+;)/,
    /(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/u,
    // The reader drops quotation marks around a value, and the rest would start a block.
    /^["#>]|^[-+](?=[ -]|$)|(?<=^\d{1,9})[.)](?= |$)/,
  ]
    .map((it) => it.source)
    .join("|"),
  "gu",
);

export const escapeProse = (text: string): string =>
  text.replace(special, (found) => (found.length > 1 ? found : `\\${found}`));

/** Formatters leave a code span alone. In a table, one cannot hold a backslash before a pipe. */
export const asCode = (text: string): string => (/`|<!--|\\\|/.test(text) ? escapeProse(text) : `\`${text}\``);

/** A command or another exact value. It is a code span only if a formatter would find something in it to change. */
export const escapeValue = (text: string): string =>
  escapeProse(text) !== text || /\||:\/\/|www\./.test(text) ? asCode(text) : text;

/** The contents, if all of `raw` is one code span. */
export const codeIn = (raw: string): string | undefined => /^(`{1,3})([^`]+)\1$/.exec(raw)?.[2]?.trim();

/** The entities that formatters write. A library's full table would more than double what every `chief` command loads. */
const named = new Map(Object.entries({ amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: " " }));

const unescapeAll = (raw: string): string =>
  raw.replace(
    /\\([!-/:-@[-`{-~])|&#(\d{1,6}|x[\da-f]{1,5});|&(\w+);/gi,
    (found, char?: string, code?: string, name = "") =>
      code ? String.fromCodePoint(Number(`0${code}`)) : (char ?? named.get(name) ?? found),
  );

/** Only the escapes that we or a formatter write. Any other backslash, as in `\;` or `a\.b`, is part of a typed command. */
const escaped =
  /\\[\\<[\]&|*_`"~]|^\\[-+#>]|(?<=^\d{1,9})\\[.)]|(?<=\])\\\(|(?<=www)\\\.|\\:(?=\/\/)|(?<=\w)\\@|&#?\w{1,32};/;
/** What remark makes of a bare address. */
const autolink = /<(https?:\/\/[^\s<>]+|[\w.+-]+@[\w.-]+)>|\[(www\.[^\s[\]]+)\]\(http:\/\/[^\s()[\]]+\)/;
const markup = new RegExp(`${escaped.source}|${autolink.source}`, "g");

export const unescapeProse = (raw: string): string =>
  tidy(raw.replace(markup, (found, address?: string, site?: string) => unescapeAll(address ?? site ?? found)));

const han = "[\\p{Script=Han}\\u3001-\\u303f\\uff01-\\uff60]";
const gapInChinese = new RegExp(`(?<=${han}) (?=${han})`, "gu");
const breakInChinese = new RegExp(`(?<=${han})\n(?=${han})`, "gu");

/** Chinese is wrapped anywhere, and the break stands for no space. */
export const joinWrapped = (lines: readonly string[]): string =>
  lines
    .map((it) => it.trim())
    .join("\n")
    .replace(breakInChinese, "")
    .replaceAll("\n", " ");

/** Emphasis is rewritten at both of its ends, so a single `_` that became a `*` is someone's edit. */
function differsInEmphasisOnly(a: string, b: string): boolean {
  if (a.length !== b.length || a.replaceAll("_", "*") !== b.replaceAll("_", "*")) return false;
  return a.split("").filter((char, at) => char !== b[at]).length % 2 === 0;
}

const evened = (text: string): string => text.replace(gapInChinese, "").replaceAll("~~", "~");

/**
 * Whether a formatter could have made `text` of `original`, had that stood in the file unescaped. Such a change cannot
 * be undone from the file alone: `**tests**` may have been `__tests__`.
 */
export const isReformatted = (text: string, original: string): boolean =>
  [original, unescapeAll(original)].some((it) => differsInEmphasisOnly(evened(text), evened(it)));
