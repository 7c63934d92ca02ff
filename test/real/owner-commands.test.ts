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

test("jobs are added, moved and dropped by command, and bad input names its cause", async () => {
  const rig = await startRig();
  await rig.team(["builder", "tester"]);
  const order = (jobs) => jobs.map(({ id, member }) => `${id} ${member}`);
  const text = "- one job\n- with two points";
  expect(await rig.json("job", "add", "builder", text)).toMatchObject({ id: "J1", text, state: "queued" });
  expect(await rig.json("job", "add", "builder", "--list", "--after", "J1", "1. a 2. b")).toMatchObject([
    { text: "a", after: ["J1"] },
    { text: "b", after: ["J1"] },
  ]);
  await rig.json("job", "move", "J3", "first", "--after", "none");
  expect(order(await rig.json("job", "move", "2", "tester"))).toEqual(["J3 builder", "J1 builder", "J2 tester"]);
  expect((await rig.json("job", "drop", "J3")).at(-1)).toMatchObject({ id: "J3", state: "dropped" });

  const before = await rig.json("job");
  const failures = [
    [["job", "add", "nobody", "x"], 1, 'No member is called "nobody"'],
    [["job", "move", "J1", "--after", "J2"], 1, "in a circle: J1 → J2 → J1"],
    [["job", "drop", "J1", "J9"], 1, 'There is no job "J9"'],
    [["charter", "set", "dailyBudget", "lots"], 1, "such as $20 or 5M tokens"],
    [["cost", "--since", "ages"], 2, "It must be a date"],
  ];
  const outcomes = await Promise.all(failures.map(([args]) => rig.chief(...args)));
  expect(outcomes).toMatchObject(failures.map(([, code, why]) => ({ code, stderr: expect.stringContaining(why) })));
  expect(await rig.json("job")).toEqual(before);
});
