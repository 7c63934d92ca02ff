import { execFile } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { inFolder } from "../claude/environment.ts";
import { launcher, linksFolder } from "../project/app.ts";
import { writeAtomically } from "../project/files.ts";

// The parent may have gone by the time that we leave.
const announcement = join(linksFolder(), String(process.ppid));

/** Tells plugin/hooks/guard.sh that this session's link is alive, so that it need start nothing. */
export function announceLink(): void {
  try {
    writeAtomically(announcement, `${process.pid}\n`);
  } catch {
    // The guard then runs for every call, which is slower and as safe.
  }
}

export const withdrawAnnouncement = (): void => rmSync(announcement, { force: true });

/** The gate's verdict without the service. The classifier runs in a process of its own, to keep the link small. */
export function judgeOffline(args: unknown, root: string | undefined): Promise<string | null> {
  return new Promise((resolve) => {
    const options = { timeout: 20_000, env: root ? inFolder(root) : process.env };
    const guard = execFile(process.execPath, [launcher("guard"), "--offline"], options, (error, out) =>
      resolve(error ? null : out),
    );
    guard.stdin?.on("error", () => {}).end(JSON.stringify(args));
  });
}
