import type { Command } from "commander";
import { forward, subcommand } from "../command.ts";
import { about } from "../terminal.ts";

export function addDismiss(program: Command): void {
  subcommand(program, "dismiss <name>", about.dismiss, "chief dismiss reviewer").action(
    (name: string, _options: unknown, command: Command) => forward(command, "act", { action: "dismiss", name }),
  );
}
