import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { dirname, join } from "node:path";
import { text as readAll } from "node:stream/consumers";
import { lookOn } from "../api/onlooker.ts";
import { choosesModelHost, managedSettingsFile, settingsIn } from "../claude/settings.ts";
import { findProgram, type Program } from "../project/programs.ts";
import type { statusJson } from "../writing/owner/status-json.ts";
import { type Chat, startChat } from "./chat.ts";
import { type Script, startEndpoint } from "./endpoint.ts";
import { furnish, type Sandbox } from "./sandbox.ts";
import { hireStagehand, PROJECT_FOLDER, projectIn, reachServiceIn, userFolders } from "./stagehand.ts";
import { until } from "./until.ts";

export type Status = ReturnType<typeof statusJson>;

/** `build` is the folder of the build to run. */
export type Cast = { claude: Program; build: string; script: Script };

export type Seat = { session: string; cwd?: string; env?: NodeJS.ProcessEnv };

/** A throwaway project in which the real `claude` and our own build run against a script. */
export type Stage = Sandbox & {
  /** The `chief` command. It needs `env`. */
  command: Program;
  /** These two reject with what the program said. */
  run(program: Program): Promise<string>;
  chief<Json>(...args: string[]): Promise<Json>;
  /** For waiting on something. It starts no process, and rejects while no service runs. */
  status(): Promise<Status>;
  /** Starts a member's session, and waits for its link. */
  seat(member: string, seat: Seat): Promise<Chat>;
  close(): Promise<void>;
};

/** Settings that no sandbox escapes would send a session to a real model. */
export const canBeScripted = (): boolean => !choosesModelHost(settingsIn(managedSettingsFile()));

const START_LIMIT_MS = 60_000;

export async function openStage({ claude, build, script }: Cast): Promise<Stage> {
  const stagehand = await hireStagehand();
  const endpoint = await startEndpoint(script);
  const path = [claude, [process.execPath], findProgram("git")].flatMap((it) => (it?.[0] ? dirname(it[0]) : []));
  const sandbox = furnish(stagehand.root, { modelUrl: endpoint.url, folder: PROJECT_FOLDER, path });
  const env = { ...sandbox.env, ...userFolders(sandbox.root) };
  // In groups of their own, so that Ctrl-C reaches only us, and each is ended with its children.
  const options = { cwd: sandbox.project, env, detached: process.platform !== "win32", windowsHide: true };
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

  async function seat(member: string, { session, cwd = sandbox.project, env: extra }: Seat): Promise<Chat> {
    refuseIfClosed();
    const args = ["--name", member, "--session-id", session, "--permission-mode", "default"];
    const tools = ["--allowedTools", "Bash,Write,SendMessage"];
    const chat = startChat(claude, [...args, ...tools], { ...options, cwd, env: { ...env, ...extra } });
    track(chat.child);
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
    seat,
    async close() {
      isClosed = true;
      await stagehand.dismiss();
      endpoint.close();
    },
  };
}
