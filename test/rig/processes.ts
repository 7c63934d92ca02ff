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

export function end(pid: number) {
  try {
    process.kill(pid, "SIGKILL");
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
