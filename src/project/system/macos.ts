import { spawnSync } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";
import { holdAwakeWith, posix } from "./posix.ts";
import { type ProcessTable, processesIn } from "./process-table.ts";
import type { System } from "./system.ts";

/** Times in English and UTC, but characters in UTF-8: in the C locale `ps` garbles a prompt that is not ASCII. */
function ps(...args: string[]): string {
  // The tests run this against the `ps` of Linux, which has another name for that locale.
  const env = { PATH: "/bin:/usr/bin", TZ: "UTC", LC_CTYPE: process.platform === "darwin" ? "UTF-8" : "C.UTF-8" };
  return spawnSync("ps", args, { encoding: "utf8", env, timeout: 20_000 }).stdout ?? "";
}

/** `ps` has joined the arguments with spaces. A prompt comes last, so every tail of the line counts as one. */
export function splitJoined(line: string): string[] {
  // macOS prints tabs and line breaks in octal.
  const text = line.replace(/\\0(1[125])/g, (_, octal: string) => String.fromCharCode(Number.parseInt(octal, 8)));
  const words = text.trim().split(" ").slice(1);
  return [...words, ...words.slice(0, Math.min(50, words.length - 1)).map((_, index) => words.slice(index).join(" "))];
}

const table: ProcessTable = {
  look() {
    const lines = ps("-A", "-o", "pid=", "-o", "ppid=", "-o", "lstart=").matchAll(/^ *(\d+) +(\d+) *(.*)$/gm);
    const rows = new Map(
      [...lines].map(([, pid, parent, time]) => [
        Number(pid),
        { parent: Number(parent), startedAt: Date.parse(`${time} UTC`) },
      ]),
    );
    return (pid) => rows.get(pid);
  },
  argumentsOf: (pid) => splitJoined(ps("-ww", "-o", "args=", "-p", String(pid))),
};

const NOTIFY = ["on run argv", "display notification (item 2 of argv) with title (item 1 of argv)", "end run"];

export const macos: System = {
  ...posix,
  name: "macos",
  processes: processesIn(table),

  userFolders() {
    const support = join(homedir(), "Library", "Application Support");
    return { state: support, data: support, former: [] };
  },

  notifier: "osascript",
  notification: ({ title, body }) => ({
    args: [...NOTIFY.flatMap((line) => ["-e", line]), "--", title, body],
  }),

  holdAwake: () => holdAwakeWith(["caffeinate", "-i"]),
  browser: () => ["open"],
};
