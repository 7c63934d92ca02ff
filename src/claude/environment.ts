import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

export const usualConfigFolder = (): string => join(homedir(), ".claude");

export const configFolder = (): string => resolve(process.env.CLAUDE_CONFIG_DIR || usualConfigFolder());

/** Set for whatever a session runs. `CLAUDECODE` would not do: an owner's IDE terminal has it too. */
export const isChildOfSession = (): boolean => Boolean(process.env.CLAUDE_CODE_CHILD_SESSION);

/** The folder of the session that started this process. If that has been moved, the process has moved with it. */
export function sessionFolder(): string {
  const given = process.env.CLAUDE_PROJECT_DIR || process.cwd();
  try {
    // Node remembers the first answer of `process.cwd`.
    return existsSync(given) ? given : realpathSync.native(".");
  } catch {
    return given;
  }
}

/** The environment in which `sessionFolder` gives `folder`. */
export const inFolder = (folder: string): NodeJS.ProcessEnv => ({ ...process.env, CLAUDE_PROJECT_DIR: folder });

/** The session that runs this command hook. */
export const sessionPid = (): number => Number(process.env.CLAUDE_PID) || process.ppid;

const ofOneSession =
  /^(CLAUDECODE|AI_AGENT|CLAUDE_(PID|PROJECT_DIR|PLUGIN_\w+|EFFORT|JOB_DIR|BG_\w+|ENV_FILE)|CLAUDE_CODE_(CHILD_SESSION|HOST_SESSION_ID|SESSION_\w+|MESSAGING_\w+|ENTRYPOINT|EXECPATH|SSE_PORT))$/;
const credential = /^(ANTHROPIC_(API_KEY|AUTH_TOKEN)|CLAUDE_CODE_OAUTH_TOKEN)$/;

/** Windows calls the PATH `Path`. `process.env` ignores the case there, but a copy of it does not. */
const without = (...patterns: RegExp[]): NodeJS.ProcessEnv =>
  Object.fromEntries(
    Object.entries(process.env)
      .filter(([name]) => !patterns.some((pattern) => pattern.test(name)))
      .map(([name, value]) => [name === "Path" ? "PATH" : name, value]),
  );

/** For the service, which outlives the session that starts it. The way of signing in stays, for the sessions that it restarts. */
export const withoutSession = (): NodeJS.ProcessEnv => without(ofOneSession);

/** For running code that sessions wrote. It gets no key, and can no more speak for the owner than they can. */
export const forSessionsCode = (): NodeJS.ProcessEnv => ({
  ...without(ofOneSession, credential),
  CLAUDE_CODE_CHILD_SESSION: "1",
});
