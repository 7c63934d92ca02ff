// Lets the service outlive the chat whose link started it. The desktop app ends a chat with every process below it,
// which it finds by their parents. So the process that a client starts only starts the service, and then leaves.
import { spawn } from "node:child_process";

export const IS_DETACHED = "--detached";

/** This process stays until the service is up, so that its client learns of a failure from the exit code. */
export function startDetached(): void {
  spawn(process.execPath, [...process.argv.slice(1), IS_DETACHED], {
    detached: true,
    stdio: ["ignore", "ignore", "inherit", "ipc"],
    windowsHide: true,
  })
    .on("message", () => process.exit(0))
    .on("exit", (code) => process.exit(code ?? 0));
}

/** In the service. The process that started it may have been ended already. */
export const dismissStarter = (): void => void process.send?.("up", () => {});
