import { readFileSync } from "node:fs";
import { errorCode } from "./files.ts";
import { type ProcessTable, viaPowerShell, viaPs } from "./process-table.ts";

function fromProc(pid: number, file: string): string | null {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return null;
  }
}

/** The fields of /proc/<pid>/stat from the state on. The name before them may hold spaces and brackets. */
function statFields(pid: number): string[] {
  const stat = fromProc(pid, "stat") ?? "";
  return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
}

/** A pid alone proves nothing: it may have been given to another process since. */
export type Identity = { pid: number; startedAt: number; procStart?: string | undefined };

export type Processes = {
  isAlive(identity: Identity): boolean;
  /** Of this process, nearest first. */
  ancestors(): number[];
  /** Without the program's own name. */
  argumentsOf(pid: number): string[];
};

function lineage(parentOf: (pid: number) => number): number[] {
  const pids: number[] = [];
  for (let pid = process.ppid; pid > 1 && !pids.includes(pid); pid = parentOf(pid)) pids.push(pid);
  return pids;
}

const onLinux: Processes = {
  isAlive({ pid, procStart }) {
    const fields = statFields(pid);
    return fields.length > 19 && fields[0] !== "Z" && (procStart === undefined || fields[19] === procStart);
  },
  ancestors: () => lineage((pid) => Number(statFields(pid)[1])),
  argumentsOf: (pid) => (fromProc(pid, "cmdline") ?? "").split("\0").slice(1),
};

export const ownIdentity = (): Identity => ({
  pid: process.pid,
  startedAt: performance.timeOrigin,
  procStart: statFields(process.pid)[19],
});

/** Stopped by a signal or a debugger, as far as the system shows. Only Linux does. */
export const isSuspended = (pid: number): boolean => ["T", "t"].includes(statFields(pid)[0] ?? "");

export function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

/** `ps` gives times to the second. */
const SLACK_MS = 2000;

export function processesIn(table: ProcessTable): Processes {
  const verdicts = new Map<string, boolean>();
  return {
    isAlive({ pid, startedAt }) {
      const key = `${pid}@${startedAt}`;
      // A process that took over the pid began after the session did.
      const isTakenOver = () => table.rows().some((row) => row.pid === pid && row.startedAt > startedAt + SLACK_MS);
      const verdict = exists(pid) && (verdicts.get(key) ?? !isTakenOver());
      verdicts.set(key, verdict);
      return verdict;
    },
    ancestors() {
      const rows = new Map(table.rows().map((row) => [row.pid, row]));
      return lineage((pid) => {
        const child = rows.get(pid);
        const parent = child && rows.get(child.parent);
        // Windows goes on naming a parent that has gone, and whose pid a younger process may have now.
        return parent && !(parent.startedAt > child.startedAt + SLACK_MS) ? parent.pid : 0;
      });
    },
    argumentsOf: table.argumentsOf,
  };
}

export const { isAlive, ancestors, argumentsOf } =
  process.platform === "linux" ? onLinux : processesIn(process.platform === "win32" ? viaPowerShell : viaPs);
