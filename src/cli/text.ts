import type { Command } from "commander";
import { decode } from "../project/files.ts";
import { TEXT_LIMIT } from "../team/core/text.ts";
import { says } from "./terminal.ts";

/** No argument can hold it, so it marks one unmistakably. */
const SHIELD = "\0";

/** The command line, with text such as "- first point" kept from being read as an option. */
export const commandLine: readonly string[] = process.argv.map((arg) =>
  /^-(?!-[\w-]+=).*\s/s.test(arg) ? SHIELD + arg : arg,
);

/** The owner's text, given as one or more arguments, or on stdin for `-`. */
export async function textOf(words: readonly string[], command: Command): Promise<string> {
  // In `tell builder run it with --json please`, an option has been taken out of the middle of the text.
  if (!commandLine.join("\n").includes(words.join("\n"))) command.error(says.quoteText);
  const text = words.join(" ").replaceAll(SHIELD, "");
  return text === "-" ? readStdin() : text;
}

/** Input far past the limit is cut, for the service to refuse. */
async function readStdin(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    chunks.push(chunk);
    if (size > 4 * TEXT_LIMIT) break;
  }
  return decode(Buffer.concat(chunks));
}
