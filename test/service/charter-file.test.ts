import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startInProcess } from "../fake/index.ts";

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
