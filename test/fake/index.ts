// The middle layer of the tests: the real service, store and git in this process, with a fake `Agent` and a clock that
// stands still until the test turns it. Clients and links reach the service through its real socket.
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { promisify } from "node:util";
import { expect, onTestFinished, vi } from "vitest";
import { databasePath, logPath } from "../../src/api/address.ts";
import { reachService } from "../../src/api/client.ts";
import { claimProject } from "../../src/project/locate.ts";
import { surveyProject } from "../../src/project/survey.ts";
import { startService } from "../../src/service/start.ts";
import { makeRoot } from "../../src/stage/sandbox.ts";
import { parseMember } from "../../src/team/charter/names.ts";
import { propose } from "../../src/team/setup/survey.ts";
import { writeCharter } from "../../src/writing/charter/write.ts";
import { newcomer } from "../../src/writing/owner/setup/setup.ts";
import { checkout } from "../support/checkout.ts";
import { commandsOver, helpersFor, UNEXPECTED_IN_LOG } from "../support/helpers.ts";
import { scriptedModel } from "../support/model.ts";
import { unreadableRows } from "../support/stored.ts";
import { until } from "../support/until.ts";
import { fakeAgent } from "./agent.ts";
import { FakeSession } from "./session.ts";

export { call, say, team } from "../../src/stage/steps.ts";
export { DAY, HOUR, MINUTE, SECOND } from "../../src/team/core/time.ts";
export { count } from "../support/helpers.ts";
export { heldStep } from "../support/model.ts";
export { halt, longCall } from "./session.ts";
export { until };

/** The service takes a longer gap between two looks for the computer's sleep. */
const LONGEST_STRIDE = 25_000;

/** The service, git and the checks see a home of their own, and nothing of the caller's Claude Code or git. */
function moveInto(home: string) {
  mkdirSync(home);
  writeFileSync(join(home, ".gitconfig"), "[user]\nname = Owner\nemail = owner@example.test\n");
  for (const name of Object.keys(process.env))
    if (/^(CLAUDE|ANTHROPIC_|GIT_|XDG_|LC_)/.test(name)) vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries({ HOME: home, LANG: "C.UTF-8", GIT_CONFIG_NOSYSTEM: "1" }))
    vi.stubEnv(name, value);
}

/** The files of a repository with one commit. Writing them takes a tenth as long as running git. */
let firstCommit;

async function makeFirstCommit({ project, git, commit }) {
  await git("init", "-q", "--template=", "--initial-branch=main");
  await commit({ "README.md": "# Shop\n" });
  const paths = readdirSync(project, { recursive: true }).filter((path) => statSync(join(project, path)).isFile());
  const files = paths.map((path) => [path, readFileSync(join(project, path))]);
  rmSync(join(project, ".git"), { recursive: true });
  return files;
}

/**
 * `traits` differ from Claude Code's. With `expectsFaults`, what the service sets aside does not fail the test.
 * `hasRealClock` is for a test in which the service compares its times with those of files.
 */
