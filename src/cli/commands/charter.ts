import type { Command } from "commander";
import { forward, subcommand } from "../command.ts";
import { about } from "../terminal.ts";

export function addCharter(program: Command): void {
  const charter = subcommand(program, "charter", about.charter, "chief charter set language zh-TW");
  subcommand(charter, "show", about.charterShow, "chief charter", true).action((_options: unknown, command: Command) =>
    forward(command, "charter", {}),
  );
  subcommand(
    charter,
    "set <setting> <value...>",
    about.charterSet,
    'chief charter set "Commit the status page" no',
  ).action((setting: string, words: string[], _options: unknown, command: Command) =>
    forward(command, "act", { action: "set", setting, value: words.join(" ") }),
  );
  subcommand(charter, "check <name> [command]", about.charterCheck, 'chief charter check test "npm test"').action(
    (name: string, value: string | undefined, _options: unknown, command: Command) =>
      forward(command, "act", { action: value === undefined ? "remove_check" : "set_check", name, value }),
  );
  subcommand(charter, "restore", about.charterRestore, "chief charter restore").action(
    (_options: unknown, command: Command) => forward(command, "restoreCharter", {}),
  );
}
