// Runs git as a bystander: it takes no optional lock, runs none of the project's hooks, starts no upkeep and asks nobody
// for anything. A hook could stash a member's work or push, and a prompt in the background would wait for ever.
import { execFile, spawnSync } from "node:child_process";
import { devNull } from "node:os";

/** `code` is null if git did not run to its end. */
export type GitResult = { ok: boolean; code: number | null; out: string; error: string };

/** A folder to run in. Only a command that the owner is waiting for may prompt. */
export type GitCall =
  string | { folder: string; input?: string; env?: NodeJS.ProcessEnv; mayPrompt?: boolean; limitMs?: number };

const LIMIT_MS = 60_000;

const SETTINGS = [
  `core.hooksPath=${devNull}`,
  "core.fsmonitor=false",
  "core.quotePath=false",
  "gc.auto=0",
  "maintenance.auto=false",
  "log.showSignature=false",
].flatMap((setting) => ["-c", setting]);

/** The service has no terminal, so these are all the ways left in which git, ssh or a credential manager could ask. */
export const NO_PROMPTS = {
  GIT_TERMINAL_PROMPT: "0",
  GIT_ASKPASS: "",
  SSH_ASKPASS: "",
  SSH_ASKPASS_REQUIRE: "never",
  GCM_INTERACTIVE: "never",
};

/** Without the variables that would point git at another repository than that of its folder. */
export const withoutRepository = (env: NodeJS.ProcessEnv): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !/^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR)$/.test(name)));

function optionsFor(call: GitCall) {
  const { folder, input, env: given, mayPrompt, limitMs } = typeof call === "string" ? { folder: call } : call;
  const env = {
    ...withoutRepository(process.env),
    ...(!mayPrompt && NO_PROMPTS),
    GIT_OPTIONAL_LOCKS: "0",
    GIT_LITERAL_PATHSPECS: "1",
    ...given,
  };
  return { cwd: folder, env, input, timeout: limitMs ?? LIMIT_MS, maxBuffer: 2 ** 28, windowsHide: true };
}

/** For a command whose failure is an answer. */
export function tryGit(call: GitCall, ...args: string[]): Promise<GitResult> {
  const { input, ...options } = optionsFor(call);
  return new Promise((resolve) => {
    const child = execFile("git", [...SETTINGS, ...args], options, (failure, out, error) => {
      const code = typeof failure?.code === "number" ? failure.code : failure ? null : 0;
      const silence = failure?.killed ? `no answer within ${options.timeout / 1000} s` : String(failure?.code ?? "");
      resolve({ ok: !failure, code, out: out.trimEnd(), error: error.trim() || silence });
    });
    child.stdin?.on("error", () => {}).end(input);
  });
}

export const gitFailure = (command: string, { error }: Pick<GitResult, "error">): Error =>
  new Error(`git ${command}: ${error.split("\n").slice(0, 3).join(" ")}`);

/** What git printed. It throws if git fails, so that a failure is never read as "nothing found". */
export async function git(call: GitCall, command: string, ...args: string[]): Promise<string> {
  const result = await tryGit(call, command, ...args);
  if (!result.ok) throw gitFailure(command, result);
  return result.out;
}

/** What git printed, or null if it says no. That is exit code 1: any other failure throws. */
export async function askGit(call: GitCall, command: string, ...args: string[]): Promise<string | null> {
  const result = await tryGit(call, command, ...args);
  if (!result.ok && result.code !== 1) throw gitFailure(command, result);
  return result.ok ? result.out : null;
}

/** What git printed, byte for byte. It is stopped after `most` of them, and that is then all that there is. */
export function gitBytes(call: GitCall, most: number, command: string, ...args: string[]): Promise<Buffer> {
  const { input, ...options } = optionsFor(call);
  return new Promise((resolve, reject) => {
    const limited = { ...options, encoding: "buffer", maxBuffer: most } as const;
    const child = execFile("git", [...SETTINGS, command, ...args], limited, (failure, out, error) => {
      if (!failure || failure.code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER") resolve(out);
      else reject(gitFailure(command, { error: error.toString().trim() || failure.message }));
    });
    child.stdin?.on("error", () => {}).end(input);
  });
}

/** For the rare question that cannot wait for a turn of the event loop. Null if git fails. */
export function gitAtOnce(folder: string, ...args: string[]): string | null {
  const { status, stdout } = spawnSync("git", [...SETTINGS, ...args], { ...optionsFor(folder), encoding: "utf8" });
  return status === 0 ? stdout.trimEnd() : null;
}

export const linesOf = (out: string): string[] => out.split("\n").filter(Boolean);

/** For output under `-z`. */
export const entriesOf = (out: string): string[] => out.split("\0").filter(Boolean);
