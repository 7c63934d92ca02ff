import { type Command, Option } from "commander";
import { type Common, commonOf, subcommand } from "../command.ts";
import type { InitOptions } from "../setup.ts";
import { about } from "../terminal.ts";

/** Setup is loaded only when it runs, to keep the other commands quick. */
export const init = async (common: Common, options: InitOptions): Promise<void> =>
  (await import("../setup.ts")).setUp(common, options);

export function addInit(program: Command): void {
  subcommand(program, "init", about.init, 'chief init --yes --member "builder:writes the code" --member reviewer')
    .option("-y, --yes", about.yes)
    .option("--member <name[:job]>", about.member, (member: string, earlier: string[] = []) => [...earlier, member])
    .option("--chief <name>", about.chief)
    .addOption(new Option("--restarts <who>", about.restarts).choices(["owner", "chief"]))
    .addOption(new Option("--lang <language>", about.lang).choices(["en", "zh-TW"]))
    .option("--start", about.andStart)
    .option("--dry-run", about.dryRun)
    .action((options: InitOptions, command: Command) => init(commonOf(command), options));
}
