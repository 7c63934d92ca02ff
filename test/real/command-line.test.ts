import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { startRig, until } from "../rig/index.ts";
import { runningIn } from "../rig/processes.ts";

test("bad input gets an error that names its cause, and changes nothing", async () => {
  const rig = await startRig();
  expect(await rig.chief("status")).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("Run `chief init`"),
  });
  await rig.team(["builder"]);
  const journal = await rig.json("log");

  // One for each way in which arguments reach the service. test/service/ has more of what it refuses.
  const refused = [
    [["tell", "bilder", "hello"], "The members are: builder, chief-of-staff"],
    [["answer", "--number", "7", "fine"], "There is no question 7"],
    [["peek", "nobody"], 'No member is called "nobody"'],
    [["peek", "missing.jsonl"], "There is no file missing.jsonl"],
    [["read", "W9"], 'Nothing has the id "W9"'],
    [["log", "--member", "nobody"], 'No member is called "nobody"'],
    [["team", "add", "tester", "--session", "ghost"], "No running session"],
    [["team", "remove", "chief-of-staff"], "cannot be removed"],
    [["charter", "check", "test", "make\nmake test"], "Put it in a script"],
    [["init", "--member", "tester", "--chief", "builder"], "already has"],
    [["-C", "nowhere", "status"], "There is no folder"],
  ] as const;
  for (const [args, cause] of refused) {
    expect(await rig.chief(...args), args.join(" ")).toMatchObject({
      code: 1,
      stdout: "",
      stderr: expect.stringContaining(cause),
    });
  }
  expect(await rig.json("init", "--dry-run", "--member", "tester")).toMatchObject({ dryRun: true });
  const tooLong = await rig.run("chief", ["tell", "builder", "-"], { input: "字".repeat(90_000) });
  expect(tooLong).toMatchObject({ code: 1, stderr: expect.stringContaining("over 256 KB") });
  expect(await rig.json("log")).toEqual(journal);
});

test("wrong usage exits with 2, and is explained in the owner's language", async () => {
  const rig = await startRig({ git: false });
  for (const [line, english, chinese] of [
    ["tell builder", "missing required argument 'text'", "缺少參數「text」"],
    ["frobnicate", 'no command "frobnicate"', "沒有「frobnicate」這個指令"],
    ["status --wach", "Did you mean --watch?", "沒有「--wach」這個選項\n（你是指 --watch 嗎？）"],
    ["status extra", "too many arguments", "應該有 0 個，卻給了 1 個。"],
    ["init --lang", "argument missing", "缺少它的值"],
    ["init --lang fr", "Allowed choices are en, zh-TW.", "不能是「fr」。可用的值：en, zh-TW。"],
    ["answer --number x y", "It must be a whole number", "不能是「x」。必須是 1 以上的整數。"],
    ["restart builder --cancel --force", "cannot be used with", "「--cancel」不能和「--force」一起使用"],
    ["service halt", "unknown command 'halt'", "沒有「halt」這個指令"],
  ]) {
    const runs = ["C.UTF-8", "zh_TW.UTF-8"].map((LANG) => rig.run("chief", line.split(" "), { env: { LANG } }));
    expect(await Promise.all(runs), line).toEqual(
      [english, chinese].map((cause) => ({ code: 2, stdout: "", stderr: expect.stringContaining(cause) })),
    );
  }
});

test("help lists the commands and is one itself, in both languages", async () => {
  const rig = await startRig({ git: false });
  const list = (await rig.chief("--help")).stdout.split("Commands:")[1];
  expect(list.match(/(?<=^ {2})[a-z-]+/gm)).toEqual(
    expect.arrayContaining(["init", "install", "status", "tell", "answer", "peek", "log", "team", "service"]),
  );
  expect(await rig.chief("help", "tell")).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Usage: chief tell.*Example:\n {2}chief tell/s),
  });
  const inChinese = async (...args) => (await rig.run("chief", args, { env: { LANG: "zh_TW.UTF-8" } })).stdout;
  expect(await inChinese("tell", "--help")).toContain("一字不差");
  expect(await inChinese("help")).toMatch(/^用法：/);
});

test("six clients at once get one service, and an explicit stop holds", async () => {
  const rig = await startRig();
  await rig.team(["builder"]);
  await rig.killService();
  const told = await Promise.all(
    Array.from({ length: 6 }, (_, index) => rig.json("tell", "builder", `message ${index}`)),
  );
  expect(new Set(told.map((it) => it.id)).size).toBe(6);
  await until("all but one service have left", () => runningIn(rig.stateDirs()[0]).length === 1);

  const builder = await rig.desktop("builder");
  await rig.allRead();
  const { pid } = await rig.json("service", "status");
  expect(readFileSync(`/proc/${pid}/comm`, "utf8")).toBe("chief-service\n");
  expect(await rig.json("service", "stop")).toMatchObject({ running: false, pid: null });
  expect(await rig.use(builder, "status")).toContain("the owner has stopped the team's service");
  expect((await rig.chief("status")).stderr).toContain("chief service start");
  expect(await rig.json("service", "start")).toMatchObject({ running: true });

  // This time it is the link that starts the service, which must not take the session's variables along.
  await rig.member("builder", (it) => it.linked);
  await rig.killService();
  const restarted = await rig.servicePid();
  expect(readFileSync(`/proc/${restarted}/environ`, "utf8")).not.toMatch(/CLAUDE_CODE_(MESSAGING|SESSION)|CLAUDECODE/);
});

test("status --watch follows the team", async () => {
  const rig = await startRig();
  await rig.team(["builder"]);
  const window = await rig.window(["chief", "status", "--watch"]);
  await window.shows("not started");
  await rig.tell("builder", "a fresh message");
  await window.shows("A message waits for builder");
});

test("text that looks like an option is never dropped from the owner's words", async () => {
  const rig = await startRig();
  await rig.team(["builder"]);
  expect(await rig.chief("tell", "builder", "run", "with", "--json", "please")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("in quotes"),
  });
  await rig.json("tell", "builder", "--force is banned");
  expect((await rig.json("read", "W1")).text).toBe("--force is banned");
});
