import { setTimeout as pause } from "node:timers/promises";
import { type Command, Option } from "commander";
import type { Arguments } from "../../api/commands.ts";
import type { PhoneJson } from "../../api/desk-views.ts";
import type { Output } from "../../api/protocol.ts";
import type { Project } from "../../project/locate.ts";
import { alertsCommand } from "../../writing/cli/alerts.ts";
import { askService, teamAt } from "../client.ts";
import { commonOf, forward, subcommand } from "../command.ts";
import { about, language, print, says, warn } from "../terminal.ts";
import { textOf } from "../text.ts";

const LOOK_EVERY_MS = 500;

/** In a terminal, stays until the test question has been answered. */
async function showPhoneTest(project: Project, output: Output, json: boolean): Promise<void> {
  print(output, json);
  let { test, problem } = output.json as PhoneJson;
  if (json || !process.stdout.isTTY || test?.state !== "waiting") return;
  print({ json: null, text: `\n${says.phoneWaiting}` }, false);
  while (test?.state === "waiting") {
    await pause(LOOK_EVERY_MS);
    const now = (await askService(project, "phone", {})).json as PhoneJson;
    if (now.problem && now.problem !== problem) warn(now.problem);
    ({ test, problem } = now);
  }
  print({ json: null, text: test?.state === "answered_on_phone" ? says.phoneWorks : says.phoneUntested }, false);
}

export function addPhone(program: Command): void {
  const phone = subcommand(program, "phone", about.phone, "chief phone on --titles-only");
  subcommand(phone, "status", about.phoneStatus, "chief phone", true).action((_options: unknown, command: Command) =>
    forward(command, "phone", {}),
  );
  subcommand(phone, "on", about.phoneOn, "chief phone on --server https://ntfy.example.org --token - --approvals")
    .option("--server <url>", about.phoneServer)
    .option("--topic <name>", about.phoneTopic)
    .option("--token <token>", about.phoneToken)
    .addOption(new Option("--kind <phone>", alertsCommand[language].phoneKind).choices(["iphone", "android"]))
    .option("--titles-only", about.titlesOnly)
    .option("--no-titles-only", about.wholeText)
    .option("--approvals", about.phoneApprovals)
    .option("--no-approvals", about.noPhoneApprovals)
    .action(async (wishes: Arguments<"phoneOn">, command: Command) => {
      const { folder, json } = commonOf(command);
      const project = teamAt(folder);
      const token = wishes.token && (await textOf([wishes.token], command));
      await showPhoneTest(project, await askService(project, "phoneOn", { ...wishes, token }), json);
    });
  subcommand(phone, "test", about.phoneTest, "chief phone test").action(async (_options: unknown, command: Command) => {
    const { folder, json } = commonOf(command);
    const project = teamAt(folder);
    await showPhoneTest(project, await askService(project, "phoneTest", {}), json);
  });
  subcommand(phone, "off", about.phoneOff, "chief phone off").action((_options: unknown, command: Command) =>
    forward(command, "phoneOff", {}),
  );
}
