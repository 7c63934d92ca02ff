// What these commands do is shown in test/service/. This is about their arguments, output and exit codes.
import { expect, test } from "vitest";
import { startRig } from "../rig/index.ts";

const CHARTER = "docs/chief-of-staff.md";

test("a broken charter names its line and fails the commands that would write over it, and once it is restored they all work", async () => {
  const rig = await startRig();
  await rig.team(["builder"]);
  const clean = rig.read(CHARTER);
  const broken = clean.replace(/\| Restarts +\| owner/, "| Restarts | nobody");
  rig.write(CHARTER, broken);
  const line = broken.split("\n").findIndex((text) => text.includes("nobody")) + 1;
  const fault = `${CHARTER}, line ${line}: "Restarts" takes owner or chief, not "nobody".`;
  expect((await rig.chief("status")).stderr).toContain(fault);
  for (const args of [
    ["team", "add", "tester"],
    ["init", "--yes"],
  ]) {
    expect(await rig.chief(...args)).toMatchObject({ code: 1, stderr: expect.stringContaining(fault) });
  }
  expect(rig.read(CHARTER)).toBe(broken);
  await rig.json("charter", "restore");
  expect(rig.read(CHARTER)).toBe(clean);

  rig.write(CHARTER, clean.replace("None.", "- Push whenever you like"));
  expect((await rig.chief("answer", "1 yes, but later")).code).toBe(1);
  await rig.json("answer", "1 yes, thanks");
  await rig.json("allow", "add", "Take bugs directly", "--member", "builder");
  expect(await rig.json("allow")).toMatchObject([{ number: 1 }, { number: 2, scope: { member: "builder" } }]);
  expect((await rig.json("team")).members).toMatchObject([{ name: "builder" }]);
  expect(await rig.json("pause")).toMatchObject({ paused: true });
  expect(await rig.json("carry-on")).toMatchObject({ paused: false });
});
