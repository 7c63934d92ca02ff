import { readdirSync, readlinkSync } from "node:fs";
import { until } from "../support/until.ts";

function folderOf(pid: string) {
  try {
    return readlinkSync(`/proc/${pid}/cwd`);
  } catch {
    return null;
  }
}

/**
 * Ends all that runs in a rig's own folder, which only what the rig started does: sessions, their links and commands,
 * tmux and services. It goes by the real folder, wherever a symbolic link or a move has taken a part of it.
 */
export function endAllIn(root: string) {
  return until("nothing runs in the rig's folder", () => {
    const pids = readdirSync("/proc").filter((pid) => /^\d+$/.test(pid) && `${folderOf(pid)}/`.startsWith(`${root}/`));
    for (const pid of pids) {
      try {
        process.kill(Number(pid), "SIGKILL");
      } catch {
        // It has just ended.
      }
    }
    return pids.length === 0;
  });
}
