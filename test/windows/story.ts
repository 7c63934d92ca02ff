// The packed product on Windows, step by step. run.sh bundles this, and runs it under Wine.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { system } from "../../src/project/system/index.ts";
import { exists } from "../../src/project/system/process-table.ts";
import { kernel } from "../../src/project/system/windows-kernel.ts";
import { call, team } from "../../src/stage/steps.ts";
import { startComputer, waitUntil } from "./computer.ts";

const [script, claudeExe] = process.argv.slice(1);
const beside = (...path: string[]) => join(dirname(script), ...path);
const computers = [];

async function step(name: string, work) {
  const startedAt = Date.now();
  const result = await work();
  console.log(`ok  ${name} (${((Date.now() - startedAt) / 1000).toFixed(1)} s)`);
  return result;
}

async function newComputer() {
  const computer = await startComputer(claudeExe);
  computers.push(computer);
  return computer;
}

const linked = (chief, name: string) =>
  waitUntil(`${name} is linked`, async () =>
    (await chief("status")).sessions.find((it) => it.name === name && it.linked),
  );
const servicePid = (chief) => waitUntil("the service runs", async () => (await chief("service", "status")).pid);
const questionsOf = async (chief) => (await chief("status")).questions.map((it) => it.text);

async function callsIntoWindows() {
  const prompt = '1 是, and "say so"';
  const code = `process.stdin.once("data", () => console.log(child_process.spawn(process.execPath,
    ["-e", "setInterval(() => {}, 1000)"], { detached: true, stdio: "ignore" }).pid))`;
  const child = spawn(process.execPath, ["-e", code, "--", prompt]);
  const { isAlive, argumentsOf } = system.processes;
  assert.equal(argumentsOf(child.pid).at(-1), prompt);
  assert.equal(kernel.rowOf(child.pid).parent, process.pid);
  const aliveIfStartedAt = (startedAt: number) => isAlive({ pid: child.pid, startedAt });
  assert.deepEqual([Date.now(), Date.now() - 600_000].map(aliveIfStartedAt), [true, false]);

  const endAll = kernel.confine(child.pid);
  child.stdin.write("\n");
  const stray = Number(String(await once(child.stdout, "data")));
  assert.ok(exists(stray));
  endAll();
  await waitUntil("a job has ended with all that it started", () => !exists(child.pid) && !exists(stray));
  assert.equal(await system.holdAwake().failure, null);
}

async function newOwner() {
  const { root, project, config, env, node, commandAt, openChat } = await newComputer();
  const program = join(root, "npm", "node_modules", "chief-of-staff", "dist", "lib", "chief.mjs");
  const chief = commandAt(program);
  const states = join(env.USERPROFILE, ".local", "state", "chief-of-staff", "projects");

  await step("npm installs the packed file, and `chief install` needs no `claude` command", async () => {
    const npm = join(dirname(process.execPath), "node_modules", "npm", "bin", "npm-cli.js");
    await node([
      npm,
      "install",
      "--global",
      "--offline",
      "--no-update-notifier",
      "--prefix",
      join(root, "npm"),
      beside("packed.tgz"),
    ]);
    assert.deepEqual(await chief("install"), { installed: true });
  });

  const host = openChat(null);
  await step("/chief:setup makes a team, outside AppData", async () => {
    host.on("Look first, ask once", team("setup"));
    host.type("/chief:setup");
    await host.heard("This is a proposal");
    await host.turnsEnded(1);
    host.on("yes to all", team("setup"));
    host.type("yes to all");
    await host.heard("This chat is now the chief of staff");
    assert.equal(readdirSync(states).length, 1);
    assert.ok(!existsSync(join(env.LOCALAPPDATA, "chief-of-staff")));
  });

  await step("the service outlives `taskkill /T /F` of the chat that started it", async () => {
    const pid = await servicePid(chief);
    await host.endWithAllBelow();
    assert.equal((await chief("service", "status")).pid, pid);
  });

  // As VS Code spells it.
  const builder = openChat(null, project.toLowerCase());
  await step("a chat in another spelling of the folder joins, and gets mail word for word", async () => {
    builder.type("/chief:join builder");
    assert.equal((await linked(chief, "builder")).session.folder, project);
    await builder.turnsEnded(1);
    builder.on("先不要發佈", team("ask", { question: "用哪個資料庫？", recommended: "SQLite" }));
    await chief("tell", "builder", 'Keep "C:\\data" & 先不要發佈');
    await builder.heard('The owner says: Keep "C:\\data" & 先不要發佈');
    await waitUntil("the question is asked", async () => (await questionsOf(chief)).includes("用哪個資料庫？"));
  });

  await step("the link restarts a killed service, and the open question gets its answer", async () => {
    const pid = await servicePid(chief);
    process.kill(pid);
    await waitUntil("another service runs", async () => (await servicePid(chief)) !== pid);
    await chief("answer", "1 no, Postgres");
    await builder.heard("Postgres");
  });

  await step("the gate holds a tool for approval", async () => {
    await chief("charter", "set", "gatedTools", "Write");
    builder.on("Write it down", call("Write", { file_path: join(project, "note.txt"), content: "" }));
    builder.type("Write it down");
    await builder.heard("question 2");
    assert.ok(!existsSync(join(project, "note.txt")));
  });

  await step("the desk signs in and serves its page", async () => {
    const entered = await fetch((await chief("desk")).url, { redirect: "manual" });
    const headers = { cookie: entered.headers.get("set-cookie").split(";")[0] };
    assert.match(await (await fetch(new URL("../", entered.url), { headers })).text(), /desk\.js/);
    assert.equal((await fetch(new URL("../api/hello", entered.url), { headers })).status, 200);
  });

  await step("two spellings of a repository have one team and one id", async () => {
    const other = join(root, "Other");
    mkdirSync(join(other, ".git"), { recursive: true });
    writeFileSync(join(other, ".git", "HEAD"), "ref: refs/heads/main\n");
    const idAfterInit = async (folder: string) => {
      await chief("-C", folder, "init", "--yes");
      return readFileSync(join(other, ".git", "chief-of-staff-id"), "utf8").split("\n")[0];
    };
    assert.equal(await idAfterInit(other.toLowerCase()), await idAfterInit(other.toUpperCase()));
    assert.equal(readdirSync(states).length, 2);
  });

  await step("the doctor finds nothing broken, and makes its round trip", async () => {
    const { checks } = await chief("doctor");
    const said = (name: string) => checks.find((it) => it.check === name).detail;
    assert.match(said("claude"), /the version that we tested/);
    assert.match(said("roundTrip"), /the gate work|stopped from pushing/);
  });

  await step("uninstalling leaves an open chat working, and then nothing", async () => {
    await chief("uninstall");
    builder.type("Still there?");
    await builder.heard("Still there?");
    await builder.close();
    await chief("uninstall", "--purge", "--yes");
    const ours = [join(config, "skills"), join(env.USERPROFILE, ".local", "share"), dirname(dirname(states))];
    assert.deepEqual(
      ours.flatMap((folder) => readdirSync(folder)).filter((name) => name.includes("chief")),
      [],
    );
  });
  return program;
}

