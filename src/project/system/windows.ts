import { spawn, spawnSync } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";
import { processesIn } from "./process-table.ts";
import type { System } from "./system.ts";
import type { Kernel } from "./windows-kernel.ts";
import { findProgram, POWERSHELL_OPTIONS, shellFor } from "./windows-programs.ts";

/** As Windows programs read their command line: backslashes are literal, except before a quotation mark. */
function splitCommandLine(line: string): string[] {
  const words = line.match(/(?:\\\\|\\"|"(?:\\\\|\\"|[^"])*"?|[^\s"])+/g) ?? [];
  const unquote = (_: string, slashes: string) => "\\".repeat(slashes.length >> 1) + (slashes.length % 2 ? '"' : "");
  return words.slice(1).map((word) => word.replace(/(\\*)"/g, unquote));
}

const TOAST = [
  "$kind = [Windows.UI.Notifications.ToastNotificationManager, Windows.UI.Notifications, ContentType = WindowsRuntime]",
  "$xml = $kind::GetTemplateContent('ToastText02')",
  "$lines = $xml.GetElementsByTagName('text')",
  "$lines.Item(0).InnerText = $env:CHIEF_TITLE",
  "$lines.Item(1).InnerText = $env:CHIEF_BODY",
  "$app = '{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\\WindowsPowerShell\\v1.0\\powershell.exe'",
  "$kind::CreateToastNotifier($app).Show([Windows.UI.Notifications.ToastNotification]::new($xml))",
].join("; ");

/** Under %LOCALAPPDATA%: where Windows really puts a file that anything inside Claude's desktop app makes in AppData. */
export const PRIVATE_STORE = join("Packages", "Claude_pzs8sxrjxfjjc", "LocalCache");

export const windowsOver = (kernel: Kernel): System => ({
  name: "windows",
  isPosix: false,
  findProgram,

  // A chat in the app and a terminal see the same files only outside AppData.
  userFolders() {
    const local = process.env.LOCALAPPDATA || join(homedir(), "AppData", "Local");
    return {
      state: join(homedir(), ".local", "state"),
      data: join(homedir(), ".local", "share"),
      former: [local, join(local, PRIVATE_STORE, "Local")],
    };
  },

  processes: processesIn({
    look: () => kernel.rowOf,
    argumentsOf: (pid) => splitCommandLine(kernel.commandLineOf(pid) ?? ""),
  }),

  startInShell(command, { cwd, env }) {
    const shell = shellFor(command, env);
    const child = spawn(shell.program, shell.args, {
      cwd,
      env: { ...env, ...shell.env },
      stdio: ["ignore", "pipe", "pipe"],
      windowsHide: true,
    });
    const endJob = child.pid ? kernel.confine(child.pid) : null;
    return {
      child,
      endAll() {
        endJob?.();
        child.kill();
      },
    };
  },

  endTree: (pid) => void spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { windowsHide: true }),

  notifier: "powershell",
  notification: ({ title, body }) => ({
    args: [...POWERSHELL_OPTIONS, "-Command", TOAST],
    env: { CHIEF_TITLE: title, CHIEF_BODY: body },
  }),

  holdAwake: () => ({
    failure: Promise.resolve(kernel.keepAwake(true) ? null : "SetThreadExecutionState: refused"),
    release: () => void kernel.keepAwake(false),
  }),

  browser: () => ["rundll32", "url.dll,FileProtocolHandler"],
});
