import type { Command } from "commander";
import { forward, subcommand } from "../command.ts";
import { about } from "../terminal.ts";

export function addCarryOn(program: Command): void {
  subcommand(program, "carry-on", about.carryOn, "chief carry-on")
    .option("--now", about.now)
    .action(({ now }: { now?: boolean }, command: Command) =>
      forward(command, "act", { action: "carry_on", value: now ? "now" : undefined }),
    );
}
