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
  const recover = rig.model.outage(builder, fail(400, "mock failure"));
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
