import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.ts";
import { until } from "../../../test/support/until.ts";
import { holdAwake, inhibitorOn } from "./awake.ts";

const [name, ...args] = inhibitorOn(process.platform);

/** Puts a script in the place of the system's program, or with null takes that away. Returns a reader of what it logs. */
function standIn(script: string | null) {
  const folder = scratchFolder();
  const log = join(folder, "log");
  writeFileSync(log, "");
  if (script) writeFileSync(join(folder, name), `#!/bin/sh\nlog="${log}"\n${script}\n`, { mode: 0o755 });
  vi.stubEnv("PATH", folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  return () => readFileSync(log, "utf8");
}

test("the system's program runs until it is let go", async () => {
  const log = standIn('echo "$*" >"$log"; read -r line; echo; read -r line; echo ended >"$log"');
  const { failure, release } = holdAwake();
  expect([await failure, log()]).toEqual([null, `${args.join(" ")}\n`]);
  release();
  await until("it has ended", () => log() === "ended\n");
});

test.for([
  [null, "not installed"],
  ["exit 1", "exit 1"],
])("a program that is %j is a failure with its cause", async ([script, cause]) => {
  standIn(script);
  expect(await holdAwake().failure).toBe(`${name}: ${cause}`);
});
