import type { Command } from "commander";
import { forward, subcommand } from "../command.ts";
import { about } from "../terminal.ts";

export function addRead(program: Command): void {
  subcommand(program, "read <id>", about.read, "chief read M40").action(
    (id: string, _options: unknown, command: Command) => forward(command, "read", { id }),
  );
}
