// What Linux and macOS share.
import { spawn } from "node:child_process";
import { resolve } from "node:path";
import { errorCode, isRunnable } from "../files.ts";
import type { Program, SleepHold, System } from "./system.ts";

/** Ends the whole process group once descriptor 3 closes, which it does however the service dies. */
const TETHERED = '( (read -r <&3; kill -9 0) >/dev/null 2>&1 & ); exec bash -o pipefail -c "$0" 3<&-';

function endTree(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(-pid, signal);
  } catch {
    // Nothing of it is left.
  }
}

export const posix = {
  isPosix: true,
  endTree,

  findProgram(name, path) {
    const folders = path.split(":").filter(Boolean);
    const file = folders.map((folder) => resolve(folder, name)).find(isRunnable);
    return file ? [file] : null;
  },

  startInShell(command, options) {
    const child = spawn("bash", ["-c", TETHERED, command], {
      ...options,
      stdio: ["ignore", "pipe", "pipe", "pipe"],
      detached: true,
    });
    return {
      child,
      endAll() {
        if (child.pid) endTree(child.pid, "SIGKILL");
      },
    };
  },
} satisfies Partial<System>;

/** The program holds off sleep while it runs `cat`. An echo shows that it does, and closing the input ends it. */
export function holdAwakeWith([name, ...args]: Program): SleepHold {
  const child = spawn(name, [...args, "cat"], { stdio: ["pipe", "pipe", "ignore"] });
  child.stdin.on("error", () => {}).write("\n");
  const failure = new Promise<string | null>((resolve) => {
    child.stdout.once("data", () => resolve(null));
    child.on("error", (error) =>
      resolve(`${name}: ${errorCode(error) === "ENOENT" ? "not installed" : error.message}`),
    );
    child.on("exit", (code) => resolve(code === 0 ? null : `${name}: exit ${code}`));
  });
  return { failure, release: () => child.stdin.destroy() };
}
