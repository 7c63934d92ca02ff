import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, count, fail, heldStep, say, signedIn, startRig, team, until, usageLimit } from "../rig/index.ts";

const RESUME = "Your last turn was cut off";

test("three members at a usage limit resume one by one after it, through a killed service, with no request meanwhile", async () => {
  const rig = await startRig();
  const names = ["builder", "reviewer", "tester"];
  await rig.team([...names, "idler"]);
  await rig.set({ resumeGrace: "1 s", retryAfter: "0.2 s", remindAfter: "0.2 s" });
  const [idler, chief, ...members] = await Promise.all(
    ["idler", "chief-of-staff", ...names].map((name) => rig.desktop(name, { env: signedIn })),
  );
  for (const { name } of [idler, ...members]) await rig.member(name, (it) => it.linked);

  const resetsAt = (Math.ceil(Date.now() / 1000) + 12) * 1000;
  for (const member of members) {
    rig.model.outage(member, usageLimit(resetsAt), resetsAt);
    rig.model.on(member, RESUME, say(`${member.name} has finished.`));
  }
  await Promise.all([
    members[0].type("build it"),
    rig.chief("tell", "reviewer", "review it"),
    members[2].type("test it"),
  ]);
  for (const name of names) {
    const { stop } = await rig.member(name, (it) => it.stop);
    expect([stop.reason, Date.parse(stop.resetsAt)]).toEqual(["usage_limit", resetsAt]);
  }
  const during = rig.model.turns.length;
  await rig.killService();
  expect((await rig.status()).next).toContainEqual({ who: "builder", what: expect.stringContaining("is woken at") });

  for (const name of names)
    await rig.member(name, (it) => it.lastMessage === `${name} has finished.` && it.state === "idle");
  const woken = rig.model.turns.slice(during);
  expect(woken.map((turn) => turn.session).sort()).toEqual(members.map((it) => it.id()).sort());
  expect(Math.min(...woken.map((turn) => turn.at))).toBeGreaterThanOrEqual(resetsAt + 1000);
  const order = (await rig.json("log", "--kind", "message_"))
    .map((it) => it.text)
    .filter((text) => !text.includes("M1"));
  expect(order.join(" ")).toMatch(/^(M\d from service to (\w+) was queued\. M\d was sent to \2\. \2 read M\d\. ?){3}$/);
  expect(count(rig.model.turnsOf(members[1]).at(-1).all, "review it")).toBe(1);
  expect([rig.model.turnsOf(idler), rig.model.turnsOf(chief), rig.alerts()]).toEqual([[], [], []]);
  await rig.pageShows("woke tester after a stop");
});

test("stops that only the owner can mend are told apart, alerted once, and tried again on carry-on", async () => {
  const rig = await startRig();
  const [builder, reviewer, chief] = await rig.team(["builder", "reviewer"], ["builder", "reviewer", "chief-of-staff"]);
  const recoveries = [
    rig.model.outage(builder, fail(400, "Your credit balance is too low to access the API")),
    rig.model.outage(reviewer, fail(401, "invalid x-api-key")),
  ];
  await Promise.all([builder.type("build it"), reviewer.type("review it")]);
  await rig.member("builder", (it) => it.stop?.reason === "billing");
  await rig.member("reviewer", (it) => it.stop?.reason === "auth");
  await rig.alerted("Check your plan or your credit");
  await rig.alerted("Type /login");
  expect((await rig.model.heard(chief, "builder is stopped: billing")).news).toContain("PushNotification");
  await until(
    "the alerts are on record",
    async () => (await rig.json("log", "--kind", "alerted")).length === rig.alerts().length,
  );
  await rig.killService();
  await rig.allRead();

  for (const recover of recoveries) recover();
  expect(await rig.use(chief, "act", { action: "carry_on" }, "paid, get everyone going")).toContain("## Sessions");
  for (const member of [builder, reviewer]) await rig.model.heard(member, RESUME);
  await until("all is well", async () => (await rig.status()).problems.length === 0);
  expect(count(rig.alerts().join(), "billing")).toBe(1);
});

test("a pause holds all automatic waking, but not the owner's words", async () => {
  const rig = await startRig();
  const [builder, reviewer] = await rig.team(["builder", "reviewer"], ["builder", "reviewer"]);
  expect(await rig.json("pause")).toMatchObject({ paused: true });
  await rig.use(builder, "report", { summary: "Ready for you", next: "reviewer" });
  await until("the hand-off is held", async () => (await rig.status()).unread[0]?.why.includes("paused"));
  await rig.chief("tell", "reviewer", "hello");
  expect((await rig.model.heard(reviewer, "hello")).all).not.toContain("Ready for you");
  await rig.json("carry-on");
  await rig.model.heard(reviewer, "Ready for you");
});

