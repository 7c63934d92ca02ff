// Runs one of the charter's commands, and ends all that it started.

import { messageOf } from "../../project/files.ts";
import { system } from "../../project/system/index.ts";

const KEPT_OUTPUT = 2 ** 20;
const LONGEST_TICK_MS = 250;

export type Run = { folder: string; env: NodeJS.ProcessEnv; limitMs: number; leaving: AbortSignal };

export type Result = { fault: "failed" | "timed_out" | null; code: number | null; output: string };

/** The time is counted in ticks, and a computer that sleeps misses those. Returns how to call it off. */
function afterTimeAwake(limitMs: number, then: () => void): () => void {
  const tickMs = Math.min(limitMs, LONGEST_TICK_MS);
  let awakeMs = 0;
  const timer = setInterval(() => {
    awakeMs += tickMs;
    if (awakeMs >= limitMs) then();
  }, tickMs);
  return () => clearInterval(timer);
}

/** `npm test | tail` does not pass on the word of `tail`. It rejects if the service leaves. */
export function runCommand(command: string, { folder, env, limitMs, leaving }: Run): Promise<Result> {
  leaving.throwIfAborted();
  const { child, endAll } = system.startInShell(command, { cwd: folder, env });
  let [output, hasTimedOut] = ["", false];
  const stopCounting = afterTimeAwake(limitMs, () => {
    hasTimedOut = true;
    endAll();
  });
  leaving.addEventListener("abort", endAll);
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding("utf8").on("data", (chunk: string) => {
      output = output.length > 2 * KEPT_OUTPUT ? output.slice(-KEPT_OUTPUT) + chunk : output + chunk;
    });
  }
  child.on("error", (error) => {
    output += messageOf(error);
  });
  // A server that the check left behind would hold its output open.
  child.on("exit", () => {
    endAll();
    setTimeout(() => child.stdio.map((stream) => stream?.destroy()), 1000).unref();
  });
  return new Promise((resolve, reject) => {
    child.on("close", (code, signal) => {
      stopCounting();
      leaving.removeEventListener("abort", endAll);
      if (leaving.aborted) return reject(leaving.reason);
      const fault = code === 0 ? null : hasTimedOut ? "timed_out" : "failed";
      const end = fault === "timed_out" ? "time limit" : `exit ${code ?? signal}`;
      resolve({ fault, code, output: `$ ${command}\n${output.slice(-KEPT_OUTPUT)}\n[${end}]\n` });
    });
  });
}
