import { setTimeout as pause } from "node:timers/promises";
import type { Command } from "commander";
import { askService, teamAt } from "../client.ts";
import { type Common, commonOf, subcommand } from "../command.ts";
import { about, print } from "../terminal.ts";

const REFRESH_MS = 1000;
const CLEAR_SCREEN = "\x1b[H\x1b[2J";

export async function showStatus({ folder, json }: Common): Promise<void> {
  print(await askService(teamAt(folder), "status", { json, marksAsSeen: !json }), json);
}

/** A screen that nobody may be looking at marks nothing as seen. */
async function watchStatus({ folder, json }: Common): Promise<never> {
  for (let last = ""; ; await pause(REFRESH_MS)) {
    const output = await askService(teamAt(folder), "status", { json, marksAsSeen: false });
    if (JSON.stringify(output) === last) continue;
    last = JSON.stringify(output);
    if (process.stdout.isTTY && !json) process.stdout.write(CLEAR_SCREEN);
    print(output, json);
  }
}

export function addStatus(program: Command): void {
  subcommand(program, "status", about.status, "chief status --watch")
    .option("--watch", about.watch)
    .action(({ watch }: { watch?: boolean }, command: Command) =>
      (watch ? watchStatus : showStatus)(commonOf(command)),
    );
}
