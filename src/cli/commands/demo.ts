import type { Command } from "commander";
import { upkeepHelp } from "../../writing/cli/upkeep-help.ts";
import { commonOf, subcommand } from "../command.ts";
import { language } from "../terminal.ts";

export function addDemo(program: Command): void {
  const help = upkeepHelp[language];
  subcommand(program, "demo", help.demo, "chief demo")
    .option("--no-open", help.noOpen)
    .action(async ({ open }: { open: boolean }, command: Command) =>
      (await import("../demo.ts")).demo(commonOf(command), open),
    );
  // The demo and the doctor start this themselves.
  program
    .command("stagehand", { hidden: true })
    .action(async () => (await import("../../stage/stagehand.ts")).workAsStagehand());
}
