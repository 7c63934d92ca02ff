import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect, onTestFinished, test } from "vitest";
import { messageOf } from "../../src/project/files.ts";
import { Checks } from "../../src/service/proof/checks.ts";
import { call, count, DATED_AHEAD, say, startRig, until } from "../rig/index.ts";
import { isRunning } from "../rig/sessions.ts";
import { cardOn, goTo, press, shows, startBrowser, titleIs } from "../support/browser.ts";
import { startNtfy } from "../support/ntfy.ts";
import { findProgram } from "../support/programs.ts";

const failsWith = (text) => ({ code: 1, stdout: "", stderr: expect.stringContaining(text) });

const mountSmall = (folder, size) =>
  !process.env.NO_MOUNT && spawnSync("mount", ["-t", "tmpfs", "-o", `size=${size}`, "tmpfs", folder]).status === 0;

/**
 * Where we may mount, the state folder moves to a real disk of 8 MB. Elsewhere a limit on the size of files
 * stands in, for the service and for every command. `sql` is run while the service is stopped.
 */
async function smallDisk(rig, sql = "") {
  const [folder] = rig.stateDirs();
  await rig.json("service", "stop");
  const database = new DatabaseSync(join(folder, "team.db"), { timeout: 5000 });
  database.exec(sql);
  database.close();
  // The script that records alerts would inherit the limit.
  const notifier = join(rig.root, "bin/notify-send");
  writeFileSync(notifier, readFileSync(notifier, "utf8").replace("\n", "\nulimit -f unlimited\n"));
  cpSync(folder, `${rig.root}/state`, { recursive: true });
  const isReal = mountSmall(folder, "8m");
  if (isReal) cpSync(`${rig.root}/state`, folder, { recursive: true });
  if (isReal) {
    onTestFinished(async () => {
      // Once it is unmounted, the rig could not tell that the service runs in its folder.
      await rig.chief("service", "stop");
      spawnSync("umount", ["--lazy", folder]);
    });
  }
  const prlimit = isReal || findProgram("prlimit");
  await rig.json("service", "start");
  const limit = async (size) =>
    rig.run(prlimit, [`--pid=${await rig.servicePid()}`, `--fsize=${size}:`], { check: true });
  return {
    isReal,
    complaint: isReal ? "There is no room to write" : "See that it has room",
    chief: (...args) => (isReal ? rig.chief(...args) : rig.run(prlimit, ["--fsize=0:", "chief", ...args])),
    fill: () => (isReal ? rig.run("cp", ["/dev/zero", join(folder, "filler")]) : limit(0)),
    free: () => (isReal ? rmSync(join(folder, "filler")) : limit("unlimited")),
  };
}

test("a full disk refuses in plain words, keeps the gate shut, and loses nothing once there is room", async () => {
  const rig = await startRig();
  await rig.team(["builder", "reviewer"]);
  const disk = await smallDisk(rig);
  const reviewer = await rig.desktop("reviewer");
  await rig.member("reviewer", (it) => it.linked);
  await rig.tell("builder", "before the disk was full");

  await disk.fill();
  const refusal = await disk.chief("tell", "builder", "while it was full");
  expect(refusal).toMatchObject(failsWith(disk.complaint));
  expect(refusal.stderr).toContain("team.db");
  expect(await rig.play(reviewer, call("Bash", { command: "git push" }))).toContain("service cannot be reached");
  await disk.free();
  await rig.tell("builder", "after there was room");

  await reviewer.close();
  await rig.member("reviewer", (it) => it.state === "stopped");
  await disk.fill();
  rig.write("docs/chief-of-staff.md", rig.read("docs/chief-of-staff.md").replace("| reviewer", "| tester"));
  expect(await disk.chief("status")).toMatchObject(failsWith(disk.complaint));
  await disk.free();
  expect((await rig.status()).questions.at(-1).text).toContain("tester");

  await disk.fill();
  rig.write("docs/chief-of-staff.md", rig.read("docs/chief-of-staff.md").replace("| tester", "| writer"));
  await rig.json("service", "stop");
  if (disk.isReal) await disk.fill();
  expect(await disk.chief("service", "start")).toMatchObject(failsWith("team.db"));
  if (disk.isReal) await disk.free();

  await rig.json("service", "start");
  const { all } = await rig.model.heard(await rig.desktop("builder"), "after there was room");
  expect([count(all, "before the disk was full"), count(all, "while it was full")]).toEqual([1, 0]);

  await rig.json("service", "stop");
  if (disk.isReal) await disk.fill();
  expect(await rig.chief("uninstall")).toMatchObject({ code: 0, stderr: "" });
});

