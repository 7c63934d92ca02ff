import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, sep } from "node:path";
import { system } from "../project/system/index.ts";

const KEY = "sk-ant-dummy-key-for-the-scripted-model";
const isWindows = !system.isPosix;

/** On Unix not in os.tmpdir(), because socket paths must stay short. */
export const makeRoot = (prefix: string): string =>
  realpathSync.native(mkdtempSync(join(isWindows ? tmpdir() : "/tmp", prefix)));

export type Plan = {
  modelUrl: string;
  /** The name of the project's folder. */
  folder: string;
  /** Folders for the PATH, after the sandbox's own bin/ and before the system's. */
  path: readonly string[];
};

export type Sandbox = { root: string; project: string; config: string; env: Record<string, string> };

/** Notifications go to a file, never to the user's desktop. */
const notifier = `#!/bin/sh
[ ! -e "$HOME/no-desktop" ] || { echo "no desktop" >&2; exit 1; }
printf '%s\\0' "$2 $4: $5" >>"$HOME/alerts"
`;

function unixVariables(bin: string, { path }: Plan): Sandbox["env"] {
  for (const name of ["notify-send", "osascript"]) writeFileSync(join(bin, name), notifier, { mode: 0o755 });
  return { PATH: [bin, ...path, "/usr/local/bin", "/usr/bin", "/bin"].join(":") };
}

/** Little starts there without the system's own variables. */
function windowsVariables(home: string, temp: string, { path }: Plan): Sandbox["env"] {
  const { SystemRoot = "C:\\Windows", CLAUDE_CODE_GIT_BASH_PATH: bash } = process.env;
  const tools = join(SystemRoot, "System32");
  return {
    PATH: [...path, tools, join(tools, "WindowsPowerShell", "v1.0")].join(";"),
    PATHEXT: ".COM;.EXE;.BAT;.CMD",
    SystemRoot,
    ComSpec: join(tools, "cmd.exe"),
    USERPROFILE: home,
    USERNAME: basename(home),
    APPDATA: join(home, "AppData", "Roaming"),
    LOCALAPPDATA: join(home, "AppData", "Local"),
    ...(bash && { CLAUDE_CODE_GIT_BASH_PATH: bash }),
    TEMP: temp,
    TMP: temp,
  };
}

/** Fills `root` with a throwaway home and project. Their environment inherits nothing from the caller's. */
export function furnish(root: string, plan: Plan): Sandbox {
  const make = (name: string) => {
    mkdirSync(join(root, name), { mode: 0o700 });
    return join(root, name);
  };
  const [bin, config, project, temp, home] = [make("bin"), make("config"), make(plan.folder), make("t"), make("home")];
  const env = {
    ...(isWindows ? windowsVariables(home, temp, plan) : unixVariables(bin, plan)),
    TERM: "xterm-256color",
    LANG: "C.UTF-8",
    HOME: home,
    CLAUDE_CONFIG_DIR: config,
    TMPDIR: temp,
    CLAUDE_CODE_TMPDIR: temp,
    XDG_RUNTIME_DIR: make("run"),
    ANTHROPIC_BASE_URL: plan.modelUrl,
    ANTHROPIC_API_KEY: KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: "1",
    DISABLE_AUTOUPDATER: "1",
    DISABLE_TELEMETRY: "1",
    HTTPS_PROXY: plan.modelUrl,
    NO_PROXY: "127.0.0.1,localhost",
  };
  writeFileSync(
    join(config, ".claude.json"),
    JSON.stringify({
      hasCompletedOnboarding: true,
      theme: "dark",
      customApiKeyResponses: { approved: [KEY.slice(-20)], rejected: [] },
      // Claude Code writes these with forward slashes on Windows too.
      projects: Object.fromEntries(
        [root, project].map((it) => [it.replaceAll(sep, "/"), { hasTrustDialogAccepted: true }]),
      ),
    }),
  );
  writeFileSync(
    join(home, ".gitconfig"),
    "[user]\nname = Owner\nemail = owner@example.test\n[init]\ndefaultBranch = main\n",
  );
  return { root, project, config, env };
}
