import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.ts";
import { until } from "../../../test/support/until.ts";
import { linux } from "./linux.ts";
import { macos } from "./macos.ts";

/** Puts a script in the place of the system's program, or with null takes that away. Returns a reader of what it logs. */
function standIn(name: string, script: string | null) {
  const folder = scratchFolder();
  const log = join(folder, "log");
  writeFileSync(log, "");
  if (script) writeFileSync(join(folder, name), `#!/bin/sh\nlog="${log}"\n${script}\n`, { mode: 0o755 });
  vi.stubEnv("PATH", folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  return () => readFileSync(log, "utf8");
}

test.for([
  ["systemd-inhibit", linux, "--what=idle --who=chief-of-staff --why=The team has open work cat"],
  ["caffeinate", macos, "-i cat"],
])("%s runs until it is let go", async ([name, { holdAwake }, args]) => {
  const log = standIn(name, 'echo "$*" >"$log"; read -r line; echo; read -r line; echo ended >"$log"');
  const { failure, release } = holdAwake();
  expect([await failure, log()]).toEqual([null, `${args}\n`]);
  release();
  await until("it has ended", () => log() === "ended\n");
});

test.for([
  [null, "not installed"],
  ["exit 1", "exit 1"],
])("a program that is %j is a failure with its cause", async ([script, cause]) => {
  standIn("caffeinate", script);
  expect(await macos.holdAwake().failure).toBe(`caffeinate: ${cause}`);
});
