import {
  copyFileSync,
  linkSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const checkout = fileURLToPath(new URL("../..", import.meta.url));
const claude = join(checkout, `node_modules/@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`);
const KEY = "sk-ant-dummy-key-for-the-scripted-model";

const isPublic = (path: string) =>
  (statSync(path).mode & 0o001) !== 0 && (dirname(path) === path || isPublic(dirname(path)));

/** Puts a program where an unprivileged user can run it, even if the checkout is out of their reach. */
function offer(program: string, path: string) {
  if (process.getuid() !== 0 || isPublic(program)) return symlinkSync(program, path);
  try {
    linkSync(program, path);
  } catch {
    copyFileSync(program, path);
  }
}

/** A throwaway home and project, with an environment that inherits nothing from the caller's. */
export function makeSandbox(modelUrl: string, folder = "project") {
  // Not os.tmpdir(): socket paths must stay short.
  const root = realpathSync(mkdtempSync("/tmp/cos-"));
  const make = (name: string) => {
    mkdirSync(join(root, name), { mode: 0o700 });
    return join(root, name);
  };
  const [bin, config, project, temp] = [make("bin"), make("config"), make(folder), make("t")];
  for (const [name, path] of Object.entries({ claude, node: process.execPath })) offer(path, join(bin, name));
  // Alerts go to a file, never to the desktop of whoever runs the tests.
  const notifier = `#!/bin/sh\n[ ! -e "$HOME/no-desktop" ] || { echo "no desktop" >&2; exit 1; }\nprintf '%s\\0' "$2 $4: $5" >>"$HOME/alerts"\n`;
  writeFileSync(join(bin, "notify-send"), notifier, { mode: 0o755 });
  const env = {
    PATH: [bin, "/usr/local/bin", "/usr/bin", "/bin"].join(":"),
    TERM: "xterm-256color",
    LANG: "C.UTF-8",
    HOME: make("home"),
    CLAUDE_CONFIG_DIR: config,
    TMPDIR: temp,
    CLAUDE_CODE_TMPDIR: temp,
    XDG_RUNTIME_DIR: make("run"),
    ANTHROPIC_BASE_URL: modelUrl,
    ANTHROPIC_API_KEY: KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: "1",
    DISABLE_AUTOUPDATER: "1",
    DISABLE_TELEMETRY: "1",
    HTTPS_PROXY: modelUrl,
    NO_PROXY: "127.0.0.1,localhost",
  };
  writeFileSync(
    join(config, ".claude.json"),
    JSON.stringify({
      hasCompletedOnboarding: true,
      theme: "dark",
      customApiKeyResponses: { approved: [KEY.slice(-20)], rejected: [] },
      projects: { [root]: { hasTrustDialogAccepted: true }, [project]: { hasTrustDialogAccepted: true } },
    }),
  );
  writeFileSync(
    join(env.HOME, ".gitconfig"),
    "[user]\nname = Owner\nemail = owner@example.test\n[init]\ndefaultBranch = main\n",
  );
  return { root, project, config, env };
}
