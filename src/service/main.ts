// The service as a process of its own. This is the one place that chooses the agent.

import { writeFileSync, writeSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { databasePath, failurePath, identityPath, logPath } from "../api/address.ts";
import { openClaudeCode } from "../claude/agent.ts";
import { bundleFolder, ownBuild } from "../project/app.ts";
import { openInBrowser } from "../project/browser.ts";
import { messageOf } from "../project/files.ts";
import { projectAt } from "../project/locate.ts";
import { ownIdentity } from "../project/processes.ts";
import { system } from "../project/system/index.ts";
import { notifyDesktop } from "./effects/desktop.ts";
import { logTo } from "./runtime/log.ts";
import { startService } from "./start.ts";

// Agents end dev servers by killing every `node`.
process.title = "chief-service";

// Its client has made the state folder. If that is gone again, the owner has removed it.
const project = projectAt(process.argv[2] ?? ".");

// After an unforeseen fault, a new service with the stored state is safer than this one with its own.
process.on("uncaughtException", (error) => {
  logTo(logPath(project))("Crashed", error);
  process.exit(1);
});

async function main(): Promise<void> {
  const started = await startService(project, {
    openAgent: openClaudeCode,
    now: Date.now,
    notify: notifyDesktop,
    holdAwake: system.holdAwake,
    openInBrowser,
    build: { id: ownBuild().id, folder: bundleFolder },
    onLeft: () => process.exit(0),
  });
  // On a full disk the service is still worth having.
  if (started) await writeFile(identityPath(project), JSON.stringify(ownIdentity())).catch(() => {});
  for (const signal of ["SIGTERM", "SIGINT"]) process.on(signal, () => started?.leave(signal));
  // Lets starter.ts leave, unless it has been ended already.
  if (started) process.send?.("up", () => {});
}

main().catch((error) => {
  logTo(logPath(project))("Could not start", error);
  const why = messageOf(error, databasePath(project));
  try {
    writeFileSync(failurePath(project), why);
  } catch {
    // The client that started us listens here, for when the disk takes nothing.
    writeSync(2, why);
  }
  process.exit(1);
});
