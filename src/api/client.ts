import { type ChildProcess, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { connect, type Socket } from "node:net";
import { setTimeout as pause } from "node:timers/promises";
import { launcher } from "../project/app.ts";
import { readText } from "../project/files.ts";
import { clientSays } from "../project/language.ts";
import type { Project } from "../project/locate.ts";
import { failurePath, logPath, socketPath, stopMarker } from "./address.ts";
import { type Hello, PROTOCOL, RETIRING, type Welcome } from "./protocol.ts";
import { Disconnected, type Handler, Peer, RpcError, unknownMethod } from "./rpc.ts";
import { watchService } from "./watchdog.ts";

export type Connection = { peer: Peer; welcome: Welcome };

export type Introduction = Pick<Hello, "config" | "link" | "standIn"> & {
  /** The environment for a service that this client has to start. */
  env: NodeJS.ProcessEnv;
  handle?: Handler;
};

/** The owner stopped the service, and it stays so until they start it. */
export class Stopped extends Error {}

const START_LIMIT_MS = 20_000;
/** For a service that the watchdog cannot end: one of an earlier release, or seen from inside a sandbox. */
const HELLO_LIMIT_MS = 30_000;

function open(path: string): Promise<Socket | null> {
  return new Promise((resolve) => {
    const socket = connect(path, () => resolve(socket)).once("error", () => resolve(null));
  });
}

/** Null if no service is running. It starts none. */
export async function reachService(
  project: Project,
  { env: _, handle, ...who }: Introduction,
): Promise<Connection | null> {
  const socket = await open(socketPath(project));
  if (!socket) return null;
  const peer = new Peer(socket, socket, handle ?? unknownMethod);
  watchService(project, peer);
  let hangs = false;
  const limit = setTimeout(() => {
    hangs = true;
    socket.destroy();
  }, HELLO_LIMIT_MS);
  try {
    const hello: Hello = { protocol: PROTOCOL, root: project.root, ...who };
    return { peer, welcome: (await peer.request("hello", hello)) as Welcome };
  } catch (error) {
    socket.destroy();
    if (hangs) throw new Error(clientSays().hangs(HELLO_LIMIT_MS / 1000, project.stateDir));
    if (error instanceof Disconnected || (error instanceof RpcError && error.code === RETIRING)) return null;
    throw error;
  } finally {
    clearTimeout(limit);
  }
}

type Start = { child: ChildProcess; said: string; isOver: boolean };

function startService(project: Project, env: NodeJS.ProcessEnv): Start {
  const child = spawn(process.execPath, [launcher("service"), project.root], {
    cwd: project.stateDir,
    env,
    detached: true,
    stdio: ["ignore", "ignore", "pipe"],
    windowsHide: true,
  });
  const start = { child, said: "", isOver: false };
  child.stderr.setEncoding("utf8").on("data", (chunk: string) => {
    start.said = (start.said + chunk).slice(0, 2000);
  });
  for (const event of ["close", "error"]) child.on(event, () => Object.assign(start, { isOver: true }));
  child.unref();
  return start;
}

/** Starts the installed service if none is running. Any number of clients may do so at once: all but one service leave. */
export async function connectToService(project: Project, introduction: Introduction): Promise<Connection> {
  const t = clientSays();
  let start: Start | undefined;
  try {
    for (let deadline = Number.POSITIVE_INFINITY; Date.now() < deadline; await pause(20)) {
      const connection = await reachService(project, introduction);
      if (connection) return connection;
      if (existsSync(stopMarker(project))) throw new Stopped();
      if (start && !start.isOver) continue;
      if (start?.child.exitCode)
        throw new Error(readText(failurePath(project)) || start.said.trim() || t.noStart(logPath(project)));
      // The time that it took to give up a hung service is not the new one's.
      if (!start) deadline = Date.now() + START_LIMIT_MS;
      start = startService(project, introduction.env);
    }
  } finally {
    start?.child.stderr?.destroy();
  }
  throw new Error(t.noAnswer(START_LIMIT_MS / 1000, logPath(project)));
}
