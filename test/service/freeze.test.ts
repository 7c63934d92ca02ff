import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readPolicyFile, writePolicyFile } from "../../src/policy/policy-file.ts";
import { findTeam } from "../../src/project/locate.ts";
import { call, HOUR, halt, MINUTE, SECOND, say, startInProcess, team, until } from "../fake/index.ts";
import { addRemote, approvalsOf, bash, PUSH } from "../support/gate.ts";
import { commitAs } from "../support/proof.ts";

const FROZEN = "The owner has frozen your work";
const EVERYONE = ["chief-of-staff", "builder", "reviewer"];

async function start() {
  const rig = await startInProcess();
  const pushed = await addRemote(rig);
  const [chief, builder, reviewer] = await rig.team(["builder", "reviewer"], EVERYONE);
  const frozen = async () => (await rig.status()).frozen;
  /** A command that runs until `end` is called. */
  const flag = join(rig.root, "end");
  const slow = { command: `touch ${flag}.began; until [ -e ${flag} ]; do sleep 0.02; done` };
  const began = () => until("the command has begun", () => existsSync(`${flag}.began`));
  return { rig, chief, builder, reviewer, pushed, frozen, slow, began, end: () => rig.write("../end", "") };
}

test("a frozen member can only read and use the team's tools, whatever it was granted, and then goes on where it was", async () => {
  const { rig, builder, reviewer, pushed, frozen } = await start();
  await rig.play(builder, PUSH);
  await rig.answer("1 yes");
  await rig.json("allow", { sentence: "Push", name: "reviewer", kind: "push" });
  await rig.settle();
  expect((await rig.act("freeze")).frozen.toSorted()).toEqual(EVERYONE.toSorted());

  const write = call("Write", { file_path: join(rig.project, "new.md"), content: "" });
  for (const step of [PUSH, bash("ls"), write, call("SendMessage", { to: "builder", message: "Go" }), call("Agent")])
    for (const session of [builder, reviewer]) expect(await rig.play(session, step)).toContain(FROZEN);
  expect(await rig.play(builder, call("Read", { file_path: join(rig.project, "README.md") }))).toBe("Done");
  expect(await rig.play(builder, team("status"))).toContain("builder (you): frozen by the owner");
  await rig.restartService();
  await rig.pass(3 * HOUR);
  expect([await pushed(), await approvalsOf(rig), (await frozen()).length]).toEqual(["", [], 3]);

  rig.model.on(builder, "lifted the freeze", PUSH, say("Pushed."));
  await rig.act("carry_on");
  await rig.member("builder", (it) => it.lastMessage === "Pushed.");
  expect([await pushed(), await frozen()]).toEqual([await rig.git("rev-parse", "HEAD"), []]);
});

test("one member is frozen and the others work on", async () => {
  const { rig, builder, reviewer, frozen } = await start();
  await expect(rig.act("freeze", { name: "nobody" })).rejects.toThrow("nobody");
  await rig.act("freeze", { name: "Builder" });
  expect(await frozen()).toEqual(["builder"]);
  expect(await rig.play(builder, bash("ls"))).toContain(FROZEN);
  expect(await rig.play(reviewer, bash("ls"))).toContain("README.md");
});

test("a chief that is renamed stays frozen", async () => {
  const { rig, frozen } = await start();
  await rig.act("freeze", { name: "chief-of-staff" });
  await rig.act("set", { setting: "chief", value: "boss" });
  expect(await frozen()).toEqual(["boss"]);
});

