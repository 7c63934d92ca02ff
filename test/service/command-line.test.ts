import { expect, test } from "vitest";
import { startInProcess } from "../fake/index.ts";

test("a command that is refused names the cause, and changes nothing", async () => {
  const rig = await startInProcess();
  await rig.team(["builder"]);
  await rig.settle();
  const journal = await rig.log();

  await expect(rig.tell("builder", " \n")).rejects.toThrow("The text is empty");
  await expect(rig.answer("7 yes")).rejects.toThrow("Question 7 is not open");
  await expect(rig.answer("sounds good")).rejects.toThrow("not clearly a list of answers");
  await expect(rig.act("add_member", { name: "The-Owner" })).rejects.toThrow("could be taken for the owner");
  await expect(rig.act("add_member", { name: "BUILDER" })).rejects.toThrow("already has");
  await expect(rig.set({ "Status page": "../outside.md" })).rejects.toThrow("inside the project");
  await rig.settle();
  expect(await rig.log()).toEqual(journal);
});

test("twenty messages at once each get an id of their own", async () => {
  const rig = await startInProcess();
  await rig.team(["builder"], ["builder"]);
  const told = await Promise.all(Array.from({ length: 20 }, (_, index) => rig.tell("builder", `message ${index}`)));
  expect(new Set(told.map((it) => it.id)).size).toBe(20);
  await rig.allRead();
});

test("a setting that is changed is shown alone, as it is", async () => {
  const rig = await startInProcess();
  await rig.team(["builder"]);
  expect(await rig.text("act", { action: "set", setting: "mark", value: "❓" })).toMatch(
    /^Setting.*\nMark for questions +❓ +mark$/,
  );
});
