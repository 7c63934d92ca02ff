import type { Command } from "commander";
import { messageOf } from "../../project/files.ts";
import type { Home } from "../../project/locate.ts";
import { moveTeams } from "../client.ts";
import { commonOf, subcommand } from "../command.ts";
import { about, print, says } from "../terminal.ts";

/** Returns what went wrong, for the owner to read. With no `project` it is for all of them. */
export async function tryInstalling(folder: string, project: Home | null): Promise<string | undefined> {
  const { installPlugin } = await import("../../claude/plugin/plugin.ts");
  return installPlugin(folder, project).then(
    () => undefined,
    (error) => says.installFailed(messageOf(error)),
  );
}

export function addInstall(program: Command): void {
  subcommand(program, "install", about.install, "chief install").action(async (_options: unknown, command: Command) => {
    const { folder, json } = commonOf(command);
    moveTeams();
    const problem = await tryInstalling(folder, null);
    if (problem) throw new Error(problem);
    print({ json: { installed: true }, text: says.installed }, json);
  });
}
