// Clients that lose a service all start the next one. Those that lose that race must leave no trace.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, readlinkSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { takeLock } from "../../src/store/database.ts";
import { startRig, until } from "../rig/index.ts";
import { checkout } from "../support/checkout.ts";

test("a service that is late to start does not undo a stop, or bring back a state folder that is gone", async () => {
  const rig = await startRig();
  await rig.team(["builder"]);
  await rig.json("service", "stop");
  const [stateDir] = rig.stateDirs();
  const [marker, lockFile, log] = ["stopped", "service.lock", "service.log"].map((name) => join(stateDir, name));
  const service = join(checkout, "dist/lib/service-main.mjs");
  const start = () => spawn("node", [service, rig.project], { cwd: rig.project, env: rig.env, stdio: "ignore" });

  /** We hold the lock as the winner would, and leave after `meanwhile`. */
  async function whileARivalWaits(meanwhile) {
    rmSync(marker);
    const lock = await until("the lock is free", () => takeLock(lockFile));
    const rival = start();
    const [exited, files] = [once(rival, "exit"), `/proc/${rival.pid}/fd`];
    const isWaiting = () => readdirSync(files).some((fd) => readlinkSync(join(files, fd)) === lockFile);
    await until("the rival waits for the lock, or has given up", () => rival.exitCode !== null || isWaiting());
    meanwhile();
    lock.close();
    await exited;
  }

  const logged = readFileSync(log, "utf8");
  await whileARivalWaits(() => writeFileSync(marker, ""));
  expect(readFileSync(log, "utf8")).toBe(logged);

  await whileARivalWaits(() => rmSync(stateDir, { recursive: true }));
  expect(existsSync(stateDir)).toBe(false);
  await once(start(), "exit");
  expect(existsSync(stateDir)).toBe(false);
});
