import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { checkout } from "../support/checkout.ts";
import { until } from "../support/until.ts";

/**
 * The supervisor of background sessions keeps its helpers in a folder of its own, but they have the rig's home.
 * Those of the developer's own `claude` may be there too, and their environment is none of our business.
 */
function belongsTo(root: string, pid: string) {
  try {
    const folder = `${readlinkSync(`/proc/${pid}/cwd`)}/`;
    if (!folder.startsWith("/tmp/cc-daemon-")) return folder.startsWith(`${root}/`);
    const program = readlinkSync(`/proc/${pid}/exe`);
    if (![root, checkout].some((ours) => program.startsWith(join(ours, "/")))) return false;
    return readFileSync(`/proc/${pid}/environ`, "latin1").split("\0").includes(`HOME=${root}/home`);
  } catch {
    return false;
  }
}

export const runningIn = (folder: string) =>
  readdirSync("/proc").flatMap((pid) => (/^\d+$/.test(pid) && belongsTo(folder, pid) ? Number(pid) : []));

/** For the unused user id that a rig has made its own. Root in a container may not see where those processes run. */
export const runningAs = (uid: number) =>
  readdirSync("/proc").flatMap((pid) => (/^\d+$/.test(pid) && isOwnedBy(uid, pid) ? Number(pid) : []));

function isOwnedBy(uid: number, pid: string) {
  try {
    return readFileSync(`/proc/${pid}/status`, "latin1").includes(`\nUid:\t${uid}\t`);
  } catch {
    return false;
  }
}

export function end(pid: number, signal = "SIGKILL") {
  try {
    process.kill(pid, signal);
  } catch {
    // It has just ended.
  }
}

/**
 * Ends all that runs in a rig's own folder, which only what the rig started does: sessions, their links and commands,
 * tmux and services. It goes by the real folder, wherever a symbolic link or a move has taken a part of it.
 */
export function endAllIn(root: string) {
  return until("nothing runs in the rig's folder", () => {
    const pids = runningIn(root);
    for (const pid of pids) end(pid);
    return pids.length === 0;
  });
}
