import { type Command, InvalidArgumentError } from "commander";
import type { Arguments } from "../../api/commands.ts";
import { HOUR, MINUTE } from "../../team/core/time.ts";
import { forward, subcommand, wholeNumber } from "../command.ts";
import { about, says } from "../terminal.ts";

const units: Record<string, number> = { m: MINUTE, h: HOUR, d: 24 * HOUR };

function moment(text: string): number {
  const [, amount, unit = ""] = /^(\d+) ?([mhd])$/.exec(text) ?? [];
  // With a time of day, a date is read as local, like the times that the journal prints.
  const date = /^\d{4}-\d\d-\d\d/.test(text) ? Date.parse(text.length === 10 ? `${text}T00:00` : text) : Number.NaN;
  const at = amount ? Date.now() - Number(amount) * (units[unit] ?? 0) : date;
  if (Number.isNaN(at)) throw new InvalidArgumentError(says.since);
  return at;
}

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