test("a loop, a hang, a long tool and a crash are told apart", async () => {
  const rig = await startRig();
  const names = ["looper", "sleeper", "runner", "poller"];
  await rig.team(names);
  await rig.set({ hangAfter: "2 s", loopAfter: "4" });
  const [looper, sleeper, runner, poller] = await Promise.all(
    names.map((name) => rig.desktop(name, { args: ["--allowedTools", "Bash"] })),
  );
  const never = heldStep().step;
  const forever = call("Bash", { command: "until [ ! -e README.md ]; do sleep 0.2; done" });
  rig.model.on(looper, "go", ...Array(4).fill(call("Bash", { command: "cat README.md" })), never);
  rig.model.on(sleeper, "go", never);
  rig.model.on(runner, "go", forever);
  rig.model.on(poller, "go", ...Array(5).fill(call("Bash", { command: "sleep 0.01; cat README.md" })), forever);
  await Promise.all([looper, sleeper, runner, poller].map((it) => it.type("go")));

  expect(await rig.member("looper", (it) => it.stop?.reason === "loop" && it.restart.due)).toMatchObject({
    state: "stopped",
  });
  await rig.member("sleeper", (it) => it.stop?.reason === "hung");
  await until("the tool has run long", async () =>
    /runner +working, on one command since/.test((await rig.chief("status")).stdout),
  );
  expect(await rig.member("poller", (it) => it.doing?.includes("until"))).toMatchObject({
    state: "working",
    stop: null,
  });

  await runner.crash();
  expect((await rig.status()).sessions[2].stop).toEqual({ reason: "exited", resetsAt: null });
  expect(await rig.alerted("Restart runner")).toContain("a restart is due");
});

test("an alert that fails is visible, and each kind can be switched off", async () => {
  const rig = await startRig();
  const [builder] = await rig.team(["builder"], ["builder"]);
  const ask = (question, more) => team("ask", { question, recommended: "Yes", ...more });
  writeFileSync(join(rig.env.HOME, "no-desktop"), "");
  await rig.play(builder, ask("First?", { blocks: "the build" }));
  await rig.problem("A notification could not be shown: notify-send: no desktop");

  rmSync(join(rig.env.HOME, "no-desktop"));
  await rig.set({ notifyBlocked: "no" });
  await rig.play(builder, ask("Second?", { blocks: "the build" }));
  await rig.play(builder, ask("-u <b>The disk</b> is failing", { risk: true }));
  await rig.alerted("failing");
  expect(rig.alerts()).toEqual([
    "--urgency=critical project: something is at risk: 🔴 3. -u &lt;b>The disk&lt;/b> is failing",
  ]);
  await until("the failure is cleared", async () => (await rig.status()).problems.length === 0);
});

test("what the owner cancels with Esc is not started again, with or without a mark in the transcript", async () => {
  const rig = await startRig();
  await rig.team(["builder"]);
  await rig.set({ remindAfter: "0.2 s" });
  const builder = await rig.tui("builder");
  rig.model.on(builder, "wipe the tables", heldStep().step);
  await builder.type("wipe the tables");
  await rig.model.heard(builder, "wipe the tables");
  await builder.press("Escape");
  await rig.member("builder", (it) => it.stop?.reason === "interrupted");

  const before = builder.id();
  await builder.press("C-u");
  await builder.type("/clear");
  await rig.member("builder", (it) => it.session.id !== before);
  expect(await rig.status()).toMatchObject({ next: [], unread: [] });
  expect(rig.model.turns).toHaveLength(1);
});

test("a subagent's failure does not stop a member that goes on producing", async () => {
  const rig = await startRig();
  const [builder] = await rig.team(["builder"], ["builder"]);
  rig.model.on(
    builder,
    "delegate",
    call("Agent", { description: "Look", prompt: "subagent, look", run_in_background: false }),
  );
  rig.model.on(builder, "subagent, look", fail(401, "invalid x-api-key"), say("Did it myself."));
  await builder.type("delegate");
  await rig.member("builder", (it) => it.lastMessage === "Did it myself." && it.state === "idle");
  expect(await rig.json("log", "--kind", "halted")).toEqual([]);
});
