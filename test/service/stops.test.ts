import { expect, test } from "vitest";
import { call, count, HOUR, halt, heldStep, longCall, MINUTE, SECOND, say, startInProcess } from "../fake/index.ts";

const RESUME = "Your last turn was cut off";

test("three members at a usage limit resume one by one after it, through a killed service, with no request meanwhile", async () => {
  const rig = await startInProcess();
  const names = ["builder", "reviewer", "tester"];
  const [idler, chief, ...members] = await rig.team([...names, "idler"], ["idler", "chief-of-staff", ...names]);
  const resetsAt = Math.ceil(rig.now() / SECOND) * SECOND + HOUR;
  for (const member of members) {
    rig.model.outage(member, halt("usage_limit", resetsAt), resetsAt);
    rig.model.on(member, RESUME, say(`${member.name} has finished.`));
  }
  await Promise.all([members[0].type("build it"), rig.tell("reviewer", "review it"), members[2].type("test it")]);
  for (const name of names) {
    const { stop } = await rig.member(name, (it) => it.stop);
    expect([stop.reason, Date.parse(stop.resetsAt)]).toEqual(["usage_limit", resetsAt]);
  }
  const during = rig.model.turns.length;
  await rig.restartService();
  expect((await rig.status()).next).toContainEqual({ who: "builder", what: expect.stringContaining("is woken at") });

  await rig.pass(HOUR + 2 * MINUTE);
  for (const name of names)
    await rig.member(name, (it) => it.lastMessage === `${name} has finished.` && it.state === "idle");
  const woken = rig.model.turns.slice(during);
  expect(woken.map((turn) => turn.session).sort()).toEqual(members.map((it) => it.id()).sort());
  expect(Math.min(...woken.map((turn) => turn.at))).toBeGreaterThanOrEqual(resetsAt + 90 * SECOND);
  const order = (await rig.log({ kind: "message_" })).map((it) => it.text).filter((text) => !text.includes("M1"));
  expect(order.join(" ")).toMatch(
    /^((M\d) from service to (\w+) was queued\. \2 · We woke \3 after its stop\. \3 read \2\. ?){3}$/,
  );
  expect(count(rig.model.turnsOf(members[1]).at(-1).all, "review it")).toBe(1);
  expect([rig.model.turnsOf(idler), rig.model.turnsOf(chief), rig.alerts()]).toEqual([[], [], []]);
  expect(await rig.text("log", { limit: 100, isBrief: true })).toMatch(/tester stopped: usage limit.*We woke tester/s);
});

test("stops that only the owner can mend are alerted once, and tried again on carry-on", async () => {
  const rig = await startInProcess();
  const [builder, reviewer, chief] = await rig.team(["builder", "reviewer"], ["builder", "reviewer", "chief-of-staff"]);
  const recoveries = [rig.model.outage(builder, halt("billing")), rig.model.outage(reviewer, halt("auth"))];
  await Promise.all([builder.type("build it"), reviewer.type("review it")]);
  await rig.pass(MINUTE);
  await rig.alerted("Check your plan or your credit");
  await rig.alerted("Type /login");
  expect((await rig.model.heard(chief, "builder is stopped: billing")).news).toContain("PushNotification");
  expect(await rig.log({ kind: "alerted" })).toHaveLength(rig.alerts().length);
  await rig.restartService();
  await rig.pass(MINUTE);
  await rig.allRead();

  for (const recover of recoveries) recover();
  expect(await rig.use(chief, "act", { action: "carry_on" }, "paid, get everyone going")).toMatch(
    /^Woken: builder(, reviewer\.|\. Next in turn: reviewer\.)$/,
  );
  for (const member of [builder, reviewer]) await rig.model.heard(member, RESUME);
  await rig.pass(5 * SECOND);
  expect((await rig.status()).problems).toEqual([]);
  expect(count(rig.alerts().join(), "billing")).toBe(1);
});

test("a pause holds all automatic waking, but not the owner's words", async () => {
  const rig = await startInProcess();
  const [builder, reviewer] = await rig.team(["builder", "reviewer"], ["builder", "reviewer"]);
  expect(await rig.act("pause")).toMatchObject({ paused: true });
  await rig.use(builder, "report", { summary: "Ready for you", next: "reviewer" });
  await rig.pass(MINUTE);
  expect((await rig.status()).unread[0].why).toContain("paused");
  await rig.tell("reviewer", "hello");
  expect((await rig.model.heard(reviewer, "hello")).all).not.toContain("Ready for you");
  await rig.act("carry_on");
  await rig.model.heard(reviewer, "Ready for you");
});

test("a loop, a hang, a long tool and a crash are told apart", async () => {
  const rig = await startInProcess();
  const names = ["looper", "sleeper", "runner", "poller"];
  const [looper, sleeper, runner, poller] = await rig.team(names, names);
  const never = heldStep().step;
  const forever = longCall(call("Bash", { command: "make" })).step;
  rig.model.on(looper, "go", ...Array(6).fill(call("Bash", { command: "cat README.md" })), never);
  rig.model.on(sleeper, "go", never);
  rig.model.on(runner, "go", forever);
  rig.model.on(poller, "go", ...Array(7).fill(call("Bash", { command: "sleep 0; cat README.md" })), forever);
  await Promise.all([looper, sleeper, runner, poller].map((it) => it.type("go")));
  await rig.pass(16 * MINUTE);

  expect(await rig.member("looper")).toMatchObject({
    state: "stopped",
    stop: { reason: "loop" },
    restart: { due: true },
  });
  expect((await rig.member("sleeper")).stop.reason).toBe("hung");
  expect(await rig.statusText()).toMatch(/runner: working, on one command since/);
  expect(await rig.member("poller")).toMatchObject({ state: "working", doing: "Bash: make", stop: null });

  await runner.crash();
  expect((await rig.member("runner")).stop).toEqual({ reason: "exited", resetsAt: null });
  await rig.pass(MINUTE);
  expect(await rig.alerted("Restart runner")).toContain("a restart is due");
});

test("work that the owner cancelled is not started again, before or after they clear the chat", async () => {
  const rig = await startInProcess();
  const [builder] = await rig.team(["builder"], ["builder"]);
  rig.model.on(builder, "wipe the tables", halt("interrupted"));
  await builder.type("wipe the tables");
  await rig.pass(10 * MINUTE);
  await builder.clear();
  await rig.pass(10 * MINUTE);
  expect(await rig.status()).toMatchObject({ next: [], unread: [] });
  expect(rig.model.turns).toHaveLength(1);
});
