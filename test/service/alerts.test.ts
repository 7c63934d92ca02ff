import { expect, test } from "vitest";
import { SECOND, startInProcess, team } from "../fake/index.ts";

test("an alert that fails is visible, and each kind can be switched off", async () => {
  const rig = await startInProcess();
  const [builder] = await rig.team(["builder"], ["builder"]);
  async function ask(question: string, more) {
    await rig.use(builder, "ask", { question, recommended: "Yes", ...more });
    await rig.pass(5 * SECOND);
  }
  rig.desktopFailure = "no desktop";
  await ask("First?", { blocks: "the build" });
  await rig.problem("A notification could not be shown: no desktop");

  rig.desktopFailure = null;
  await rig.set({ notifyBlocked: "no" });
  await ask("Second?", { blocks: "the build" });
  await ask("-u <b>The disk</b> is failing", { risk: true });
  await rig.pass(60 * SECOND);
  expect(rig.alerts()).toEqual(["(urgent) project: something is at risk: 🔴 3. -u <b>The disk</b> is failing"]);
  expect((await rig.status()).problems).toEqual([]);
});

test("the test notification waits for the owner's word, and is no question of the round", async () => {
  const rig = await startInProcess();
  const [builder] = await rig.team(["builder"], ["builder"]);
  await rig.pass(60 * SECOND);
  expect([rig.alerts(), await rig.json("alerts")]).toMatchObject([[], { state: "untested", settled: false }]);

  rig.desktopFailure = "no desktop";
  expect(await rig.text("alertsTest", {})).toMatch(/could not be shown: no desktop.*alerts test.*chief phone on/s);
  rig.desktopFailure = null;
  expect(await rig.json("alertsTest")).toMatchObject({ state: "sent", settled: false, fix: [] });
  expect(rig.alerts()).toEqual([expect.stringContaining("project: a test")]);
  expect(await rig.status()).toMatchObject({ questions: [], problems: [] });
  expect(await rig.text("status", { json: false, marksAsSeen: false })).toContain("Nothing needs you");
  expect(await rig.use(builder, "ask", { question: "Ship?", recommended: "Yes" })).toContain("Question 1.");

  expect(await rig.text("alertsAnswer", { answer: "missed" })).toMatch(/did not appear.*Do Not Disturb/is);
  await rig.json("alertsAnswer", { answer: "seen" });
  await rig.restartService();
  expect(await rig.json("alerts")).toMatchObject({ state: "seen", settled: true, fix: [] });
});

test("the chief sends a test notification, and cannot say for the owner that it appeared", async () => {
  const rig = await startInProcess();
  const [chief] = await rig.team(["builder"], ["chief-of-staff"]);
  const step = (value?: string) => ({ action: "test_alert", value });
  rig.model.on(chief, "do alerts work?", team("act", step()), team("act", step("seen")));
  await chief.type("do alerts work?");
  await rig.model.heard(chief, "test_alert and `value`: seen or missed");
  await rig.model.heard(chief, "the owner has not yet said");
  await rig.settle();
  expect([rig.alerts().length, (await rig.json("alerts")).state]).toEqual([1, "sent"]);

  expect(await rig.use(chief, "act", step("missed"), "nothing appeared")).toMatch(/Do Not Disturb.*your phone/is);
  expect(await rig.use(chief, "act", step("seen"), "oh, there it is")).toContain("you saw the test");
});
