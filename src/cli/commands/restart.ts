import { type Command, Option } from "commander";
import { forward, subcommand } from "../command.ts";
import { about } from "../terminal.ts";

type Options = { force?: boolean; cancel?: boolean; prompt?: boolean };

export function addRestart(program: Command): void {
  subcommand(program, "restart <name>", about.restart, "chief restart builder")
    .option("--force", about.force)
    .addOption(new Option("--cancel", about.cancel).conflicts("force"))
    .addOption(new Option("--prompt", about.prompt).conflicts(["force", "cancel"]))
    .action((name: string, { force = false, cancel, prompt }: Options, command: Command) => {
      if (prompt) return forward(command, "restartPrompt", { name });
      return cancel
        ? forward(command, "act", { action: "cancel_restart", name })
        : forward(command, "restart", { name, force });
    });
}