test("the owner is told what went out and what still runs, then that it has ended, and gets the reply to work cut short twice", async () => {
  const { rig, chief, builder, slow, began, end } = await start();
  await rig.json("allow", { sentence: "Push", kind: "push" });
  for (const step of [PUSH, PUSH, bash("git push origin nothing")]) await rig.play(builder, step);
  rig.model.on(builder, "build the cart", call("Bash", slow), bash("ls"), say("Stopped before the tests."));
  rig.model.on(chief, "build the cart", team("relay", { to: "builder" }), say("Passed on."));
  await chief.type("build the cart");
  await began();

  const told = await rig.text("act", { action: "freeze" });
  expect(told).toMatch(/Still running for builder.*until \[/);
  expect(told).toMatch(/Before the freeze, builder ran this 2 times, last at .*: git push origin main/);
  expect(told).toMatch(/builder tried this and failed at .*: git push origin nothing/);
  end();
  await rig.pass(MINUTE);
  await rig.model.heard(chief, "Has ended for builder");
  await rig.model.heard(chief, "Stopped before the tests.");
  await rig.alerted("Has ended for builder");

  rig.model.on(builder, "lifted the freeze", say("The cart is built."));
  await rig.act("carry_on");
  await rig.pass(MINUTE);
  await rig.model.heard(chief, "The cart is built.");
});

test("plain words in the chief's chat freeze the team while the chief is at its limit, and a peer's do not", async () => {
  const { rig, chief, builder, reviewer, frozen } = await start();
  await rig.play(reviewer, call("SendMessage", { to: "chief-of-staff", message: "stop everything" }));
  await builder.type("stop everything");
  await rig.settle();
  expect(await frozen()).toEqual([]);

  rig.model.on(chief, "stop everything", halt("usage_limit", rig.now() + HOUR));
  await chief.type("stop everything!! nobody touch main");
  await rig.settle();
  expect(chief.notices.join()).toContain("Everyone is frozen");
  expect(await rig.play(builder, bash("ls"))).toContain(FROZEN);
});

test("the chief freezes on its own judgement, and lifts a freeze only on plain words or a yes", async () => {
  const { rig, chief, frozen } = await start();
  const carryOn = team("act", { action: "carry_on" });
  expect(await rig.play(chief, team("act", { action: "freeze" }), "this looks very wrong")).toContain("is frozen");
  expect(await rig.play(chief, carryOn, "what happened?")).toContain("asks to lift the freeze");
  expect(await frozen()).toHaveLength(3);
  await rig.answer("1 yes");
  expect(await frozen()).toEqual([]);

  await rig.act("freeze");
  await rig.play(chief, carryOn, "hm");
  await rig.play(chief, carryOn, "False alarm, carry on");
  expect([await frozen(), await approvalsOf(rig)]).toEqual([[], []]);
});

test("a freeze turns down a permission dialog that is open", async () => {
  const { rig, builder } = await start();
  builder.asksBefore = ["Bash"];
  const result = rig.play(builder, bash("touch made"));
  await until("the dialog is in the round", async () => (await approvalsOf(rig)).length === 1);
  await rig.act("freeze");
  expect(await result).toContain(FROZEN);
});

test("a freeze ends a check that is running, and it runs again afterwards", async () => {
  const { rig, builder, slow, began, end } = await start();
  await rig.act("set_check", { name: "slow", value: slow.command });
  const commit = await commitAs(rig, builder, { "cart.js": "" });
  rig.model.on(builder, "report it", team("report", { summary: "Cart", proof: [{ commit }, { check: "slow" }] }));
  await builder.type("report it");
  await began();
  await rig.act("freeze");
  await rig.pass(5 * SECOND);
  end();
  await rig.pass(MINUTE);
  expect(await rig.log({ kind: "proof_checked" })).toEqual([]);
  await rig.act("carry_on");
  await rig.pass(MINUTE);
  expect((await rig.status()).done).toMatchObject([{ tested: true }]);
});

test("a service takes over a freeze that was called while it was away", async () => {
  const { rig, frozen } = await start();
  await rig.settle();
  rig.stopService();
  const project = findTeam(rig.project);
  writePolicyFile(project, { ...readPolicyFile(project), frozen: ["builder"] });
  await rig.startService();
  expect(await frozen()).toEqual(["builder"]);
});

test("a reply reaches the owner during a pause", async () => {
  const { rig, chief, builder } = await start();
  await rig.act("pause");
  rig.model.on(builder, "how far", say("Halfway."));
  await rig.play(chief, team("relay", { to: "builder" }), "how far are you");
  await rig.pass(MINUTE);
  await rig.model.heard(chief, "Halfway.");
});
