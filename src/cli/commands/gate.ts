import type { Command } from "commander";
import { commonOf, subcommand } from "../command.ts";
import { about, print } from "../terminal.ts";
import { textOf } from "../text.ts";

export function addGate(program: Command): void {
  subcommand(program, "gate <command>", about.gate, 'chief gate "git push --force"')
    .option("--powershell", about.powershell)
    .action(async (text: string, { powershell }: { powershell?: boolean }, command: Command) => {
      const { folder, json } = commonOf(command);
      const { explainVerdict } = await import("../verdict.ts");
      print(await explainVerdict(folder, await textOf([text], command), powershell ? "powershell" : "bash"), json);
    });
}
