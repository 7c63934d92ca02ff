import type { Command } from "commander";
import { forward, subcommand, wholeNumber } from "../command.ts";
import { about } from "../terminal.ts";
import { textOf } from "../text.ts";

type Options = { number?: number; dryRun?: boolean };

export function addAnswer(program: Command): void {
  subcommand(program, "answer <answers...>", about.answer, 'chief answer "1 yes 2 no, use Postgres"')
    .option("--number <N>", about.number, wholeNumber)
    .option("--dry-run", about.dryRun)
    .action(async (words: string[], { number, dryRun = false }: Options, command: Command) =>
      forward(command, "answer", { text: await textOf(words, command), number: number ?? null, dryRun }),
    );
}
