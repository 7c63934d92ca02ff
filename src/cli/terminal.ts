import type { Output } from "../api/protocol.ts";
import { errorCode } from "../project/files.ts";
import { localLanguage } from "../project/language.ts";
import { commandLine, help } from "../writing/cli/command-line.ts";
import { withoutControls } from "../writing/render/safe-text.ts";

const { env } = process;

/** For what is said before a charter's own language is known. */
export const language = localLanguage();
export const says = commandLine[language];
export const about = help[language];

export const hasColour = Boolean(process.stdout.isTTY) && !env.NO_COLOR && env.TERM !== "dumb";

/** JSON leaves these as they are, and a terminal would obey them. */
const escapeControls = (json: string): string =>
  json.replace(
    /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

export function print({ json, text, warning }: Output, asJson: boolean): void {
  if (warning) warn(warning);
  const output = asJson ? escapeControls(JSON.stringify(json, null, process.stdout.isTTY ? 2 : 0)) : text;
  if (output !== "") process.stdout.write(`${output}\n`);
}

/** The reader of a pipe may have seen enough. */
export function endWithPipe(): void {
  process.stdout.on("error", (error) => process.exit(errorCode(error) === "EPIPE" ? 0 : 1));
}

export function warn(text: string): void {
  process.stderr.write(`chief: ${withoutControls(text)}\n`);
}
