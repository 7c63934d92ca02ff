import { readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../test/support/scratch.ts";
import { keepNewest } from "../project/files.ts";
import { runCheck } from "./effects/checks.ts";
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

test("of a check's output only the end is kept", async () => {
  const root = scratchFolder();
  const check = { name: "test", command: "yes noise | head -c 50000000; echo the cause; exit 3" };
  const log = join(root, "check.log");
  const { tail } = await runCheck({ root, gitDir: null }, { check, folder: root, commit: null, limitMs: 50_000, log });
  expect(statSync(log).size).toBeLessThan(1.1 * MB);
  expect(tail).toHaveLength(3000);
  expect(tail).toContain("the cause\n\n[exit 3]");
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
