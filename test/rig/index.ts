import { execFile } from "node:child_process";
import { randomInt, randomUUID } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { reachService } from "../../src/api/client.ts";
import { lastHomeOf } from "../../src/project/states.ts";
import { checkout } from "../support/checkout.ts";
import { commandsOver, helpersFor, UNEXPECTED_IN_LOG } from "../support/helpers.ts";
import { findProgram, leaveOutFor } from "../support/programs.ts";
import { until } from "../support/until.ts";
import { startModel } from "./model.ts";
import { end, endAllIn, runningAs, runningIn } from "./processes.ts";
import { handOver, makeSandbox, statesIn } from "./sandbox.ts";
import { isRunning, type Launch, openWindow, startBackground, startDesktop, startTui } from "./sessions.ts";
import { allowsShortCut, setUpByShortCut } from "./short-cut.ts";

export { call, fail, say, signedIn, team, usageLimit } from "../../src/stage/steps.ts";
export { count } from "../support/helpers.ts";
export { heldStep } from "../support/model.ts";
export { until };

/** For a commit made before the prompt that it is reported in, which would otherwise be older than its assignment. */
export const DATED_AHEAD = { env: { GIT_COMMITTER_DATE: `${Math.floor(Date.now() / 1000) + 3600} +0000` } };

type Options = { git?: boolean; folder?: string; unprivileged?: boolean; installed?: boolean };

/**
 * A throwaway project with the real `claude`, git and our built package, and a scripted model on loopback.
 * Everything that it starts is ended, by pid, when the test finishes.
 */
