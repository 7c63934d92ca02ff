import type { Command } from "commander";
import type { Arguments } from "../../api/commands.ts";
import { jobHelp } from "../../writing/cli/job-help.ts";
import { forward, moment, subcommand } from "../command.ts";
import { language } from "../terminal.ts";
import { textOf } from "../text.ts";

const t = jobHelp[language];

const idsIn = (text: string): string[] => text.split(/[\s,，、]+/).filter((it) => it !== "" && it !== "none");

const places: Record<string, number> = { first: 1, top: 1, last: Number.MAX_SAFE_INTEGER };

function destination(where: string | undefined): Omit<Arguments<"moveJob">, "id"> {
  if (where === undefined) return {};
  if (Object.hasOwn(places, where)) return { position: places[where] };
  return /^\d+$/.test(where) ? { position: Number(where) } : { to: where };
}

type Adding = { list?: boolean; inOrder?: boolean; after?: string[] };

export function addJob(program: Command): void {
  const job = subcommand(program, "job", t.job, "chief job list");
  subcommand(job, "list", t.list, "chief job", true)
    .option("--all", t.all)
    .action((options: Arguments<"jobs">, command: Command) => forward(command, "jobs", options));
  subcommand(job, "add <member> <text...>", t.add, 'chief job add builder "Add a --json flag"')
    .option("--list", t.isList)
    .option("--in-order", t.inOrder)
    .option("--after <jobs>", t.after, idsIn)
    .action(async (to: string, words: string[], { list: isList, inOrder, after }: Adding, command: Command) =>
      forward(command, "addJob", { to, text: await textOf(words, command), isList, inOrder, after }),
    );
  subcommand(job, "move <job> [where]", t.move, "chief job move J3 first")
    .option("--to <member>", t.to)
    .option("--after <jobs>", t.afterInstead, idsIn)
    .action((id: string, where: string | undefined, options: { to?: string; after?: string[] }, command: Command) =>
      forward(command, "moveJob", { id, ...destination(where), ...options }),
    );
  subcommand(job, "drop <jobs...>", t.drop, "chief job drop J3").action(
    (ids: string[], _options: unknown, command: Command) => forward(command, "dropJobs", { ids: ids.flatMap(idsIn) }),
  );
}

export function addCost(program: Command): void {
  subcommand(program, "cost", t.cost, "chief cost --since 7d")
    .option("--since <when>", t.costSince, moment)
    .action((options: Arguments<"cost">, command: Command) => forward(command, "cost", options));
}

export function addRecap(program: Command): void {
  subcommand(program, "recap", t.recap, "chief recap --since 1d")
    .option("--since <when>", t.recapSince, moment)
    .option("--all", t.recapAll)
    .action((options: Arguments<"recap">, command: Command) => forward(command, "recap", options));
}
