import type { Command } from "commander";
import { forward, subcommand } from "../command.ts";
import { about } from "../terminal.ts";

export function addPause(program: Command): void {
  subcommand(program, "pause", about.pause, "chief pause").action((_options: unknown, command: Command) =>
    forward(command, "act", { action: "pause" }),
  );
}