export async function startRig({ git: hasGit = true, folder, unprivileged = false, installed = true }: Options = {}) {
  if (process.platform !== "linux") leaveOutFor("Linux");
  const model = await startModel();
  const sandbox = makeSandbox(model.url, folder);
  const { root, project, env } = sandbox;
  const uid = unprivileged && process.getuid() === 0 ? randomInt(40_000, 60_000) : undefined;
  const user = uid ? { uid, gid: uid } : {};
  if (installed) {
    if (uid) cpSync(join(checkout, "dist"), join(root, "dist"), { recursive: true });
    symlinkSync(join(uid ? root : checkout, "dist/lib/chief.mjs"), join(root, "bin/chief"));
  }
  handOver(root, user);

  const run = (program: string, args: string[], { cwd = project, input = "", check = false, env: extra = {} } = {}) =>
    new Promise<{ code: number; stdout: string; stderr: string }>((resolve, reject) => {
      const options = { ...user, cwd, env: { ...env, ...extra }, maxBuffer: 2 ** 26 };
      const child = execFile(program, args, options, (error, stdout, stderr) => {
        if (error && check)
          reject(new Error(`${program} ${args.join(" ").slice(0, 200)} failed: ${stderr || error.message}`));
        else resolve({ code: child.exitCode, stdout, stderr });
      });
      child.stdin.on("error", () => {}).end(input);
    });
  const box = { ...sandbox, user, run, pids: new Set<number>(), hasSupervisor: false };

  const chief = (...args: string[]) => run("chief", args);
  const json = async (...args: string[]) =>
    JSON.parse((await run("chief", [...args, "--json"], { check: true })).stdout);
  const git = async (...args: string[]) => (await run("git", args, { check: true })).stdout.trimEnd();
  const states = statesIn(env);
  const stateDirs = () => (existsSync(states) ? readdirSync(states).map((name) => join(states, name)) : []);
  const serviceLog = () =>
    stateDirs()
      .map((dir) => (existsSync(join(dir, "service.log")) ? readFileSync(join(dir, "service.log"), "utf8") : ""))
      .join("");

  /** Null unless the rig's one team is in its usual place, and its service is up. */
  async function reach() {
    const [stateDir, second] = stateDirs();
    const isInPlace = stateDir && !second && existsSync(project) && lastHomeOf(stateDir)?.root === project;
    return isInPlace ? reachService({ root: project, stateDir }, { config: sandbox.config }) : null;
  }

  /** Does as `chief` would with `args`. While a service is up, `ask` does it over the socket, which costs no process. */
  async function quickly(ask, ...args: string[]) {
    const peer = (await reach())?.peer;
    if (!peer) return json(...args);
    return ask(commandsOver(() => peer))
      .catch(() => json(...args))
      .finally(() => peer.close());
  }
  const status = () => quickly((it) => it.status(), "status");
  const alerts = () =>
    existsSync(join(env.HOME, "alerts")) ? readFileSync(join(env.HOME, "alerts"), "utf8").split("\0").slice(0, -1) : [];
  const helpers = helpersFor({ project, model, git, status, alerts });
  const { member, write } = helpers;

  onTestFinished(async ({ task }) => {
    if (task.result?.state === "fail")
      console.error(serviceLog(), (await chief("log")).stdout, (await chief("status")).stdout);
    const log = serviceLog();
    if (box.hasSupervisor) await run("claude", ["daemon", "stop", "--any"]);
    // In a container, root may not see where another user's process runs, so the service is asked who it is.
    const service = uid && (await reach().catch(() => null));
    if (service) box.pids.add(service.welcome.pid);
    for (const pid of box.pids) if (isRunning(pid)) end(pid);
    await endAllIn(root);
    model.close();
    rmSync(root, { recursive: true, force: true, maxRetries: 10 });
    if (uid) rmSync(`/tmp/cc-daemon-${uid}`, { recursive: true, force: true });
    expect(model.escapes, "hosts that a session tried to reach").toEqual([]);
    expect(log).not.toMatch(UNEXPECTED_IN_LOG);
  });

  if (hasGit) {
    await git("init", "-q");
    write("README.md", "# Shop\n");
    await git("add", ".");
    await git("commit", "-qm", "Start");
  }

  const rig = {
    ...box,
    ...helpers,
    model,
    chief,
    json,
    git,
    status,
    stateDirs,
    tell: (to: string, words: string) => quickly((it) => it.tell(to, words), "tell", to, words),
    answer: (words: string) => quickly((it) => it.answer(words), "answer", words),
    signIn: async () => (await quickly((it) => it.json("signIn", { pair: false }), "desk")).url,
    tui: (name: string | null, launch?: Launch) => startTui(box, name, launch),
    desktop: (name: string | null, launch?: Launch) => startDesktop(box, name, launch),
    background: (name: string, launch?: Launch) => startBackground(box, name, launch),
    /** For a test in which the service starts background sessions, so that they are stopped afterwards. */
    expectSupervisor() {
      box.hasSupervisor = true;
    },
    /** Puts a line of shell before the real `claude`. */
    wrapClaude(script: string) {
      const [path, real] = [join(root, "bin/claude"), join(root, "real-claude")];
      if (!existsSync(real)) renameSync(path, real);
      writeFileSync(path, `#!/bin/sh\n${script}\nexec ${real} "$@"\n`, { mode: 0o755 });
    },
    /** Leaves a PATH with only Node and these programs, and so no `claude`, wherever the machine may keep one. */
    pathWithoutClaude(...programs: string[]) {
      const bin = join(root, "bin");
      rmSync(join(bin, "claude"));
      for (const name of programs) symlinkSync(findProgram(name), join(bin, name));
      return bin;
    },
    window: (command: string[]) => openWindow(box, command),
    async set(settings: Record<string, string>) {
      for (const [name, value] of Object.entries(settings))
        await quickly((it) => it.set({ [name]: value }), "charter", "set", name, value);
    },
    /** Commits files as a member would, and returns the commit's id. */
    async commit(files: Record<string, string>, options = {}) {
      for (const [path, text] of Object.entries(files)) write(path, text);
      await git("add", "--", ...Object.keys(files));
      await run("git", ["commit", "-qm", "Work"], { check: true, ...options });
      return git("rev-parse", "HEAD");
    },

    /** Sets up a team through `chief init` itself. */
    init: (members: string[], ...options: string[]) =>
      json("init", "--yes", ...members.flatMap((name) => ["--member", name]), ...options),

    /** Sets up a team, by a short cut where it can, and starts each of `running` as a linked desktop-style session. */
    async team(members: string[], running: string[] = [], ...options: string[]) {
      if (installed && members.length > 0 && allowsShortCut(box)) await setUpByShortCut(box, members, options);
      else await rig.init(members, ...options);
      await rig.set({ digestAfter: "0.2 s" });
      const sessions = await Promise.all(running.map((name) => rig.desktop(name)));
      for (const name of running) await member(name, (it) => it.linked);
      return sessions;
    },

    /** Posts to a session's inbox from outside, as any other session could. */
    post(session, content: string) {
      const line = JSON.stringify({ type: "user", msg_id: randomUUID(), message: { role: "user", content } });
      connect(session.record().messagingSocketPath).end(`${line}\n`).resume();
    },

    /** Waits until a service runs. It starts none. */
    servicePid: () =>
      until("the service runs", async () => {
        const connection = await reach();
        connection?.peer.close();
        return connection?.welcome.pid ?? (await json("service", "status")).pid;
      }),

    /** Ends the service, the sessions and their supervisor at one stroke, so that none sees another go. */
    async reboot() {
      const pids = uid ? runningAs(uid) : runningIn(root);
      for (const pid of pids) end(pid, "SIGSTOP");
      for (const pid of pids) end(pid);
      await until("they have all died", () => !pids.some(isRunning));
    },

    async killService() {
      const pid = await rig.servicePid();
      process.kill(pid, "SIGKILL");
      await until("the service has died", () => !isRunning(pid));
    },
  };
  return rig;
}
