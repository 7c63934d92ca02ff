import { statSync } from "node:fs";
import { resolve } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import type { Arguments, CommandName } from "../api/commands.ts";
import { momentOf } from "../writing/render/moments.ts";
import { askService, teamAt } from "./client.ts";
import { about, print, says } from "./terminal.ts";

/** The options that every command takes. */
export type Common = { folder: string; json: boolean };

export function commonOf(command: Command): Common {
  const { C: given = ".", json = false } = command.optsWithGlobals<{ C?: string; json?: boolean }>();
  const folder = resolve(given);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new Error(says.noFolder(folder));
  return { folder, json };
}

export function subcommand(
  parent: Command,
  usage: string,
  description: string,
  example: string,
  isDefault = false,
): Command {
  return parent
    .command(usage, { isDefault })
    .description(description)
    .addHelpText("after", `\n${about.example}\n  ${example}`);
}

/** Has the service run a command, and prints what it says. */
export async function forward<Name extends CommandName>(
  command: Command,
  name: Name,
  args: Arguments<Name>,
): Promise<void> {
  const { folder, json } = commonOf(command);
  print(await askService(teamAt(folder), name, args), json);
}

export function wholeNumber(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError(says.wholeNumber);
  return Number(text);
}

export function moment(text: string): number {
  const at = momentOf(text, Date.now());
  if (at === null) throw new InvalidArgumentError(says.since);
  return at;
}
