import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, longCall, MINUTE, say, startInProcess } from "../fake/index.ts";
import { commitAs } from "../support/proof.ts";

const CHARTER = "docs/chief-of-staff.md";

/** `clean` is the charter with notes of the owner's own, which must survive whatever we write. */
async function startWithCharter() {
  const rig = await startInProcess();
  await rig.team(["builder"]);
  return { rig, clean: `${rig.read(CHARTER)}\n## My notes\n\nKeep this.\n` };
}

test("a charter that is only laid out differently, or is missing, asks nothing", async () => {
  const { rig, clean } = await startWithCharter();
  rig.write(CHARTER, `\ufeff${clean.toUpperCase().replaceAll("\n", " \r\n\r\n")}`);
  expect(await rig.status()).toMatchObject({ questions: [], problems: [] });
  rmSync(join(rig.project, CHARTER));
  expect(await rig.status()).toMatchObject({ questions: [], problems: [] });
});

test("an edited charter is one approval, and changes nothing until a plain yes", async () => {
  const { rig, clean } = await startWithCharter();
  const members = async () => (await rig.json("team")).members.map((it) => it.name);
  rig.write(CHARTER, clean.replace(/\| builder.*\n/, "$&| tester | breaks things | haiku |\n"));
  expect((await rig.status()).questions).toMatchObject([
    { number: 1, kind: "approval", text: expect.stringContaining("Add tester") },
  ]);
  for (const unclear of ["yes to all", "1 yes, but later"]) await expect(rig.answer(unclear)).rejects.toThrow();
  expect(await members()).toEqual(["builder"]);
  await rig.answer("1 yes, thanks");
  expect(await members()).toEqual(["builder", "tester"]);

  await rig.act("remove_member", { name: "tester" });
  expect(rig.read(CHARTER)).toBe(clean);
});

test("an edit that the owner declined is a problem until the file is restored", async () => {
  const { rig, clean } = await startWithCharter();
  rig.write(CHARTER, clean.replace("None.", "- Push whenever you like"));
  await rig.settle();
  await rig.answer("1 no");
  expect(await rig.status()).toMatchObject({ questions: [], problems: [expect.stringContaining("that you declined")] });
  expect((await rig.json("restoreCharter")).permissions).toEqual([]);
  expect(rig.read(CHARTER)).toBe(clean);
});

/** A team whose charter is committed, with the builder in the middle of something in the main checkout. */
async function startAtWork() {
  const rig = await startInProcess();
  const [builder] = await rig.team(["builder"], ["builder"], { commitPage: true });
  const job = longCall(call("Bash", { command: "true" }));
  rig.model.on(builder, "work", job.step, say("Finished."));
  await builder.type("work");
  await rig.settle();
  const subjects = async () => (await rig.git("log", "--format=%s")).split("\n");
  return { rig, job, subjects };
}

test("a change is in force at once, and its file and commit follow when the checkout is free", async () => {
  const { rig, job, subjects } = await startAtWork();
  const { json, warning } = await rig.command("act", { action: "add_member", name: "tester" });
  expect([json.members.length, warning]).toEqual([2, expect.stringContaining("follows once nobody has open work")]);
  const isUntouched = async () => {
    await rig.pass(MINUTE);
    expect([rig.read(CHARTER).includes("tester"), (await subjects()).length]).toEqual([false, 2]);
    expect(await rig.status()).toMatchObject({ questions: [], problems: [] });
  };
  await isUntouched();

  rig.write("README.md", "An edit\n");
  job.finish();
  await isUntouched();
  await rig.git("switch", "-c", "feature");
  await rig.git("checkout", "README.md");
  await isUntouched();

  await rig.git("config", "commit.gpgSign", "true");
  await rig.git("config", "gpg.program", "false");
  rig.write("scratch.txt", "");
  await rig.git("switch", "main");
  await rig.pass(MINUTE);
  expect(await rig.git("show", `HEAD:${CHARTER}`)).toContain("tester");
  expect([(await subjects())[0], await rig.git("status", "--short")]).toEqual([
    "Update the team's charter",
    "?? scratch.txt",
  ]);
  await rig.git("diff-index", "--quiet", "HEAD");

  await rig.git("switch", "feature");
  expect((await rig.status()).questions, "a branch from before the change is no edit").toEqual([]);
});

test("an edit of a file that is behind is asked about alone, and neither change is lost", async () => {
  const { rig, job } = await startAtWork();
  await rig.act("add_member", { name: "tester" });
  rig.write(CHARTER, rig.read(CHARTER).replace("None.", "- Fix typos freely"));
  job.finish();
  await rig.pass(MINUTE);
  const [{ text }] = (await rig.status()).questions;
  expect([text.includes("Fix typos"), text.includes("tester")]).toEqual([true, false]);
  await rig.answer("1 yes");
  expect(await rig.git("show", `HEAD:${CHARTER}`)).toMatch(/tester.*Fix typos/s);
  expect([(await rig.status()).questions, await rig.git("status", "--short")]).toEqual([[], ""]);
});

test("our commit does not land on one that is still with its reviewer", async () => {
  const rig = await startInProcess();
  const [builder] = await rig.team(["builder", "reviewer"], ["builder"], { commitPage: true });
  const commit = await commitAs(rig, builder, { "a.txt": "a" });
  await rig.use(builder, "report", { summary: "A", proof: [{ commit }], next: "reviewer" });
  await rig.act("add_member", { name: "tester" });
  await rig.pass(MINUTE);
  expect(await rig.git("rev-parse", "HEAD")).toBe(commit);
});

test("an untracked charter that is in a stash is not written until it is back", async () => {
  const { rig } = await startWithCharter();
  await rig.git("stash", "--include-untracked");
  await rig.act("add_member", { name: "tester" });
  await rig.git("stash", "pop");
  await rig.pass(MINUTE);
  expect([rig.read(CHARTER), (await rig.status()).questions]).toEqual([expect.stringContaining("tester"), []]);
});
