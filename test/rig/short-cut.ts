// `chief init` takes four processes, and most tests only need what it leaves behind. So each worker runs it once, and
// its rigs get a copy of the files that it installed. Their team is then established over the service's socket.
import { execFile, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseArgs, promisify } from "node:util";
import { reachService } from "../../src/api/client.ts";
import { ID_FILE } from "../../src/project/locate.ts";
import { surveyProject } from "../../src/project/survey.ts";
import { parseMember } from "../../src/team/charter/names.ts";
import { propose } from "../../src/team/setup/survey.ts";
import { writeCharter } from "../../src/writing/charter/write.ts";
import { newcomer } from "../../src/writing/owner/setup/setup.ts";
import { checkout } from "../support/checkout.ts";
import { commandsOver } from "../support/helpers.ts";
import { until } from "../support/until.ts";
import { endAllIn } from "./processes.ts";
import { handOver, makeSandbox, statesIn } from "./sandbox.ts";

/** Where setup, and Claude Code's commands on its behalf, install things. */
const INSTALLED = ["config/plugins", "home/.config", "home/.local/share", "project/.claude"];

let recording = null;

async function recordInstallation(modelUrl: string) {
  const { root, project, env } = makeSandbox(modelUrl);
  const script = 'git init -q && node "$0" init --yes';
  try {
    await promisify(execFile)("sh", ["-c", script, join(checkout, "dist/lib/chief.mjs")], { cwd: project, env });
    const files = INSTALLED.flatMap((folder) =>
      readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, name)),
    )
      .filter((path) => statSync(join(root, path)).isFile())
      .map((path) => ({ path, bytes: readFileSync(join(root, path)), mode: statSync(join(root, path)).mode }));
    return { root, files };
  } finally {
    await endAllIn(root);
    rmSync(root, { recursive: true, force: true });
  }
}

async function install(box) {
  recording ??= recordInstallation(box.env.ANTHROPIC_BASE_URL);
  const { root, files } = await recording;
  for (const { path, bytes, mode } of files) {
    mkdirSync(dirname(join(box.root, path)), { recursive: true });
    const own = bytes.includes(root) ? bytes.toString().replaceAll(root, box.root) : bytes;
    writeFileSync(join(box.root, path), own, { mode });
  }
}

async function startService({ root, project, config, env, user }) {
  const id = randomBytes(8).toString("hex");
  const stateDir = join(statesIn(env), id);
  writeFileSync(join(project, ".git", ID_FILE), `${id}\n`);
  mkdirSync(stateDir, { recursive: true, mode: 0o700 });
  handOver(root, user);
  const launcher = join(env.HOME, ".local/share/chief-of-staff/app/service.mjs");
  spawn("node", [launcher, project], { ...user, cwd: stateDir, env, detached: true, stdio: "ignore" }).unref();
  return (await until("the service has started", () => reachService({ root: project, stateDir }, { config }))).peer;
}

/** Only in the usual places, with no session to seat and nothing there yet that setup would have to merge with. */
export const allowsShortCut = ({ root, project, env, pids }) =>
  existsSync(join(root, "project/.git/HEAD")) &&
  project === join(root, "project") &&
  !env.XDG_STATE_HOME &&
  !env.XDG_DATA_HOME &&
  pids.size === 0 &&
  ![...INSTALLED, "home/.local/state", "config/settings.json"].some((path) => existsSync(join(root, path)));

/** Ends as `chief init --yes` does with these members and options. */
export async function setUpByShortCut(box, members: string[], args: string[]) {
  const options = { lang: { type: "string" }, restarts: { type: "string" }, chief: { type: "string" } };
  const { lang: language = "en", ...chosen } = parseArgs({ args, options }).values;
  const branch = (await box.run("git", ["branch", "--show-current"])).stdout.trim() || null;
  await install(box);
  const peer = await startService(box);
  const found = await surveyProject({ root: box.project, gitDir: null }, { sessions: [], namesElsewhere: [] });
  const wishes = { members: members.map(parseMember), language, ...chosen };
  const { charter, seats, commit, sendWorkerLine } = propose({ ...found, git: { branch } }, wishes, newcomer(language));
  const { command } = commandsOver(() => peer);
  await command("establish", { charter: writeCharter(charter, null), seats, commit, sendWorkerLine });
  await command("handOver", { waitForLinks: false });
  peer.close();
}
