import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { errorCode } from "./files.ts";

const isLinux = process.platform === "linux";

function fromProc(pid: number, file: string): string | null {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return null;
  }
}

/** The fields of /proc/<pid>/stat from the state on. The name before them may hold spaces and brackets. */
function statFields(pid: number): string[] {
  const stat = fromProc(pid, "stat") ?? "";
  return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
}

const onWindows = { ppid: "ParentProcessId", args: "CommandLine", lstart: "CreationDate.ToString('o')" };

/** Without /proc, each question costs a process. */
function ask(pid: number, field: keyof typeof onWindows): string {
  const [program, ...args] =
    process.platform === "win32"
      ? [
          "powershell",
          "-NoProfile",
          "-Command",
          `(Get-CimInstance Win32_Process -Filter 'ProcessId=${pid}').${onWindows[field]}`,
        ]
      : ["ps", "-ww", "-o", `${field}=`, "-p", String(pid)];
  try {
    return execFileSync(program, args, {
      encoding: "utf8",
      env: { ...process.env, LC_ALL: "C" },
      stdio: "pipe",
    }).trim();
  } catch {
    return "";
  }
}

/** A pid alone proves nothing: it may have been given to another process since. */
export type Identity = { pid: number; startedAt: number; procStart?: string | undefined };

const startedInTime = new Map<string, boolean>();

export function isAlive({ pid, startedAt, procStart }: Identity): boolean {
  if (isLinux) {
    const fields = statFields(pid);
    return fields.length > 19 && fields[0] !== "Z" && (procStart === undefined || fields[19] === procStart);
  }
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (errorCode(error) !== "EPERM") return false;
  }
  const key = `${pid}@${startedAt}`;
  // A process that took over the pid began after the session did.
  const verdict = startedInTime.get(key) ?? !(Date.parse(ask(pid, "lstart")) > startedAt + 2000);
  startedInTime.set(key, verdict);
  return verdict;
}

export function ancestors(): number[] {
  const pids: number[] = [];
  for (
    let pid = process.ppid;
    pid > 1 && !pids.includes(pid);
    pid = Number(isLinux ? statFields(pid)[1] : ask(pid, "ppid"))
  ) {
    pids.push(pid);
  }
  return pids;
}

/** A process's arguments. Where the system has joined them with spaces, every tail of that line, since a prompt comes last. */
export function argumentsOf(pid: number): string[] {
  if (isLinux) return (fromProc(pid, "cmdline") ?? "").split("\0").slice(1);
  const words = ask(pid, "args").split(" ");
  return [...words, ...words.slice(0, 50).map((_, index) => words.slice(index).join(" "))];
}
