import { defaultSettings } from "../../team/core/default-settings.ts";

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: these patterns exist to remove them
const escapeSequence = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\))/g;
const control = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: see above

/** Text that cannot move a terminal's cursor, recolour it or reverse its direction. Lines end in `\n`. */
export const withoutControls = (text: string): string =>
  text
    .replace(/\r\n?|[\u0085\u2028\u2029]/g, "\n")
    .replace(escapeSequence, "")
    .replace(control, "");

/** Text in which nothing can pass for a line that needs the owner's answer. */
export function withoutMarks(line: string, mark: string): string {
  const standIn = mark.startsWith("○") ? "·" : "○";
  const plain = line.replaceAll(defaultSettings.mark, standIn);
  // An emoji looks the same with or without U+FE0F.
  if (!/^[ -~]+$/.test(mark)) return plain.replaceAll(mark.replace(/(?<=.)\ufe0f$/u, ""), standIn);
  // A mark made of ordinary characters is only special where ours would stand.
  return plain.replace(/^[\s\p{Default_Ignorable_Code_Point}]+/u, "").startsWith(mark)
    ? plain.replace(mark, standIn)
    : plain;
}

/** For where Markdown reads no backslash escapes, as inside an HTML tag. */
export const asEntities = (text: string): string => text.replace(/[<[&]/g, (char) => `&#${char.charCodeAt(0)};`);

/** One line that Markdown shows as it is: no tag, link, image or entity. Simple code spans stay. */
export function escapeMarkdown(line: string): string {
  // A bare address takes in the backslash or backtick after it, which would set free what that guards.
  if (/(?::\/\/|www\.)(?:\S{0,300}[\\<[`]|\S{301})/i.test(line)) return asEntities(line).replace(/[\\`]/g, "\\$&");
  return line.replace(/(?<!`)`[^`]+`(?!`)|[\\<[`]|&(?=#?\w+;)/g, (found) => (found.length > 1 ? found : `\\${found}`));
}

/** A line that opens no heading, fence, rule, quote or HTML block. */
export const withoutBlockStart = (line: string): string =>
  line.replace(/^(\s*)(?=#{1,6}(?:\s|$)|~~~|```|[<>]|&#\w+;(?<!&#(?:38|60|91);)|[-=_*][-=_*\s]*$)/, "$1\\");

/** `text` between fences that nothing inside it can close. */
export function fenced(text: string): string {
  const longest = (text.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}

/** One line, without control codes. */
export const tidy = (text: string): string => withoutControls(text).replace(/\s+/g, " ").trim();
