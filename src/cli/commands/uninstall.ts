import type { Command } from "commander";
import { upkeepHelp } from "../../writing/cli/upkeep-help.ts";
import { commonOf, subcommand } from "../command.ts";
import { about, language } from "../terminal.ts";
import type { UninstallOptions } from "../uninstall.ts";

export function addUninstall(program: Command): void {
  const help = upkeepHelp[language];
  subcommand(program, "uninstall", help.uninstall, "chief uninstall --dry-run")
    .option("--purge", help.purge)
    .option("-y, --yes", help.yes)
    .option("--dry-run", about.dryRun)
    .action(async (options: UninstallOptions, command: Command) =>
      (await import("../uninstall.ts")).uninstall(commonOf(command), options),
    );
}
