import type { Command } from "commander";
import { forward, subcommand } from "../command.ts";
import { about } from "../terminal.ts";
import { textOf } from "../text.ts";

type Scope = { member?: string; kind?: string; when?: string; command?: string };

export function addAllow(program: Command): void {
  const allow = subcommand(program, "allow", about.allow, "chief allow list");
  subcommand(allow, "list", about.allowList, "chief allow", true).action((_options: unknown, command: Command) =>
    forward(command, "permissions", {}),
  );
  subcommand(
    allow,
    "add <sentence...>",
    about.allowAdd,
    'chief allow add "The builder may push its own branches" --member builder --command "git push origin feature/*"',
  )
    .option("--member <name>", about.allowMember)
    .option("--kind <kind>", about.allowKind)
    .option("--command <pattern>", about.allowCommand)
    .option("--when <conditions>", about.allowWhen)
    .action(async (words: string[], { member, kind, when, command: pattern }: Scope, command: Command) =>
      forward(command, "allow", { sentence: await textOf(words, command), name: member, kind, when, value: pattern }),
    );
  subcommand(allow, "revoke <number>", about.allowRevoke, "chief allow revoke 2").action(
    (value: string, _options: unknown, command: Command) => forward(command, "act", { action: "revoke", value }),
  );
}
