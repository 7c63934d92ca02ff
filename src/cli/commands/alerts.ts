import type { Command } from "commander";
import type { AlertsJson } from "../../api/desk-views.ts";
import { alertsCommand } from "../../writing/cli/alerts.ts";
import { askService, teamAt } from "../client.ts";
import { commonOf, forward, subcommand } from "../command.ts";
import { language, print } from "../terminal.ts";

const about = alertsCommand[language];

async function test(_options: unknown, command: Command): Promise<void> {
  const { folder, json } = commonOf(command);
  const project = teamAt(folder);
  const canAsk = !json && process.stdin.isTTY && process.stdout.isTTY;
  const output = canAsk
    ? await (await import("../alert-test.ts")).testAlerts(project, language)
    : await askService(project, "alertsTest", {});
  if (!canAsk) print(output, json);
  if ((output.json as AlertsJson).state === "failed") process.exitCode = 1;
}

export function addAlerts(program: Command): void {
  const alerts = subcommand(program, "alerts", about.about, "chief alerts test");
  subcommand(alerts, "status", about.status, "chief alerts", true).action((_options: unknown, command: Command) =>
    forward(command, "alerts", {}),
  );
  subcommand(alerts, "test", about.test, "chief alerts test").action(test);
  for (const answer of ["seen", "missed"] as const)
    subcommand(alerts, answer, about[answer], `chief alerts ${answer}`).action((_options: unknown, command: Command) =>
      forward(command, "alertsAnswer", { answer }),
    );
}
