// A real repository with something of each kind that a delete could meet, and the gate's verdict on a command in it.
import { execFileSync } from "node:child_process";
import { mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { dirname, join } from "node:path";
import { isPlainlyFree, judgeCall } from "../../src/policy/judge.ts";
import { withoutRepository } from "../../src/project/git/run.ts";
import { homeOf } from "../../src/project/locate.ts";
import { defaultSettings } from "../../src/team/core/default-settings.ts";
import { scratchFolder } from "./scratch.ts";

/** `src/` is committed. `node_modules/`, `dist/`, `bin/`, `data/` and `.env` are ignored, and `drafts/` is untracked. */
export function sampleProject() {
  const outside = realpathSync(scratchFolder());
  const root = join(outside, "shop");
  const env = { ...withoutRepository(process.env), GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=Owner", "-c", "user.email=owner@example.com", ...args], {
      cwd: root,
      env,
      encoding: "utf8",
      stdio: "pipe",
    }).trim();
  function write(...paths: string[]) {
    for (const path of paths) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), "more\n", { flag: "a" });
    }
  }
  function commit(...paths: string[]) {
    write(...paths);
    git("add", "--", ...paths);
    git("commit", "-qm", `Change ${paths.join(" ")}`);
    return git("rev-parse", "--short=10", "HEAD");
  }

  write(
    "node_modules/a/index.js",
    "dist/app.js",
    "bin/app.pdb",
    ".env",
    "data/2024/a.csv",
    "data/b.csv",
    "drafts/plan.md",
  );
  writeFileSync(join(root, ".gitignore"), "node_modules/\ndist/\n/bin/\ndata/\n.env\n*.log\n");
  git("init", "-qb", "main");
  commit(".gitignore", "package-lock.json", "src/a.ts", "src/b.ts");

  const callOf = (text: string, { shell = "bash", policy = {}, ...caller } = {}) =>
    [
      { kind: "command", tool: "Bash", input: {}, paths: [], text, shell, folder: root },
      {
        home: homeOf(root),
        policy: { ...defaultSettings, ...policy },
        isChief: false,
        isOwnSetting: () => false,
        ...caller,
      },
    ] as const;
  const judge = (text: string, options = {}) => judgeCall(...callOf(text, options));
  return {
    ...{ outside, root, git, write, commit, judge },
    isPlainlyFree: (text: string) => isPlainlyFree(...callOf(text)),
    /** What the owner would be told is lost, or "free" if they would not be asked. */
    async losses(text: string, options = {}) {
      const judgement = await judge(text, options);
      return judgement.kind === "gated" ? (judgement.call.loses ?? []) : judgement.kind;
    },
  };
}
