import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ownerActs } from "../../../src/team/owner/actions.ts";
import { launchBegins } from "../../../src/team/recovery/launches.ts";
import { MINUTE, startInProcess } from "../../fake/index.ts";

const START_BUILDER = { kind: "start", names: ["builder"], newcomer: null, settings: {} };

const launches = async (rig) => (await rig.json("log", { kind: "launched", limit: 100 })).length;

test("two starts at once start each member once, in the chosen mode, and its brief comes with its first mail", async () => {
  const rig = await startInProcess();
  await rig.team(["builder", "reviewer"], ["reviewer"]);
  const replies = await Promise.all([1, 2].map(() => rig.json("start", { names: [], mode: "accept edits" })));
  expect(replies).toEqual([{ started: ["builder", "chief-of-staff"] }, { started: [] }]);
  expect(rig.session("chief-of-staff").launchedWith).toEqual({ mode: "acceptEdits", model: "sonnet" });
  await rig.pass(10 * MINUTE);
  const builder = rig.session("builder");
  expect([await launches(rig), rig.model.turnsOf(builder)]).toEqual([2, []]);
  await rig.tell("builder", "add a cart");
  expect((await rig.model.heard(builder, "add a cart")).all).toContain("You are builder");
});

test.each([
  ["before its launch has begun", () => {}],
  ["when its launch may have been made", (engine) => engine.run(launchBegins, "builder")],
])("a service that dies %s leaves the next to start the member once", async (_, goOn) => {
  const rig = await startInProcess();
  await rig.team(["builder"]);
  rig.engine().run(ownerActs, START_BUILDER);
  goOn(rig.engine());
  await rig.restartService();
  await rig.pass(2 * MINUTE);
  expect([(await rig.member("builder")).state, (await rig.status()).problems]).toEqual(["idle", []]);
});

test("bad input is refused, and a launch's error is the reply", async () => {
  const rig = await startInProcess({ git: false });
  await rig.team(["builder"]);
  await expect(rig.json("start", { names: ["bilder"] })).rejects.toThrow(/bilder.*builder/);
  await expect(rig.json("start", { names: [], mode: "yolo" })).rejects.toThrow(/acceptEdits.*not "yolo"/);
  await expect(rig.json("start", { names: [], worktrees: true })).rejects.toThrow("need a git repository");
  expect(rig.session("builder")).toBeUndefined();
  rig.launches.failure = "There is no `claude` command on the PATH";
  expect(await rig.text("start", { names: [] })).toBe(
    "builder, chief-of-staff could not be started. There is no `claude` command on the PATH. Put that right, then run `chief start`. Or open a chat for each in this project, and type /chief:join and its name.",
  );
});

test("the chief adds and starts a tester in one call, and a worker cannot", async () => {
  const rig = await startInProcess();
  const [builder, chief] = await rig.team(["builder"], ["builder", "chief-of-staff"]);
  const args = { action: "start", name: "tester", job: "breaks things", model: "haiku" };
  await rig.use(builder, "act", args, "start a tester");
  expect(rig.session("tester")).toBeUndefined();
  expect(await rig.use(chief, "act", args, "start a tester")).toMatch(
    /^Started in the background: tester\. .*your own `claude` here\.\n+To look in: `claude attach \w{8}`$/,
  );
  expect(rig.session("tester").launchedWith).toEqual({ mode: "own", model: "haiku" });
});

test("each worker gets a worktree that the main checkout does not see, and keeps its work there", async () => {
  const rig = await startInProcess();
  await rig.team(["builder"]);
  await rig.json("start", { names: [], worktrees: true });
  const folder = join(rig.project, ".chief/worktrees/builder");
  expect(["builder", "chief-of-staff"].map((name) => rig.session(name).folder)).toEqual([folder, rig.project]);
  expect(await rig.git("branch", "--format=%(HEAD)%(refname:short)")).toBe(" chief-builder\n*main");
  expect(await rig.git("status", "--short", "-uall")).not.toContain(".chief/");

  writeFileSync(join(folder, "cart.txt"), "half");
  await rig.session("builder").close();
  await rig.json("start", { names: ["builder"] });
  await rig.git("-C", folder, "add", "cart.txt");
  await rig.git("-C", folder, "commit", "-qm", "Cart");

  await rig.session("builder").close();
  rmSync(folder, { recursive: true });
  expect(await rig.json("start", { names: ["builder"] })).toEqual({ started: ["builder"] });
  expect(existsSync(join(folder, "cart.txt"))).toBe(true);
});

test("a worker in the main checkout moves to its worktree at a restart", async () => {
  const rig = await startInProcess();
  await rig.team(["builder"], [], { restarts: "chief", worktrees: true, commitPage: true });
  await rig.use(await rig.open("builder", { kind: "background" }), "handover", { prompt: "Go on" });
  await rig.pass(MINUTE);
  expect((await rig.model.heard(rig.session("builder"), "Go on")).news).toContain("branch chief-builder");
  expect(rig.session("builder").folder).toBe(join(rig.project, ".chief/worktrees/builder"));
});
