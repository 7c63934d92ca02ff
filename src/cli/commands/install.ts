import type { Command } from "commander";
import type { Installation } from "../../claude/plugin/plugin.ts";
import { commonOf, subcommand } from "../command.ts";
import { about, print, says } from "../terminal.ts";

export const installationProblem = (result: Installation): string | undefined =>
  result.ok ? undefined : result.why === null ? says.noClaude : says.installFailed(result.why);

export function addInstall(program: Command): void {
  subcommand(program, "install", about.install, "chief install").action(async (_options: unknown, command: Command) => {
    const { folder, json } = commonOf(command);
    const { installPlugin } = await import("../../claude/plugin/plugin.ts");
    const problem = installationProblem(await installPlugin(folder, "user"));
    if (problem) throw new Error(problem);
    print({ json: { installed: true }, text: says.installed }, json);
  });
}
