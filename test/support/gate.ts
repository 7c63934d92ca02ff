// What the tests of the gate share, with real sessions and with fake ones.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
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

export const approvalsOf = async (rig) => (await rig.status()).questions.filter((it) => it.kind === "approval");

/** Of a real session, and for good: over stream-json Claude Code would start it again. */
export async function killLink(rig, session) {
  writeFileSync(join(rig.env.HOME, ".local/share/chief-of-staff/app/link.mjs"), "process.exit(1);");
  const link = session.linkPid();
  process.kill(link, "SIGKILL");
  await until("the link has died", () => !isRunning(link));
}
