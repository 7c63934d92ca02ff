import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { startRig, until } from "../rig/index.ts";
import { cloneWithModules } from "../rig/packages.ts";
import { isRunning } from "../rig/sessions.ts";
import { cardOn, press, shows, startBrowser } from "../support/browser.ts";
import { findProgram } from "../support/programs.ts";

/** The processes that have a folder in their environment or among their arguments. */
const processesOf = (root: string) =>
  readdirSync("/proc").filter((pid) => {
    try {
      return ["environ", "cmdline"].some((file) => readFileSync(`/proc/${pid}/${file}`, "latin1").includes(root));
    } catch {
      return false;
    }
  });

const leftOf = (root: string) => [...processesOf(root), ...(existsSync(root) ? [root] : [])];

test("with a clone's claude the demo tells its story in a terminal, answers steer it, and Ctrl-C leaves nothing", async () => {
  const rig = await startRig();
  const script = `trap : INT; PATH=${rig.pathWithoutClaude("git")} chief demo; echo "ended with $?"; cat`;
  const window = await rig.window(["sh", "-c", script]);
  const type = (line: string) => window.press(line, "Enter");
  await until("the demo has begun", async () => (await window.screen()).includes("The project: "), 90_000);
  const project = /The project: (\S+)/.exec(await window.screen())[1];
  const root = dirname(project);
  const pushed = () => rig.git("-C", join(root, "remote.git"), "show", "main:shipping.mjs");

  await window.shows("🔴 1. Which colour");
  await type("1 no");
  await window.shows("🔴 2. Not green, then.");
  await type("2 not blue either, make it purple");
  await window.shows("The Buy button is purple now.");
  expect(await rig.git("-C", project, "show", "button:button.css")).toContain("background: purple");

  for (const beat of [
    "never reaches you as done",
    "goes to review by itself",
    "hit a usage limit",
    "🔴 3. May builder run",
  ])
    await window.shows(beat);
  expect(await pushed()).toContain("=> 5;");
  await type("always if reviewed");
  await window.shows("That is the whole story.");
  await window.shows("All 2 jobs are done");
  await window.shows("3 finished, 2 of them pushed (");
  await window.shows("We woke reviewer after its stop.");
  expect(await pushed()).toContain("total >= 50");
  expect(await rig.git("-C", join(root, "remote.git"), "show", "main:README.md")).toContain("Shipping is free");
  const { done, problems } = JSON.parse((await rig.run(join(root, "chief"), ["status", "--json"])).stdout);
  expect(problems).toEqual([]);
  expect(done.map((it) => it.summary).join()).not.toContain("All tests pass");
  expect(done).toContainEqual(expect.objectContaining({ by: "builder", tested: true, reviewed: true, pushed: true }));
  expect(existsSync(join(root, "home/alerts"))).toBe(false);

  await window.press("C-c");
  await window.shows("ended with 0");
  expect(leftOf(root)).toEqual([]);
  expect([rig.model.turns, rig.stateDirs(), rig.alerts()]).toEqual([[], [], []]);
});

test("with no terminal, from inside a session, the desk and the command steer it, and kill -9 leaves nothing", async () => {
  const rig = await startRig();
  // Before the demo, which a test that is left out for want of a browser would leave half started.
  const browser = await startBrowser(rig);
  const env = { ...rig.env, LANG: "zh_TW.UTF-8", CLAUDECODE: "1", CLAUDE_CODE_CHILD_SESSION: "1" };
  const demo = spawn("chief", ["demo", "--json"], { env, cwd: rig.project });
  rig.pids.add(demo.pid);
  const { url, chief, worktree } = JSON.parse(String((await once(demo.stdout, "data"))[0]));
  const page = await browser.device({ url });
  await press(cardOn(page, 1), /藍色/);
  const isPainted = (colour: string) =>
    until(`the button is ${colour}`, () => readFileSync(join(worktree, "button.css"), "utf8").includes(colour));
  await isPainted("blue");
  await rig.run(chief, ["tell", "designer", "改成紅色"], { check: true, env });
  await isPainted("red");
  await page.getByRole("button", { name: "拒絕" }).click({ timeout: 90_000 });
  await shows(page, "工作留在本機");
  expect(await rig.git("-C", join(dirname(chief), "remote.git"), "show", "main:shipping.mjs")).toContain("=> 5;");
  await page.close();

  demo.kill("SIGKILL");
  await until("nothing is left", () => leftOf(dirname(chief)).length === 0);
});

test("a terminal that closes while the demo starts leaves nothing", async () => {
  const rig = await startRig();
  rig.wrapClaude('echo "$HOME" >"$0.home"');
  const window = await rig.window(["chief", "demo"]);
  const root = dirname(
    await until("it runs claude", () => readFileSync(join(rig.root, "bin/claude.home"), "utf8").trim()),
  );
  await until("its service is starting", () => existsSync(join(root, "state")));
  await rig.run(findProgram("tmux"), ["-S", join(rig.root, "tmux"), "kill-server"]);
  await until("nothing is left", () => !isRunning(window.pid) && leftOf(root).length === 0);
});

test("npm start with no arguments and no claude runs the demo with the clone's, and ends when npm is told to", async () => {
  const rig = await startRig({ installed: false });
  const env = { ...rig.env, PATH: rig.pathWithoutClaude("git", "sh", "ps") };
  const args = ["--prefix", cloneWithModules(rig), "--no-update-notifier", "start"];
  const npm = spawn(findProgram("npm"), args, { env });
  rig.pids.add(npm.pid);
  // The stage's processes have the folder of our git on their PATH. Its service starts once `claude` has the plugin.
  const folders = () => processesOf(env.PATH).map((pid) => readlinkSync(`/proc/${pid}/cwd`));
  const stage = () => /^(.*chief-stage-\w+)\/state\//m.exec(folders().join("\n"));
  const [, root] = await until("the demo's service runs", stage, 90_000);
  npm.kill("SIGTERM");
  await until("nothing is left", () => leftOf(root).length === 0);
});
