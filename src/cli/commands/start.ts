import type { Command } from "commander";
import type { Output } from "../../api/protocol.ts";
import type { StartJson } from "../../writing/owner/starting.ts";
import { askService, teamAt } from "../client.ts";
import { commonOf, subcommand } from "../command.ts";
import { about, print } from "../terminal.ts";

type Options = { mode?: string; worktrees?: boolean };

/** The reply says who could not be started, and why. A script learns of it from the exit code. */
export function failUnlessAllStarted({ json }: Output): void {
  if ((json as StartJson).failed) process.exitCode = 1;
}

export function addStart(program: Command): void {
  subcommand(program, "start [name...]", about.start, "chief start --mode acceptEdits")
    .option("--mode <mode>", about.mode)
    .option("--worktrees", about.worktrees)
    .option("--no-worktrees", about.noWorktrees)
    .action(async (names: string[], options: Options, command: Command) => {
      const { folder, json } = commonOf(command);
      const output = await askService(teamAt(folder), "start", { names, ...options });
      print(output, json);
      failUnlessAllStarted(output);
    });
}
