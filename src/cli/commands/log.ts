import type { Command } from "commander";
import type { Arguments } from "../../api/commands.ts";
import { forward, moment, subcommand, wholeNumber } from "../command.ts";
import { about } from "../terminal.ts";

export function addLog(program: Command): void {
  subcommand(program, "log", about.log, "chief log --member builder --since 2h")
    .option("--member <name>", about.logMember)
    .option("--kind <text>", about.logKind)
    .option("--since <when>", about.logSince, moment)
    .option("-n, --limit <N>", about.logLimit, wholeNumber, 100)
    .option("--all", about.logAll)
    .action(({ all, ...filter }: Arguments<"log"> & { all?: boolean }, command: Command) =>
      forward(command, "log", { ...filter, isBrief: !all && filter.kind === undefined }),
    );
}
