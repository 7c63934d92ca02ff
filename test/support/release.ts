import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { checkout } from "./checkout.ts";
import { leaveOutFor } from "./programs.ts";

/** The commit of the last release. What it stored, and its running links, must work with this build. */
export const LAST_RELEASE = "6c7a5ff";

/** Builds a commit of this repository in the rig's folder, with today's libraries. Returns its `chief` command. */
export function buildRelease(rig, commit: string) {
  const parts = ["package.json", "tsconfig.json", "plugin", "scripts", "src"];
  const archive = spawnSync("git", ["archive", commit, ...parts], { cwd: checkout, maxBuffer: 2 ** 26 });
  if (archive.status !== 0) leaveOutFor("the git history");
  const folder = join(rig.root, commit);
  mkdirSync(folder);
  execFileSync("tar", ["-x"], { cwd: folder, input: archive.stdout });
  symlinkSync(join(checkout, "node_modules"), join(folder, "node_modules"));
  execFileSync(process.execPath, ["scripts/bundle.mjs"], { cwd: folder });
  return join(folder, "dist/lib/chief.mjs");
}
