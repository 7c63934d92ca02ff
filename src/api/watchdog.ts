// Ends a service that has stopped answering, so that its clients start the next. All that matters is stored.
import { appendFile } from "node:fs/promises";
import { readJson } from "../project/files.ts";
import type { Project } from "../project/locate.ts";
import { type Identity, isAlive, isSuspended } from "../project/processes.ts";
import { identityPath, logPath } from "./address.ts";
import type { Peer } from "./rpc.ts";

// In seconds, which are counted and not read from a clock: the time for which a laptop slept is nobody's silence.
const PING_WHEN_IDLE_EVERY = 10;
const SUSPENDED_FOR = 1;
/** It has one thread, and may really be at work. */
const SILENT_FOR = 15;

function endIfHung(project: Project, silentFor: number): void {
  const service = readJson(identityPath(project)) as Identity | undefined;
  if (!service || silentFor < (isSuspended(service.pid) ? SUSPENDED_FOR : SILENT_FOR) || !isAlive(service)) return;
  try {
    process.kill(service.pid, "SIGKILL");
  } catch {
    // Another client was quicker.
    return;
  }
  const line = `${new Date().toISOString()} Replaced: it did not answer for ${silentFor} s\n`;
  appendFile(logPath(project), line).catch(() => {});
}

/** A request may rightly take hours, so it is a ping beside it that tells a slow answer from none. */
export function watchService(project: Project, peer: Peer): void {
  let seconds = 0;
  let pingedAt: number | null = null;
  const heard = () => {
    pingedAt = null;
  };
  const timer = setInterval(() => {
    seconds++;
    if (pingedAt !== null) endIfHung(project, seconds - pingedAt);
    else if (peer.isWaiting || seconds % PING_WHEN_IDLE_EVERY === 0) {
      pingedAt = seconds;
      peer.request("ping", {}).then(heard, heard);
    }
  }, 1000).unref();
  void peer.closed.then(() => clearInterval(timer));
}
