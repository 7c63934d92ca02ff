import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../test/support/scratch.ts";
import { PLUGIN } from "../claude/plugin/marketplace.ts";
import { writeAtomically } from "../project/files.ts";
import { doctoring } from "../writing/cli/doctor.ts";
import { checkPlugin } from "./installation.ts";

test("a plugin that is on in just one worktree of a bare repository is found not to reach the others", () => {
  const folder = scratchFolder();
  const [root, gitDir, config] = ["main", "shop.git", "config"].map((name) => join(folder, name));
  execFileSync("git", ["init", "-q", "--bare", gitDir]);
  const switchOn = (file: string) => writeAtomically(file, JSON.stringify({ enabledPlugins: { [PLUGIN]: true } }));
  const verdict = () => JSON.stringify(checkPlugin({ root, config, project: { root, gitDir }, t: doctoring.en }));
  switchOn(join(root, ".claude/settings.local.json"));
  expect(verdict()).toContain("other worktrees");
  switchOn(join(config, "settings.json"));
  expect(verdict()).not.toContain("other worktrees");
});
