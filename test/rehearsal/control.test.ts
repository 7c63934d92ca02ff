import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { runningIn } from "../rig/processes.ts";
import { checkout } from "../support/checkout.ts";
import { leaveOutFor } from "../support/programs.ts";
import { scratchFolder } from "../support/scratch.ts";

test("the control script plays the model and the owner, counts the day, and leaves nothing", async () => {
  if (process.platform !== "linux") leaveOutFor("Linux");
  const saved = scratchFolder();
  const args = [join(checkout, "scripts/rehearse.mjs"), "--set-up", "--json", "--save", saved];
  const rehearsal = spawn(process.execPath, args, { env: { PATH: process.env.PATH } });
  const exited = once(rehearsal, "exit");
  onTestFinished(async () => {
    rehearsal.kill();
    await exited;
  });
  const { script } = JSON.parse(String((await once(rehearsal.stdout, "data"))[0]));
  const control = (line: string, input = "") =>
    new Promise((resolve) => {
      const child = execFile(script, line.split(" "), (error, out, errors) => resolve(error ? `! ${errors}` : out));
      child.stdin.on("error", () => {}).end(input);
    });

  const typing = control("type", "What does a third of 100 come to?");
  const request = await control("next chief");
  expect(request).toMatch(/Working folder.*Bash\(command.*--- team tools ---\n@\w+: .*a third of 100/s);
  expect(request).toContain("hook additional context");
  expect(request).not.toMatch(/Available agent types|Attribution|# Environment/);
  expect(await control("reply chief", "@nonsense")).toMatch(/^! .*still held/s);
  const results = await control("reply chief", "Looking.\n@Read tip.js\n@Bash node tip.js 100 0 3\ngit status -sb");
  expect(results).toMatch(/result of Read.*result of Bash.*Person 3: 33.33\n## main...origin\/main/s);
  expect(results).not.toContain("team tools");
  await control("reply chief --wait 0", "It loses a cent.");
  expect(await typing).toMatch(/^--- chief ---\nLooking.\n--- chief ---\nIt loses a cent.\n/m);

  await control("chief tell chief-of-staff ping");
  expect(await control("next chief")).toContain("ping");
  await control("reply chief --wait 0", "Pong.");
  expect(await control("read")).toContain("Pong.");
  const { day } = JSON.parse(await control("figures --json"));
  expect(day).toMatchObject({ ownerMessages: 1, wakeUps: 1, wakeUpRequests: 1, requests: { "chief-of-staff": 3 } });
  expect(day.lines.all - day.lines.stopHook - day.lines.otherHooks).toBe(3);

  expect(await control("end")).toMatch(/The owner's messages +0 +1\n/);
  expect(await exited).toEqual([0, null]);
  expect([existsSync(dirname(script)), runningIn(dirname(script))]).toEqual([false, []]);
  expect(readFileSync(join(saved, "model-chief-of-staff.txt"), "utf8")).toContain('@Read {"file_path":"tip.js"}');
});
