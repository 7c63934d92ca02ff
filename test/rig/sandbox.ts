import { copyFileSync, lchownSync, linkSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { furnish, makeRoot } from "../../src/stage/sandbox.ts";
import { checkout } from "../support/checkout.ts";
import { findProgram } from "../support/programs.ts";

const claude = join(checkout, `node_modules/@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`);

const isPublic = (path: string) =>
  (statSync(path).mode & 0o001) !== 0 && (dirname(path) === path || isPublic(dirname(path)));

/** Unlike a symbolic link, the program then takes `path` for its own. */
export function duplicate(program: string, path: string) {
  try {
    linkSync(program, path);
  } catch {
    copyFileSync(program, path);
  }
}

/** Puts a program where an unprivileged user can run it, even if the checkout is out of their reach. */
const offer = (program: string, path: string) =>
  (process.getuid() !== 0 || isPublic(program) ? symlinkSync : duplicate)(program, path);

export function makeSandbox(modelUrl: string, folder = "project") {
  const sandbox = furnish(makeRoot("cos-"), { modelUrl, folder, path: [dirname(findProgram("git"))] });
  for (const [name, path] of Object.entries({ claude, node: process.execPath }))
    offer(path, join(sandbox.root, "bin", name));
  // The model speaks plain HTTP, and reading the system's certificates is a tenth of each start of `claude`.
  sandbox.env.CLAUDE_CODE_CERT_STORE = "bundled";
  return sandbox;
}

/** The folder that holds a state folder for each of the sandbox's projects. */
export const statesIn = (env) => join(env.HOME, ".local/state/chief-of-staff/projects");

/** Gives a folder to an unprivileged user, if there is one. Not what is in bin/, which leads to the real programs. */
export function handOver(folder: string, user) {
  if (!user.uid) return;
  lchownSync(folder, user.uid, user.gid);
  if (basename(folder) === "bin") return;
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) handOver(join(folder, entry.name), user);
    else lchownSync(join(folder, entry.name), user.uid, user.gid);
  }
}
