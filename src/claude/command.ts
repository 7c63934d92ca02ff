import { execFile } from "node:child_process";
import { configFolder, usualConfigFolder } from "./environment.ts";
import { findClaude } from "./places.ts";

/** There is no `claude` on the PATH, nor in the desktop app. */
export class NoClaude extends Error {}

/** Runs one of Claude Code's own commands, for its output. It rejects with what the command said. */
export function runClaude(args: readonly string[], cwd: string, config = configFolder()): Promise<string> {
  // Naming the usual folder would make Claude Code look for its other files inside it.
  const named = config === usualConfigFolder() ? undefined : config;
  const env = config === configFolder() ? process.env : { ...process.env, CLAUDE_CONFIG_DIR: named };
  const claude = findClaude();
  if (!claude)
    return Promise.reject(
      new NoClaude("There is no `claude` command on the PATH, and none was found in the desktop app"),
    );
  const [program, ...first] = claude;
  return new Promise((resolve, reject) => {
    execFile(program, [...first, ...args], { cwd, env, timeout: 60_000, windowsHide: true }, (error, out, errors) => {
      if (error) reject(new Error((errors || out || error.message).trim()));
      else resolve(out);
    }).stdin?.end();
  });
}
