// Finding programs and a shell on Windows.
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isRunnable, readText } from "../files.ts";
import type { Invocation, Program } from "./system.ts";

/**
 * Only cmd.exe can run npm's `.cmd` shim, and it would read our arguments as commands. So we run what the shim runs.
 */
function behindShim(shim: string): Program | null {
  const target = /"%(?:dp0%|~dp0)\\([^"]+)"\s+%\*/.exec(readText(shim) ?? "")?.[1];
  const path = target && join(dirname(shim), ...target.split("\\"));
  if (!path || !existsSync(path)) return null;
  return path.endsWith(".exe") ? [path] : [process.execPath, path];
}

export function findProgram(name: string, path: string): Program | null {
  for (const folder of path.split(";").filter(Boolean)) {
    const base = resolve(folder.replaceAll('"', ""), name);
    const found = isRunnable(`${base}.exe`) ? ([`${base}.exe`] as const) : behindShim(`${base}.cmd`);
    if (found) return found;
  }
  return null;
}

/**
 * Git for Windows puts only `Git\cmd` on the PATH. A `bash` that is on it may be WSL's, which runs in another system.
 */
function findGitBash({ CLAUDE_CODE_GIT_BASH_PATH: chosen, PATH = "" }: NodeJS.ProcessEnv): string | undefined {
  const git = findProgram("git", PATH)?.[0];
  // Inside Git's own shell, git.exe is the one in `Git\mingw64\bin`.
  const besideGit = git ? ["..", "../.."].map((up) => join(dirname(git), up, "bin", "bash.exe")) : [];
  return [chosen ?? [], besideGit].flat().find(isRunnable);
}

/** PowerShell would exit with 0 or 1, going by its last statement alone. */
const inPowerShell = (command: string): string =>
  [
    "trap [Management.Automation.CommandNotFoundException] { Write-Output ($_.TargetObject + ': not found'); exit 127 }",
    "[Console]::OutputEncoding = [Text.UTF8Encoding]::new($false)",
    command,
    "$isFine = $?",
    "if ($LASTEXITCODE) { exit $LASTEXITCODE }",
    "if (-not $isFine) { exit 1 }",
  ].join("\n");

export const POWERSHELL_OPTIONS = ["-NoProfile", "-NonInteractive"];

/**
 * The shell that a member would have: Git's bash, or else PowerShell. The command goes in a variable, because the two
 * read quotes and backslashes on a command line in different ways.
 */
export function shellFor(command: string, env: NodeJS.ProcessEnv): Invocation {
  const bash = findGitBash(env);
  if (bash)
    return { program: bash, args: ["-o", "pipefail", "-c", 'eval "$CHIEF_COMMAND"'], env: { CHIEF_COMMAND: command } };
  return {
    program: findProgram("pwsh", env.PATH ?? "")?.[0] ?? "powershell",
    // `npm` is a script there, and Windows runs none by default.
    args: [...POWERSHELL_OPTIONS, "-ExecutionPolicy", "Bypass", "-Command", "Invoke-Expression $env:CHIEF_COMMAND"],
    env: { CHIEF_COMMAND: inPowerShell(command) },
  };
}