test("when the disk fills, the desk, the desktop and the phone say so, and a tap that was refused can be made again", async () => {
  const rig = await startRig();
  const [ntfy, { device }] = [await startNtfy(rig), await startBrowser(rig)];
  await rig.team(["builder"]);
  const firstVisit = await device();
  const [browser, address] = [firstVisit.context(), firstVisit.url()];
  await firstVisit.close();
  // A visit after so long is one that the service wants to store.
  const disk = await smallDisk(
    rig,
    "UPDATE team_values SET value = json_set(value, '$[0].seenAt', 0) WHERE key = 'devices'",
  );
  const builder = await rig.desktop("builder");
  const { topic } = await rig.json("phone", "on", "--server", ntfy.url);
  await rig.member("builder", (it) => it.linked);
  await rig.use(builder, "ask", { question: "Ship?", recommended: "Yes" });

  await disk.fill();
  const page = await browser.newPage();
  await page.goto(address);
  const card = cardOn(page, 2);
  await card.getByRole("textbox").fill("on Monday");
  await press(card, "Yes");
  await shows(card, disk.complaint);
  rig.model.on(builder, "Go on", say("Said while the disk was full."));
  await builder.type("Go on");
  await shows(page, new RegExp(`This page is out of date.*${disk.complaint}`));
  expect(await page.title()).toContain("Not live");
  expect(await rig.alerted("cannot keep up")).toContain(disk.complaint);
  expect((await ntfy.shown(topic, "cannot keep up")).message).not.toContain(rig.root);

  await disk.free();
  await goTo(page, "status");
  await shows(page, "Said while the disk was full.");
  await titleIs(page, "(2) project");
  await goTo(page, "needs");
  await press(card, "Yes");
  await rig.model.heard(builder, "The owner says: 2 yes, on Monday");
  expect(rig.alerts().filter((it) => it.includes("cannot keep up"))).toHaveLength(1);
});

test("a check that finds no room for its checkout has not failed", async () => {
  const rig = await startRig();
  const commit = await rig.commit({ "large.txt": "x".repeat(3e6) });
  const project = { root: rig.project, gitDir: join(rig.project, ".git"), stateDir: rig.env.TMPDIR };
  const job = {
    project,
    sources: [],
    prepare: "",
    env: rig.env,
    limitMs: 30_000,
    leaving: new AbortController().signal,
  };
  const run = (at) =>
    new Checks(project).run({ name: "test", command: "true" }, { ...job, commit: at }, join(rig.root, "log"));
  expect([(await run(commit)).fault, (await run("0".repeat(40))).fault]).toEqual([null, "unprepared"]);
  if (!mountSmall(project.stateDir, "1m")) return;
  onTestFinished(() => void spawnSync("umount", ["--lazy", project.stateDir]));
  expect(await run(commit).catch((error) => messageOf(error, undefined, "en"))).toContain(
    `There is no room to write ${project.stateDir}`,
  );
});

test("a read-only project or state folder is named, and all goes on once it can be written", async () => {
  const rig = await startRig({ unprivileged: true });
  const chmod = (mode, path) => rig.run("chmod", ["-R", mode, path], { check: true });
  await rig.run("rm", ["README.md"]);
  await chmod("u-w", rig.project);
  expect(await rig.chief("init", "--yes")).toMatchObject(failsWith("is read-only"));
  await chmod("u+w", rig.project);
  await rig.team(["builder"]);

  const page = rig.read("docs/status.md");
  await chmod("u-w", join(rig.project, "docs"));
  await rig.tell("builder", "kept all the same");
  await rig.problem("docs/status.md is read-only");
  expect(rig.read("docs/status.md")).toBe(page);
  await chmod("u+w", join(rig.project, "docs"));

  await rig.killService();
  await chmod("u-w", rig.stateDirs()[0]);
  const refusal = await rig.run("chief", ["status"], { env: { LANG: "zh_TW.UTF-8" } });
  await chmod("u+w", rig.stateDirs()[0]);
  expect(refusal).toMatchObject(failsWith("是唯讀的"));
  await rig.json("tell", "builder", "one more");
  await rig.pageShows("2 messages wait for builder");
  expect((await rig.status()).problems).toEqual([]);
});

test("a damaged database is reported and left as it is, and the way out that we name works", async () => {
  const rig = await startRig();
  await rig.team(["builder"]);
  await rig.json("service", "stop");
  const database = join(rig.stateDirs()[0], "team.db");
  const sound = readFileSync(database);
  const damaged = Buffer.from(sound).fill(0xff, 4096);
  writeFileSync(database, damaged);
  expect(await rig.chief("service", "start")).toMatchObject(failsWith(`Cannot open ${database}: it is damaged`));
  expect(readFileSync(database).equals(damaged)).toBe(true);

  const moveAway = async () => {
    expect(await rig.json("service", "stop")).toMatchObject({ stopped: true });
    for (const end of ["", "-wal", "-shm"]) rmSync(database + end, { force: true });
  };
  await moveAway();
  writeFileSync(database, sound);
  await rig.json("service", "start");
  await moveAway();
  expect(await rig.json("init", "--yes")).toMatchObject({ members: [{ name: "builder" }] });
});

