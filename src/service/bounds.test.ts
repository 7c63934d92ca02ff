import { readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "../../test/support/scratch.ts";
import { keepNewest } from "../project/files.ts";
import { runCommand } from "./proof/command.ts";
import { logTo } from "./runtime/log.ts";

const MB = 2 ** 20;

test("the log stays at two files of about a megabyte, however much goes wrong", () => {
  const folder = scratchFolder();
  const log = logTo(join(folder, "service.log"));
  for (let count = 1; count <= 500; count++)
    log(`Fault ${count}`, new Error("x".repeat(count === 499 ? 5 * MB : 20_000)));
  expect(readdirSync(folder)).toEqual(["service.log", "service.log.old"]);
  for (const name of readdirSync(folder)) expect(statSync(join(folder, name)).size).toBeLessThan(1.1 * MB);
  expect(readFileSync(join(folder, "service.log"), "utf8")).toContain("Fault 500");
});

const run = (command: string, folder: string, limitMs: number) =>
  runCommand(command, { folder, env: process.env, limitMs, leaving: new AbortController().signal });

test("of a check's output only the end is kept", async () => {
  const { output } = await run("yes noise | head -c 50000000; echo the cause; exit 3", scratchFolder(), 50_000);
  expect(output.length).toBeLessThan(1.1 * MB);
  expect(output).toMatch(/the cause\n\n\[exit 3]\n$/);
});

test("time in which the computer sleeps does not count against a check's limit", async () => {
  const folder = scratchFolder();
  // To a process, sleep is an hour in which no timer fired: the clock has moved, and each timer is then late once.
  vi.useFakeTimers({ toFake: ["Date", "performance", "setTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const result = run("until [ -e woken ]; do sleep 0.01; done", folder, 60_000);
  vi.advanceTimersByTime(3_600_000);
  writeFileSync(join(folder, "woken"), "");
  expect((await result).fault).toBe(null);
});

test.each([
  [{ files: 2 }, ["c", "d"]],
  [{ bytes: 35 }, ["b", "c", "d"]],
  [{ bytes: 5 }, ["d"]],
])("a folder kept to %j loses its oldest files", (most, left) => {
  const folder = scratchFolder();
  for (const [age, name] of ["a", "b", "c", "d"].entries()) {
    writeFileSync(join(folder, name), "ten bytes.");
    utimesSync(join(folder, name), age, age);
  }
  keepNewest(folder, most);
  expect(readdirSync(folder)).toEqual(left);
});
