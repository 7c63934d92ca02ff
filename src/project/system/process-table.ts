// Follows processes on a system that has no /proc.
import { errorCode } from "../files.ts";
import type { Processes } from "./system.ts";

/** `startedAt` is NaN where the system does not say. */
export type Row = { parent: number; startedAt: number };

/** A question that fails finds nothing. */
export type ProcessTable = {
  /** One look at the table, for any number of pids. */
  look(): (pid: number) => Row | undefined;
  argumentsOf(pid: number): string[];
};

export function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

/** The ancestors of this process, nearest first. */
export function lineage(parentOf: (pid: number) => number): number[] {
  const pids: number[] = [];
  for (let pid = process.ppid; pid > 1 && !pids.includes(pid); pid = parentOf(pid)) pids.push(pid);
  return pids;
}

/** `ps` gives times to the second. */
const SLACK_MS = 2000;

/** A process that took over a pid began after the one that had it. */
const isYounger = (row: Row | undefined, time: number): boolean => row !== undefined && row.startedAt > time + SLACK_MS;

export function processesIn(table: ProcessTable): Processes {
  const verdicts = new Map<string, boolean>();
  return {
    isAlive({ pid, startedAt }) {
      const key = `${pid}@${startedAt}`;
      const verdict = exists(pid) && (verdicts.get(key) ?? !isYounger(table.look()(pid), startedAt));
      verdicts.set(key, verdict);
      return verdict;
    },
    ancestors() {
      const rowOf = table.look();
      return lineage((pid) => {
        const child = rowOf(pid);
        const parent = child && rowOf(child.parent);
        // Windows goes on naming a parent that has gone, and whose pid another process may have now.
        return parent && !isYounger(parent, child.startedAt) ? child.parent : 0;
      });
    },
    argumentsOf: table.argumentsOf,
    ownIdentity: () => ({ pid: process.pid, startedAt: performance.timeOrigin }),
    isSuspended: () => false,
  };
}