test("a service whose database is taken away leaves, and a member stays gated until the team is set up again", async () => {
  const rig = await startRig();
  await rig.team(["builder"]);
  const builder = await rig.desktop("builder", { args: ["--allowedTools", "Bash"] });
  await rig.member("builder", (it) => it.linked);
  await rig.git("init", "-q", "--bare", "../remote");
  const pid = await rig.servicePid();
  const database = join(rig.stateDirs()[0], "team.db");
  renameSync(database, `${database}.damaged`);
  await until("the service has left", () => !isRunning(pid), 10_000);
  await rig.play(builder, call("Bash", { command: "git push ../remote main" }));
  expect([await rig.git("-C", "../remote", "branch"), existsSync(database)]).toEqual(["", false]);
  expect(await rig.play(builder, call("Bash", { command: "echo harmless" }))).toBe("harmless");

  expect((await rig.chief("status")).stderr).toContain("Run `chief init`");
  expect(await rig.json("init", "--yes")).toMatchObject({ members: [{ name: "builder" }] });
});

test("a socket that is stale, or removed under the service, is made anew", async () => {
  const rig = await startRig();
  await rig.team(["builder"]);
  const socket = join(rig.stateDirs()[0], "service.sock");
  await rig.killService();
  expect(existsSync(socket)).toBe(true);
  await rig.json("tell", "builder", "past a dead socket");
  rmSync(socket);
  await rig.json("tell", "builder", "past a missing one");
  await rig.killService();
  rmSync(socket);
  writeFileSync(socket, "");
  expect((await rig.status()).unread).toHaveLength(2);
});

test("spaces, quotes and Chinese in every path do no harm, and nor does moving the project under a session", async () => {
  const rig = await startRig({ folder: "我的 專案 it's $HOME" });
  // Too long for a socket as well.
  const folder = join(rig.root, `使用者 資料 it's $(x) ${"長".repeat(20)}`);
  const moved = join(rig.root, "搬家 後");
  mkdirSync(folder);
  Object.assign(rig.env, { XDG_STATE_HOME: folder, XDG_DATA_HOME: folder });
  onTestFinished(async () => {
    for (const cwd of [rig.project, moved].filter(existsSync)) await rig.run("chief", ["service", "stop"], { cwd });
    mkdirSync(rig.project, { recursive: true });
  });
  const [builder] = await rig.team(["builder"], ["builder"]);
  await rig.json("tell", "builder", "你好");
  expect((await rig.model.heard(builder, "你好")).news).toContain("Verified: M1");
  expect(await rig.play(builder, call("Bash", { command: "git push" }))).toContain("question 1");

  const { pid } = await rig.json("service", "status");
  renameSync(rig.project, moved);
  await until("the service has left the old place", () => !isRunning(pid));
  const told = await rig.run("chief", ["tell", "builder", "still there?"], { cwd: moved });
  expect(told.stdout).toContain("To builder: ");
  expect((await rig.model.heard(builder, "still there?")).news).toContain("Verified: M2");
  await builder.idle();
  expect(await rig.play(builder, call("Bash", { command: "git push origin" }))).toContain("question 2");
  expect(readFileSync(join(moved, "docs/status.md"), "utf8")).toContain("2. May builder run this");
  expect(existsSync(rig.project)).toBe(false);

  const there = (program, ...args) => rig.run(program, args, { cwd: moved, check: true });
  const status = async () => JSON.parse((await there("chief", "status", "--json")).stdout);
  expect((await status()).problems).toEqual([expect.stringContaining("The folder of builder has been moved")]);
  writeFileSync(join(moved, "work.txt"), "done\n");
  await there("git", "add", "work.txt");
  await rig.run("git", ["commit", "-qm", "Work"], { cwd: moved, check: true, ...DATED_AHEAD });
  await rig.use(builder, "report", { summary: "Done", proof: [{ commit: "HEAD" }] });
  await until("the report is verified", async () => (await status()).done[0]?.verified);
  writeFileSync(join(moved, "work.txt"), "more\n");
  await rig.use(builder, "handover", { prompt: "Go on" });
  await rig.model.heard(builder, "work.txt");
});

test("a check ends with a service that is killed, and is run again", async () => {
  const rig = await startRig();
  const [builder] = await rig.team(["builder"], ["builder"]);
  const mark = join(rig.root, "pid");
  await rig.json("charter", "check", "test", `test -e ${mark} || { sleep 600 & echo $! >${mark}; wait; }`);
  await rig.commit({ "work.txt": "done\n" }, DATED_AHEAD);
  await rig.use(builder, "report", { summary: "Done", proof: [{ commit: "HEAD" }, { check: "test" }] });
  const pid = await until("the check runs", () => Number(readFileSync(mark, "utf8")));
  rig.pids.add(pid);
  await rig.killService();
  await until("the check has ended", () => !isRunning(pid));
  await until("the report is verified", async () => (await rig.status()).done[0]?.verified);
});
