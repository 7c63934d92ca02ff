// What a client runs to start the service. It lets the service outlive the chat whose link did that: the desktop app
// ends a chat with every process below it, which it finds by their parents, and this parent leaves.
//
// It stays until the service is up, so that the client learns of a failure from the exit code.
import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";

const service = fileURLToPath(new URL("service-main.mjs", import.meta.url));

spawn(process.execPath, [service, ...process.argv.slice(2)], {
  detached: true,
  stdio: ["ignore", "ignore", "inherit", "ipc"],
  windowsHide: true,
})
  .on("message", () => process.exit(0))
  .on("exit", (code) => process.exit(code ?? 0));
