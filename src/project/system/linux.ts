import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { holdAwakeWith, posix } from "./posix.ts";
import { lineage } from "./process-table.ts";
import type { Processes, System } from "./system.ts";

function fromProc(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return "";
  }
}

/** From /proc/<pid>/stat. The name before these fields may hold spaces and brackets. */
function statOf(pid: number) {
  const stat = fromProc(pid, "stat");
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return { state: fields[0] ?? "", parent: Number(fields[1]), start: fields[19] };
}

const processes: Processes = {
  isAlive({ pid, procStart }) {
    const { state, start } = statOf(pid);
    return start !== undefined && state !== "Z" && (procStart === undefined || start === procStart);
  },
  ancestors: () => lineage((pid) => statOf(pid).parent),
  argumentsOf: (pid) => fromProc(pid, "cmdline").split("\0").slice(1),
  ownIdentity: () => ({ pid: process.pid, startedAt: performance.timeOrigin, procStart: statOf(process.pid).start }),
  isSuspended: (pid) => ["T", "t"].includes(statOf(pid).state),
};

export const linux: System = {
  ...posix,
  name: "linux",
  processes,

  userFolders: () => ({ state: join(homedir(), ".local/state"), data: join(homedir(), ".local/share"), former: [] }),

  notifier: "notify-send",
  notification({ title, body, isUrgent }) {
    // notify-send undoes backslash escapes in the body, and notification servers read it as markup.
    const text = body.replaceAll("\\", "\\\\").replaceAll("&", "&amp;").replaceAll("<", "&lt;");
    const urgency = isUrgent ? "critical" : "normal";
    return { args: ["--app-name=chief-of-staff", `--urgency=${urgency}`, "--", title, text] };
  },

  holdAwake: () =>
    holdAwakeWith(["systemd-inhibit", "--what=idle", "--who=chief-of-staff", "--why=The team has open work"]),

  // With no display, xdg-open would start a text browser that nobody sees, and spend a single-use link on it.
  browser: () => (process.env.DISPLAY || process.env.WAYLAND_DISPLAY ? ["xdg-open"] : null),
};
