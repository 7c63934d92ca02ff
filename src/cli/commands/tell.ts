import type { Command } from "commander";
import { forward, subcommand } from "../command.ts";
import { about } from "../terminal.ts";
import { textOf } from "../text.ts";

export function addTell(program: Command): void {
  subcommand(
    program,
    "tell <name> <text...>",
    about.tell,
    'chief tell builder "Hold the release until the reviewer passes it."',
  ).action(async (to: string, words: string[], _options: unknown, command: Command) =>
    forward(command, "tell", { to, text: await textOf(words, command) }),
  );
}
