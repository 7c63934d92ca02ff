import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { startChat } from "../../src/stage/chat.ts";
import { findProgram } from "../support/programs.ts";
import { until } from "../support/until.ts";

/** `program` is the `claude` of a desktop chat, where it is not on the PATH. */
export type Launch = {
  program?: string;
  cwd?: string;
  args?: string[];
  env?: Record<string, string | undefined>;
  mode?: string;
};

/** Claude Code's own records of the sandbox's sessions. */
function records({ config }) {
  const folder = join(config, "sessions");
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => /^\d+\.json$/.test(name)) : [];
  return names.flatMap((name) => {
    try {
      return JSON.parse(readFileSync(join(folder, name), "utf8"));
    } catch {
      return [];
    }
  });
}

export const isRunning = (pid: number) => {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
};

/** What every kind of session has, once its record exists. */
async function adopt(box, name: string, isIt: (record) => boolean) {
  let last = await until(`${name} has started`, () => records(box).find(isIt));
  const { pid } = last;
  const record = () => {
    last = records(box).find((it) => it.pid === pid) ?? last;
    return last;
  };
  const gone = () => until(`${name} has gone`, () => !isRunning(pid));
  box.pids.add(pid);
  return {
    name,
    pid,
    record,
    gone,
    id: () => record().sessionId,
    idle: () => until(`${name} is idle`, () => record().status === "idle"),
    /** The link is the session's child, under its own process title. */
    linkPid: () =>
      readdirSync(`/proc/${pid}/task`)
        .flatMap((task) => readFileSync(`/proc/${pid}/task/${task}/children`, "utf8").split(" ").filter(Boolean))
        .map(Number)
        .find((child) => readFileSync(`/proc/${child}/comm`, "utf8").startsWith("chief-link")),
    async crash() {
      process.kill(pid, "SIGKILL");
      await gone();
    },
  };
}

const flags = (name: string | null, { args = [], mode = "default" }: Launch) => [
  ...(name ? ["--name", name] : []),
  ...["--permission-mode", mode],
  ...args,
];

/** A program in a terminal of its own, on the sandbox's tmux server. */
export async function openWindow(box, command: string[], { cwd = box.project, env = {} }: Launch = {}) {
  const program = findProgram("tmux");
  const tmux = async (...args) =>
    (await box.run(program, ["-u", "-S", join(box.root, "tmux"), ...args], { check: true })).stdout;
  const changes = Object.entries(env).toSorted(([, value]) => (value === undefined ? -1 : 1));
  const withEnv = [
    "env",
    ...changes.flatMap(([key, value]) => (value === undefined ? ["-u", key] : `${key}=${value}`)),
  ];
  const size = ["-x", "200", "-y", "150"];
  const [pane, pid] = (
    await tmux("new-session", "-dP", "-F", "#{pane_id} #{pane_pid}", ...size, "-c", cwd, ...withEnv, ...command)
  ).split(/\s/);
  box.pids.add(Number(pid));
  const screen = () => tmux("capture-pane", "-pJ", "-S", "-500", "-t", pane);
  const press = (...keys) => tmux("send-keys", "-t", pane, ...keys);
  return {
    pid: Number(pid),
    screen,
    press,
    shows(text: string) {
      const since = Date.now();
      return until(`the screen shows ${JSON.stringify(text)}`, async () => {
        // Each look is a process, so a long wait looks less often.
        await pause((Date.now() - since) / 10);
        return (await screen()).includes(text);
      });
    },
    async paste(text: string) {
      await tmux("set-buffer", "--", text);
      await tmux("paste-buffer", "-p", "-t", pane);
    },
  };
}

/** The real terminal interface. */
export async function startTui(box, name: string | null, launch: Launch = {}) {
  const window = await openWindow(box, ["claude", ...flags(name, launch)], launch);
  const session = await adopt(box, name ?? "the session", (record) => record.pid === window.pid && record.status);
  const draft = async () => (await window.screen()).split("❯").at(-1).split("──")[0].replace(/\s/g, "");
  await window.shows("❯");
  async function type(text: string) {
    await window.press("-l", text);
    await until("the text is in the prompt box", async () =>
      (await draft()).includes(text.replace(/\s/g, "").slice(-20)),
    );
    await window.press("Enter");
  }
  return {
    ...window,
    ...session,
    type,
    async close() {
      await session.idle();
      await type("/exit");
      await session.gone();
    },
  };
}

export async function startDesktop(box, name: string | null, launch: Launch = {}) {
  const { child, type, inject, output } = startChat([launch.program ?? "claude"], flags(name, launch), {
    ...box.user,
    cwd: launch.cwd ?? box.project,
    env: { ...box.env, ...launch.env },
  });
  box.pids.add(child.pid);
  const session = await adopt(box, name ?? "the session", (record) => record.pid === child.pid);
  return {
    ...session,
    type: async (content) => type(content),
    inject,
    /** Starts its link again, as `/mcp reconnect` does. */
    reconnect() {
      const request = { subtype: "mcp_reconnect", serverName: "plugin:chief:team" };
      child.stdin.write(`${JSON.stringify({ type: "control_request", request_id: randomUUID(), request })}\n`);
    },
    screen: async () => output(),
    shows: (text: string) => until(`the app is sent ${JSON.stringify(text)}`, () => output().includes(text)),
    async close() {
      child.stdin.end();
      await once(child, "exit");
    },
  };
}

/** Needs an unprivileged rig when the tests run as root: the supervisor's folder goes by user id alone. */
export async function startBackground(box, name: string, launch: Launch = {}) {
  const before = new Set(records(box).map((record) => record.pid));
  box.hasSupervisor = true;
  await box.run("claude", ["--bg", ...flags(name, launch)], { cwd: launch.cwd, check: true });
  const session = await adopt(box, name, (record) => record.name === name && record.status && !before.has(record.pid));
  return {
    ...session,
    async close() {
      await box.run("claude", ["stop", session.record().jobId], { check: true });
      await session.gone();
    },
  };
}
