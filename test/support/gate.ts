// What the tests of the gate share, with real sessions and with fake ones.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { TICK_MS } from "../../src/service/observe/tool-runs.ts";
import { call } from "../../src/stage/steps.ts";
import { isRunning } from "../rig/sessions.ts";
import { until } from "./until.ts";

export const bash = (command: string) => call("Bash", { command });
export const PUSH = bash("git push origin main");

/** Gives the project a bare remote on disk. Returns a function that tells which commits have been pushed to it. */
export async function addRemote({ root, git }) {
  const remote = join(root, "remote.git");
  await git("init", "-q", "--bare", remote);
  await git("remote", "add", "origin", remote);
  return () => git("-C", remote, "for-each-ref", "--format=%(objectname)");
}

/** Files are stamped by a coarse clock, so only one that is made a tick away from every tool's run is surely not that tool's. */
export async function ownerSaves(rig, path: string) {
  const tickPasses = (from: number) => until("the files' clock has moved on", () => Date.now() > from + TICK_MS + 1);
  await tickPasses(Date.now());
  rig.write(path, "The owner's");
  await tickPasses(Date.now());
}

export const approvalsOf = async (rig) => (await rig.status()).questions.filter((it) => it.kind === "approval");

/** Of a real session, and for good: over stream-json Claude Code would start it again. */
export async function killLink(rig, session) {
  writeFileSync(join(rig.env.HOME, ".local/share/chief-of-staff/app/link.mjs"), "process.exit(1);");
  const link = session.linkPid();
  process.kill(link, "SIGKILL");
  await until("the link has died", () => !isRunning(link));
}
