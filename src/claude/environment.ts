import { homedir } from "node:os";
import { join, resolve } from "node:path";

export const configFolder = (): string => resolve(process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"));

/** Set for whatever a session runs. `CLAUDECODE` would not do: an owner's IDE terminal has it too. */
export const isChildOfSession = (): boolean => Boolean(process.env.CLAUDE_CODE_CHILD_SESSION);

/** The folder of the session that started this process. */
export const sessionFolder = (): string => process.env.CLAUDE_PROJECT_DIR || process.cwd();

/** The session that runs this command hook. */
export const sessionPid = (): number => Number(process.env.CLAUDE_PID) || process.ppid;

const ofOneSession =
  /^(CLAUDECODE|AI_AGENT|CLAUDE_(PID|PROJECT_DIR|PLUGIN_\w+|EFFORT|JOB_DIR|BG_\w+|ENV_FILE)|CLAUDE_CODE_(CHILD_SESSION|SESSION_\w+|MESSAGING_\w+|ENTRYPOINT|EXECPATH|SSE_PORT))$/;
const credential = /^(ANTHROPIC_(API_KEY|AUTH_TOKEN)|CLAUDE_CODE_OAUTH_TOKEN)$/;

/** The environment for a process that outlives the session that started it, and has no use for its key. */
export function withoutSession(): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !ofOneSession.test(name) && !credential.test(name)),
  );
}

/** For running code that sessions wrote. It can no more speak for the owner than they can. */
export const forSessionsCode = (): NodeJS.ProcessEnv => ({ ...withoutSession(), CLAUDE_CODE_CHILD_SESSION: "1" });