export async function startInProcess({
  git: hasGit = true,
  folder = "project",
  traits = {},
  expectsFaults = false,
  hasRealClock = false,
} = {}) {
  const root = makeRoot("cos-");
  const project = join(root, folder);
  mkdirSync(project, { recursive: true });
  moveInto(join(root, "home"));

  let now = Date.now();
  let happenings = 0;
  let started = null;
  let client = null;
  let home = null;
  const [sessions, alerts, opened, failures] = [[], [], [], []];
  const model = scriptedModel();

  const world = {
    project,
    sessions,
    model,
    /** Whatever happens takes a millisecond, so that things have an order. */
    tick() {
      happenings++;
      now = hasRealClock ? Date.now() : now + 1;
      return now;
    },
    changed: () => started?.service.observer.lookWithin(0),
    fail: (error) => failures.push(error),
    /** A test's own commits are dated a little ahead, since it makes them before the prompt that asks for them. */
    environment: (secondsAhead = 2) => ({
      ...process.env,
      GIT_COMMITTER_DATE: `${Math.floor(now / 1000) + secondsAhead} +0000`,
    }),
    async connect(link, onTools) {
      if (!started) return null;
      const { peer, welcome } = await reachService(home, { config: "", link, handle: (_, tools) => onTools(tools) });
      onTools(welcome.tools);
      return peer;
    },
  };

  const git = async (...args: string[]) =>
    (await promisify(execFile)("git", args, { cwd: project, env: world.environment() })).stdout.trimEnd();
  const open = (name: string, options = {}) => new FakeSession(world, name, options).resume();
  const serviceLog = () => (home && existsSync(logPath(home)) ? readFileSync(logPath(home), "utf8") : "");

  async function start() {
    home = claimProject(project);
    world.tick();
    started = await startService(home, {
      openAgent: fakeAgent({ sessions, open, traits, launches: rig.launches }),
      now: hasRealClock ? Date.now : () => now,
      async notify({ title, body, isUrgent }) {
        if (rig.desktopFailure) throw new Error(rig.desktopFailure);
        alerts.push(`${isUrgent ? "(urgent) " : ""}${title}: ${body}`);
      },
      holdAwake() {
        rig.isKeptAwake = true;
        return { failure: Promise.resolve(null), release: () => Object.assign(rig, { isKeptAwake: false }) };
      },
      openInBrowser: async (url) => opened.push(url) > 0,
      build: { id: "test", folder: join(checkout, "dist") },
      onLeft() {
        started = null;
      },
    });
    client = (await reachService(home, { config: "" })).peer;
    await Promise.all(sessions.map((it) => it.relink()));
  }

  /** Resolves when the service and the sessions have done all that they will do at this time. */
  async function settle() {
    // Whatever a session does may come just after the service has looked.
    const stamp = () => `${started?.service.store.revision}/${happenings}`;
    for (let seen = ""; started && seen !== stamp(); ) {
      const { service, outbox } = started;
      seen = stamp();
      service.observer.look();
      await nextTurn();
      const isBusy = () => outbox.isBusy || service.observer.commands.isBusy || sessions.some((it) => it.isAtWork);
      if (!isBusy()) continue;
      await until("the service and the sessions are at rest", () => !isBusy());
      seen = "";
    }
  }

  const commands = commandsOver(() => {
    world.tick();
    return client;
  });

  const rig = {
    root,
    project,
    model,
    git,
    ...commands,
    ...helpersFor({ project, model, git, status: commands.status, alerts: () => [...alerts] }),
    /** Set it to have desktop notifications fail with that message. */
    desktopFailure: null,
    isKeptAwake: false,
    /** Set `failure` to have every launch fail with that message. */
    launches: { failure: null },
    /** The addresses that the service has opened in the owner's browser. */
    opened,
    serviceLog,
    signIn: async () => (await commands.json("signIn", { pair: false })).url,
    stateDir: () => home.stateDir,
    database: () => databasePath(home),
    now: () => now,
    /** For an input whose effects must not have run yet. */
    engine: () => started.service.engine,
    service: () => started.service,
    settle,
    /** Starts a session. `FakeSession` lists the options. */
    open,
    /** The latest session of that name, such as one that the service has started. */
    session: (name: string) => sessions.findLast((it) => it.name === name),

    /** Lets time pass, stopping wherever the service has something to do. */
    async pass(ms: number) {
      expect(hasRealClock, "a real clock cannot be turned").toBe(false);
      const end = now + ms;
      await settle();
      while (now < end) {
        const next = started?.service.engine.nextLook ?? end;
        now = Math.max(now + 1, Math.min(end, next, now + LONGEST_STRIDE));
        await settle();
      }
    },

    /** Moves the clock at one stroke, either way, as a laptop's sleep or a correction does. */
    jump(ms: number) {
      expect(hasRealClock, "a real clock cannot be turned").toBe(false);
      now += ms;
    },

    /** As with `kill -9`, nothing that is under way is finished. */
    stopService: () => started?.leave("the test stopped it"),
    startService: start,
    async restartService() {
      rig.stopService();
      await start();
    },

    /** Sets up a team as `chief init --yes` does, but with no commits unless `commitPage` is set, and starts each of `running`. */
    async team(members: string[], running: string[] = [], settings = {}) {
      if (!started) await start();
      const language = settings.language ?? "en";
      const survey = await surveyProject(home, started.service.agent.survey());
      const wishes = { members: members.map(parseMember), language };
      const { charter, seats, sendWorkerLine } = propose(survey, wishes, newcomer(language));
      const text = writeCharter(
        { ...charter, settings: { ...charter.settings, commitPage: false, ...settings } },
        null,
      );
      await rig.json("establish", { charter: text, seats, commit: settings.commitPage ?? false, sendWorkerLine });
      return Promise.all(running.map((name) => open(name)));
    },
  };

  onTestFinished(async ({ task }) => {
    const outbox = started?.outbox;
    const log = serviceLog();
    if (task.result?.state === "fail" && started)
      console.error(log, await rig.text("log", { limit: 100 }).catch(String));
    for (const session of sessions) await session.close();
    rig.stopService();
    // A git or a check that is still running would write to the folder while it is being removed.
    await until("the effects under way have ended", () => !outbox?.isBusy);
    const unreadable = home && !expectsFaults ? unreadableRows(databasePath(home)) : [];
    rmSync(root, { recursive: true, force: true, maxRetries: 10 });
    vi.unstubAllEnvs();
    expect([...failures, ...unreadable]).toEqual([]);
    expect(expectsFaults ? log.replaceAll("Set aside", "") : log).not.toMatch(UNEXPECTED_IN_LOG);
  });

  if (hasGit) {
    firstCommit ??= await makeFirstCommit(rig);
    for (const [path, bytes] of firstCommit) rig.write(path, bytes);
  }
  return rig;
}
