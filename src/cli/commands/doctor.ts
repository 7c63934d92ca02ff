import type { Command } from "commander";
import { upkeepHelp } from "../../writing/cli/upkeep-help.ts";
import { commonOf, subcommand } from "../command.ts";
import { language } from "../terminal.ts";

export function addDoctor(program: Command): void {
  const help = upkeepHelp[language];
  subcommand(program, "doctor", help.doctor, "chief doctor")
    .option("--quick", help.quick)
    .action(async ({ quick }: { quick?: boolean }, command: Command) =>
      (await import("../doctor.ts")).doctor(commonOf(command), !quick),
    );
}
