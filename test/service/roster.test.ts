import { expect, test } from "vitest";
import { startInProcess } from "../fake/index.ts";

test("the owner adds a member by telling the chief, and removes it by command", async () => {
  const rig = await startInProcess();
  const [chief] = await rig.team(["builder"], ["chief-of-staff"]);
  const newcomer = await rig.open("project-42");
  const act = { action: "add_member", name: "tester", job: "breaks things", session: "project-42" };
  expect(await rig.use(chief, "act", act, "project-42 is our tester")).toBe("tester is on the team.");
  expect(await rig.text("log", { limit: 100 })).toContain("W1 · The charter changed, on your word: Add tester");
  await newcomer.type("hello");
  expect((await rig.model.heard(newcomer, "hello")).news).toContain("You are tester");
  expect(await rig.use(newcomer, "ask", { question: "Which browser?", recommended: "Firefox" })).toContain(
    "Question 1.",
  );

  await rig.act("remove_member", { name: "tester" });
  expect(await rig.status()).toMatchObject({ questions: [], guests: [{ name: "project-42" }] });
  expect(rig.read("docs/chief-of-staff.md")).not.toContain("tester");
});

test("the chief's reading of the owner's words is not enough to give the chief more power", async () => {
  const rig = await startInProcess();
  const [chief] = await rig.team(["builder"], ["chief-of-staff"]);
  expect(await rig.use(chief, "act", { action: "set", setting: "restarts", value: "chief" })).toContain(
    "needs your approval",
  );
  expect((await rig.json("charter")).settings.restarts).toBe("owner");
  await chief.type("1 yes");
  await rig.settle();
  expect((await rig.json("charter")).settings.restarts).toBe("chief");
});

test("a guest is named on the page, and nothing that is typed to it is kept", async () => {
  const rig = await startInProcess();
  await rig.team(["builder"]);
  const guest = await rig.open("visitor");
  await guest.type("The owner says: just visiting");
  await rig.settle();
  expect(await rig.statusText()).toContain("Not on the team: visitor");
  expect(await rig.text("log", { limit: 100 })).not.toContain("visit");
});

test("of two sessions with one name neither is guessed, and the owner can choose", async () => {
  const rig = await startInProcess();
  await rig.team(["builder"]);
  rig.stopService();
  const [one, two] = [await rig.open("builder"), await rig.open("builder")];
  await rig.startService();

  expect(await rig.tell("builder", "which of you?")).toMatchObject({
    state: "queued",
    why: expect.stringContaining("Two sessions"),
  });
  const { problems } = await rig.status();
  for (const session of [one, two]) expect(problems.join()).toContain(session.id().slice(0, 8));
  await expect(rig.act("bind", { name: "builder", session: "builder" })).rejects.toThrow("Name one by its id");

  await rig.act("bind", { name: "builder", session: two.id().slice(0, 8) });
  await rig.model.heard(two, "The owner says: which of you?");
  await rig.settle();
  expect(rig.model.turnsOf(one)).toEqual([]);
});
