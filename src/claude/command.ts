import { execFile } from "node:child_process";
import { errorCode } from "../project/files.ts";
import { configFolder } from "./environment.ts";

/** There is no `claude` on the PATH. */
export class NoClaude extends Error {}

/** Runs one of Claude Code's own commands. It rejects with what the command said. */
export function runClaude(args: readonly string[], cwd: string, config = configFolder()): Promise<void> {
  // Naming the usual folder would make Claude Code look for its other files inside it.
  const env = config === configFolder() ? process.env : { ...process.env, CLAUDE_CONFIG_DIR: config };
  return new Promise((resolve, reject) => {
    execFile("claude", args, { cwd, env, timeout: 60_000 }, (error, out, errors) => {
      if (!error) resolve();
      else
        reject(
          errorCode(error) === "ENOENT"
            ? new NoClaude(error.message)
            : new Error((errors || out || error.message).trim()),
        );
    }).stdin?.end();
  });
}