async function upgradingOwner(program: string) {
  const { project, env, claude, commandAt, openChat } = await newComputer();
  env.PATH += `;${dirname(claude)}`;
  const released = commandAt(beside("release", "dist", "lib", "chief.mjs"), { cwd: project.toLowerCase() });
  const chief = commandAt(program);
  const stateFolder = async () =>
    (await chief("doctor", "--quick")).checks.find((it) => it.check === "database").detail;

  await step("a team of the last release works on in AppData, under its running link", async () => {
    await released("init", "--yes", "--member", "builder");
    const builder = openChat("builder", project.toLowerCase());
    await linked(released, "builder");
    builder.on("Before", team("ask", { question: "Which database?", recommended: "SQLite" }));
    await released("tell", "builder", "Before");
    await waitUntil("the question is asked", async () => (await questionsOf(released)).length === 1);
    await chief("install");
    await chief("tell", "builder", "After the upgrade");
    await builder.heard("The owner says: After the upgrade");
    builder.on("Call a tool", call("SendMessage", { to: "nobody", summary: "Hello", message: "Hello" }));
    builder.type("Call a tool");
    await builder.heard("nobody");
    assert.ok(!builder.output().includes("link to its team is down"));
    assert.ok((await stateFolder()).startsWith(env.LOCALAPPDATA));
    await builder.endWithAllBelow();
  });

  await step("it moves whole once its chats have ended", async () => {
    const pid = await servicePid(chief);
    await chief("service", "stop");
    await waitUntil("the service has gone", () => !exists(pid));
    await chief("service", "start");
    assert.ok((await stateFolder()).startsWith(join(env.USERPROFILE, ".local")));
    assert.equal((await questionsOf(chief))[0], "Which database?");
    const builder = openChat("builder");
    await chief("answer", "1 no, Postgres");
    await builder.heard("Postgres");
    await builder.close();
    await chief("uninstall", "--purge", "--yes");
    assert.ok(!existsSync(join(env.LOCALAPPDATA, "chief-of-staff")));
  });
}

async function main() {
  await step("processes, jobs and sleep, through the kernel", callsIntoWindows);
  await upgradingOwner(await newOwner());
  assert.deepEqual(
    computers.flatMap((it) => it.escapes),
    [],
  );
}

main().then(
  () => process.exit(0),
  (error) => {
    console.error(error, computers.at(-1)?.logs().slice(-3000));
    process.exit(1);
  },
);
