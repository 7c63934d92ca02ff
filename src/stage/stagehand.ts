import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join, parse } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";
import { stopMarker } from "../api/address.ts";
import { reachService } from "../api/client.ts";
import type { Project } from "../project/locate.ts";
import { isAlive } from "../project/processes.ts";
import { system } from "../project/system/index.ts";
import { makeRoot } from "./sandbox.ts";
import { until } from "./until.ts";

// The stagehand is a process of its own that makes the throwaway folder, and clears it away when its stdin closes.
// That happens however the command ends, kill -9 included. It deletes no folder but the one that it made, and ends
// only the processes that it was told of and the service of that folder.

export const PROJECT_FOLDER = "scripted-demo";

/** These keep the service's socket path short on every system. */
export const userFolders = (root: string) => ({
  XDG_STATE_HOME: join(root, "state"),
  XDG_DATA_HOME: join(root, "data"),
});

/** Null until the team has been set up. */
export function projectIn(root: string): Project | null {
  const states = join(userFolders(root).XDG_STATE_HOME, "chief-of-staff", "projects");
  const [id] = existsSync(states) ? readdirSync(states) : [];
  return id ? { root: join(root, PROJECT_FOLDER), gitDir: null, stateDir: join(states, id) } : null;
}

export const reachServiceIn = (root: string, project: Project) =>
  reachService(project, { config: join(root, "config"), env: {} });

export type Stagehand = {
  root: string;
  /** A process that leads its own group has started, or has ended. */
  tell(news: "started" | "ended", pid: number): void;
  /** Resolves when nothing is left. */
  dismiss(): Promise<void>;
};

/** `build` is the folder of the build whose command plays the part. */
export async function hireStagehand(build: string): Promise<Stagehand> {
  const child = spawn(process.execPath, [join(build, "lib", "chief.mjs"), "stagehand"], {
    cwd: parse(build).root,
    detached: true,
    windowsHide: true,
  });
  const ended = once(child, "close");
  let errors = "";
  child.stderr.setEncoding("utf8").on("data", (chunk: string) => {
    errors += chunk;
  });
  child.stdin.on("error", () => {});
  const { value: root } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
  if (!root) throw new Error(await ended.then(() => errors.replace(/^chief: /, "").trim()));
  return {
    root,
    tell: (news, pid) => void child.stdin.write(`${news} ${pid}\n`),
    async dismiss() {
      child.stdin.end();
      await ended;
    },
  };
}

const POLITE_MS = 3000;

/** Asked first, so that it can end what it has started in other groups. */
async function endGroup(pid: number): Promise<void> {
  const identity = { pid, startedAt: Date.now() };
  const gone = () => until("it has ended", () => !isAlive(identity), POLITE_MS).catch(() => false);
  system.endTree(pid, "SIGTERM");
  await gone();
  system.endTree(pid, "SIGKILL");
  await gone();
}

async function endService(root: string): Promise<void> {
  const project = projectIn(root);
  if (!project) return;
  const connection = await reachServiceIn(root, project);
  writeFileSync(stopMarker(project), "");
  connection?.peer.close();
  if (connection) await endGroup(connection.welcome.pid);
}

/** A service that was just starting could not be reached, and makes its folder again before it leaves. */
const SETTLE_MS = 400;

export async function workAsStagehand(): Promise<void> {
  // A logout or a shutdown signals every process, and this one still has its work to do.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => {});
  process.stdout.removeAllListeners("error").on("error", () => {});
  const root = makeRoot("chief-stage-");
  process.stdout.write(`${root}\n`);
  const pids = new Set<number>();
  try {
    for await (const line of createInterface(process.stdin)) {
      const [, news, pid] = /^(started|ended) (\d+)$/.exec(line) ?? [];
      if (news === "started" && Number(pid) > 1) pids.add(Number(pid));
      else pids.delete(Number(pid));
    }
  } finally {
    await Promise.all([...pids].map(endGroup));
    for (let round = 0; round < 20 && existsSync(root); round++) {
      await endService(root).catch(() => {});
      await rm(root, { recursive: true, force: true, maxRetries: 5 }).catch(() => {});
      await pause(SETTLE_MS);
    }
  }
}
