import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { connect, type Socket } from "node:net";
import { setTimeout as pause } from "node:timers/promises";
import { launcher } from "../project/app.ts";
import { readText } from "../project/files.ts";
import type { Project } from "../project/locate.ts";
import { failurePath, logPath, socketPath, stopMarker } from "./address.ts";
import { type Hello, PROTOCOL, RETIRING, type Welcome } from "./protocol.ts";
import { Disconnected, type Handler, Peer, RpcError, unknownMethod } from "./rpc.ts";

export type Connection = { peer: Peer; welcome: Welcome };

export type Introduction = Pick<Hello, "config" | "link" | "standIn"> & {
  /** The environment for a service that this client has to start. */
  env: NodeJS.ProcessEnv;
  handle?: Handler;
};

/** The owner stopped the service, and it stays so until they start it. */
export class Stopped extends Error {}

const START_LIMIT_MS = 20_000;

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
  try {
    const hello: Hello = { protocol: PROTOCOL, root: project.root, ...who };
    return { peer, welcome: (await peer.request("hello", hello)) as Welcome };
  } catch (error) {
    socket.destroy();
    if (error instanceof Disconnected || (error instanceof RpcError && error.code === RETIRING)) return null;
    throw error;
  }
}

/** Starts the installed service if none is running. Any number of clients may do so at once: all but one service leave. */
export async function connectToService(project: Project, introduction: Introduction): Promise<Connection> {
  let child: ReturnType<typeof spawn> | undefined;
  for (const deadline = Date.now() + START_LIMIT_MS; Date.now() < deadline; await pause(20)) {
    const connection = await reachService(project, introduction);
    if (connection) return connection;
    if (existsSync(stopMarker(project))) throw new Stopped();
    if (child?.exitCode)
      throw new Error(readText(failurePath(project)) ?? `The service did not start. See ${logPath(project)}`);
    if (child?.exitCode === null && child.signalCode === null) continue;
    const options = {
      cwd: project.stateDir,
      env: introduction.env,
      detached: true,
      stdio: "ignore",
      windowsHide: true,
    } as const;
    child = spawn(process.execPath, [launcher("service"), project.root], options).on("error", () => {});
    child.unref();
  }
  throw new Error(`The service did not answer within ${START_LIMIT_MS / 1000} seconds. See ${logPath(project)}`);
}
