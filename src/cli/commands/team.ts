import type { Command } from "commander";
import { parseMember } from "../../team/charter/names.ts";
import { forward, subcommand } from "../command.ts";
import { about } from "../terminal.ts";

type Details = { job?: string; model?: string; session?: string };

export function addTeam(program: Command): void {
  const team = subcommand(program, "team", about.team, 'chief team add "tester:tries to break things"');
  subcommand(team, "list", about.teamList, "chief team", true).action((_options: unknown, command: Command) =>
    forward(command, "team", {}),
  );
  subcommand(team, "add <name[:job]>", about.teamAdd, "chief team add tester --session project-42")
    .option("--job <text>", about.job)
    .option("--model <model>", about.model)
    .option("--session <name|id>", about.session)
    .action((member: string, details: Details, command: Command) => {
      const { name, job } = parseMember(member);
      return forward(command, "act", { action: "add_member", name, job: job ?? undefined, ...details });
    });
  subcommand(team, "remove <name>", about.teamRemove, "chief team remove tester").action(
    (name: string, _options: unknown, command: Command) => forward(command, "act", { action: "remove_member", name }),
  );
  subcommand(team, "bind <name> <session>", about.teamBind, "chief team bind builder project-42").action(
    (name: string, session: string, _options: unknown, command: Command) =>
      forward(command, "act", { action: "bind", name, session }),
  );
}
