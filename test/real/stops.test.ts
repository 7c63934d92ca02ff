import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, count, fail, heldStep, say, signedIn, startRig, until, usageLimit } from "../rig/index.ts";
import { bash } from "../support/gate.ts";

test("a member at a usage limit resumes after it, through a killed service, with no request meanwhile", async () => {
  const rig = await startRig();
  await rig.team(["builder"]);
  const builder = await rig.desktop("builder", { env: signedIn });
  let resetsAt: number;
  rig.model.on(builder, "build it", (turn) => {
    resetsAt = (Math.ceil(turn.at / 1000) + 3) * 1000;
    return usageLimit(resetsAt);
  });
  rig.model.on(builder, "Your last turn was cut off", say("It is built."));
  await rig.chief("tell", "builder", "build it");
  const { stop } = await rig.member("builder", (it) => it.stop);
  expect([stop.reason, Date.parse(stop.resetsAt)]).toEqual(["usage_limit", resetsAt]);
  await rig.killService();
  await rig.set({ resumeGrace: "0.2 s" });

  await rig.member("builder", (it) => it.lastMessage === "It is built." && it.state === "idle");
  const [, woken, ...more] = rig.model.turns;
  expect(woken.at).toBeGreaterThanOrEqual(resetsAt);
  expect([count(woken.all, "build it"), more, rig.alerts()]).toEqual([1, [], []]);
});

test("a subagent's failure, each error of the API, polling and a loop are told apart", async () => {
  const rig = await startRig();
  await rig.team(["builder"]);
  await rig.set({ loopAfter: "3" });
  const builder = await rig.desktop("builder", { args: ["--allowedTools", "Bash"] });
  const stopsFor = (reason: string) => rig.member("builder", (it) => it.stop?.reason === reason);

  const subagent = call("Agent", { description: "Look", prompt: "subagent, look", run_in_background: false });
  rig.model.on(builder, "delegate", subagent);
  rig.model.on(builder, "subagent, look", fail(401, "invalid x-api-key"), say("Did it myself."));
  await builder.type("delegate");
  await rig.member("builder", (it) => it.lastMessage === "Did it myself." && it.state === "idle");
  expect(await rig.json("log", "--kind", "halted")).toEqual([]);

  rig.model.outage(builder, fail(400, "Your credit balance is too low to access the API"));
  await builder.type("build it");
  await stopsFor("billing");
  rig.model.outage(builder, fail(401, "invalid x-api-key"));
  await builder.type("try again");
  await stopsFor("auth");
  const recover = rig.model.outage(builder, fail(500, "mock failure"));
  await rig.chief("tell", "builder", "check the logs");
  await stopsFor("api_error");
  expect((await rig.status()).unread, "an error is no reply").toMatchObject([{ id: "M1", state: "sent" }]);
  recover();

  const { step, release } = heldStep();
  const thrice = (command: string) => Array(3).fill(bash(command));
  const polling = thrice("sleep 0.01; echo not yet");
  rig.model.on(builder, "watch it", ...polling, step, ...thrice("cat README.md"), heldStep().step);
  const before = rig.model.turns.length;
  await builder.type("watch it");
  await rig.model.heard(builder, "watch it");
  await until("it has polled", () => rig.model.turns.length > before + polling.length);
  expect(await rig.member("builder", (it) => !it.doing)).toMatchObject({ state: "working", stop: null });
  release(bash("ls"));
  await stopsFor("loop");
});

test("a desktop member works while its command runs, waits at its plan, and is due when its requests are rejected", async () => {
  const rig = await startRig();
  await rig.team(["builder"]);
  const builder = await rig.desktop("builder", {
    args: ["--allowedTools", "Bash", "--permission-prompt-tool", "stdio"],
  });
  const said = (text: string, state: string) =>
    rig.member("builder", (it) => it.lastMessage === text && it.state === state);
  const command = "until [ -e go ]; do sleep 0.05; done; rm go";
  const inBackground = call("Bash", { command, run_in_background: true });

  rig.model.on(builder, "build it", inBackground, say("Building."));
  rig.model.on(builder, "<task-notification>", say("Built."));
  await builder.type("build it");
  await rig.member("builder", (it) => it.lastMessage === "Building." && it.doing === command);
  writeFileSync(join(rig.project, "go"), "");
  await said("Built.", "idle");

  const stopIt = (turn) => call("TaskStop", { task_id: /ID: (\w+)/.exec(turn.result)?.[1] });
  rig.model.on(builder, "start and stop", inBackground, stopIt, say("Stopped."));
  await builder.type("start and stop");
  await said("Stopped.", "idle");

  const recover = rig.model.outage(builder, fail(400, "messages.3.content.0.image: Could not process image"));
  await builder.type("look at this");
  expect((await rig.member("builder", (it) => it.stop?.reason === "api_error")).restart.due).toBe(false);
  await builder.type("look again");
  expect((await rig.member("builder", (it) => it.stop?.reason === "bad_request")).restart.due).toBe(true);
  recover();

  // The first try is turned down, and names the file that the plan must be in.
  const exit = call("ExitPlanMode");
  const writePlan = (turn) => call("Write", { file_path: /\S+\.md/.exec(turn.result)?.[0], content: "Do it." });
  rig.model.on(builder, "plan it", call("EnterPlanMode"), call("ExitPlanMode", { plan: "Do it." }), writePlan, exit);
  await builder.type("plan it");
  await rig.member("builder", (it) => it.state === "waiting" && it.doing === "ExitPlanMode");
});

test("Esc is seen with or without a mark in the transcript, and what it cancelled is not started again", async () => {
  const rig = await startRig();
  await rig.team(["builder"]);
  const builder = await rig.tui("builder");
  const interrupted = () => rig.member("builder", (it) => it.stop?.reason === "interrupted");
  rig.model.on(builder, "wipe the tables", heldStep().step);
  await builder.type("wipe the tables");
  await rig.model.heard(builder, "wipe the tables");
  await builder.press("Escape");
  await interrupted();

  const before = builder.id();
  await builder.press("C-u");
  await builder.type("/clear");
  await rig.member("builder", (it) => it.session.id !== before);
  expect(await rig.status()).toMatchObject({ next: [], unread: [] });
  expect(rig.model.turns).toHaveLength(1);

  rig.model.on(builder, "make it", bash("touch made"));
  await builder.type("make it");
  await rig.member("builder", (it) => it.state === "waiting" && it.waitingFor === "owner");
  await builder.press("Escape");
  await interrupted();

  await builder.close();
  await rig.member("builder", (it) => it.stop?.reason === "asleep");
});
