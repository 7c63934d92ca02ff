import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { dirname, join } from "node:path";
import { text as readAll } from "node:stream/consumers";
import { lookOn } from "../api/onlooker.ts";
import { managedSettingsFile } from "../claude/places.ts";
import { choosesModelHost, settingsIn } from "../claude/settings.ts";
import { findProgram, type Program } from "../project/programs.ts";
import { system } from "../project/system/index.ts";
import type { statusJson } from "../writing/owner/status-json.ts";
import { type Chat, startChat } from "./chat.ts";
import { type Script, startEndpoint } from "./endpoint.ts";
import { furnish, type Sandbox } from "./sandbox.ts";
import { hireStagehand, PROJECT_FOLDER, projectIn, reachServiceIn, userFolders } from "./stagehand.ts";
import { until } from "./until.ts";

export type Status = ReturnType<typeof statusJson>;

/** `build` is the folder of the build to run. `env` is added for all that runs on the stage. */
export type Cast = { claude: Program; build: string; script: Script; env?: Record<string, string> };

/** `tools` run without a dialog. `args` are further arguments for `claude`. */
export type Seat = {
  session: string;
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  tools?: readonly string[];
  args?: readonly string[];
};

/** A throwaway project in which the real `claude` and our own build run against a script. */
export type Stage = Sandbox & {
  /** The `chief` command. It needs `env`. */
  command: Program;
  /** These two reject with what the program said. */
  run(program: Program): Promise<string>;
  chief<Json>(...args: string[]): Promise<Json>;
  /** For waiting on something. It starts no process, and rejects while no service runs. */
  status(): Promise<Status>;
  /** Starts a session, which needs no team. */
  start(name: string, seat: Seat): Chat;
  /** Starts a member's session, and waits for its link. */
  seat(member: string, seat: Seat): Promise<Chat>;
  close(): Promise<void>;
};

/** Settings that no sandbox escapes would send a session to a real model. */
export const canBeScripted = (): boolean => !choosesModelHost(settingsIn(managedSettingsFile()));

const START_LIMIT_MS = 60_000;
const TOOLS = ["Bash", "PowerShell", "Write", "SendMessage"];

export async function openStage({ claude, build, script, env: added }: Cast): Promise<Stage> {
  const stagehand = await hireStagehand(build);
  const endpoint = await startEndpoint(script);
  const path = [claude, [process.execPath], findProgram("git"), findProgram("pwsh")].flatMap((it) =>
    it?.[0] ? dirname(it[0]) : [],
  );
  const sandbox = furnish(stagehand.root, { modelUrl: endpoint.url, folder: PROJECT_FOLDER, path });
  const env = { ...sandbox.env, ...userFolders(sandbox.root), ...added };
  // In groups of their own, so that Ctrl-C reaches only us, and each is ended with its children.
  const options = { cwd: sandbox.project, env, detached: system.isPosix, windowsHide: true };
  const command: Program = [process.execPath, join(build, "lib", "chief.mjs")];
  let isClosed = false;

  function refuseIfClosed(): void {
    if (isClosed) throw new Error("The stage is closed");
  }

  function track(child: ChildProcess): void {
    const { pid } = child;
    if (pid === undefined) return;
    stagehand.tell("started", pid);
    child.on("exit", () => stagehand.tell("ended", pid));
  }

  async function run([program, ...args]: Program): Promise<string> {
    refuseIfClosed();
    const child = spawn(program, args, { ...options, stdio: ["ignore", "pipe", "pipe"], timeout: START_LIMIT_MS });
    track(child);
    const [out, errors, [code]] = await Promise.all([
      readAll(child.stdout),
      readAll(child.stderr),
      once(child, "exit"),
    ]);
    if (code !== 0) throw new Error((errors || out).replace(/^chief: /, "").trim() || `${program}: exit ${code}`);
    return out.trimEnd();
  }

  const chief = async <Json>(...args: string[]) => JSON.parse(await run([...command, "--json", ...args])) as Json;

  async function status(): Promise<Status> {
    const project = projectIn(sandbox.root);
    const peer = project && (await reachServiceIn(sandbox.root, project))?.peer;
    if (!peer) throw new Error("The service is not running");
    return lookOn(peer, "status", { json: true, marksAsSeen: false }).finally(() => peer.close()) as Promise<Status>;
  }

  function start(name: string, { session, cwd = sandbox.project, env: extra, tools = TOOLS, args = [] }: Seat): Chat {
    refuseIfClosed();
    const identity = ["--name", name, "--session-id", session];
    const permissions = ["--permission-mode", "default", "--allowedTools", tools.join(",")];
    const chat = startChat(claude, [...identity, ...args, ...permissions], {
      ...options,
      cwd,
      env: { ...env, ...extra },
    });
    track(chat.child);
    return chat;
  }

  async function seat(member: string, place: Seat): Promise<Chat> {
    const chat = start(member, place);
    const hasEnded = () => isClosed || chat.child.exitCode !== null || chat.child.signalCode !== null;
    const isLinked = async () => (await status()).sessions.some((it) => it.name === member && it.linked);
    await until(`${member} is linked`, () => hasEnded() || isLinked(), START_LIMIT_MS);
    if (hasEnded()) throw new Error(`claude: ${chat.errors().trim() || `exit ${chat.child.exitCode}`}`);
    return chat;
  }

  return {
    ...sandbox,
    env,
    command,
    run,
    chief,
    status,
    start,
    seat,
    async close() {
      isClosed = true;
      await stagehand.dismiss();
      endpoint.close();
    },
  };
}
