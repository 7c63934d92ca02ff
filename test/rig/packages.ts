import { execFile } from "node:child_process";
import { cpSync, rmSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { promisify } from "node:util";
import { checkout } from "../support/checkout.ts";

/** npm with the caller's registry and cache, which `npm ci` has filled, but without the variables of `npm test`. */
async function npm(cwd: string, ...args: string[]) {
  const wanted = /^(PATH|HOME|NODE_EXTRA_CA_CERTS|(https?|no)_proxy|npm_config_(registry|cache|userconfig|cafile))$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => wanted.test(name)));
  const quiet = ["--prefer-offline", "--no-audit", "--no-fund", "--no-update-notifier", "--loglevel=error"];
  return (await promisify(execFile)("npm", [...args, ...quiet], { cwd, env })).stdout.trim();
}

/** Without scripts: dist/ is built already, and other tests are running from it. */
export const pack = async (rig) =>
  join(rig.root, await npm(checkout, "pack", "--ignore-scripts", "--pack-destination", rig.root));

/** The sandbox is the prefix, so the commands land on its PATH. */
const install = (rig, what: string) => npm(rig.root, "install", "--global", "--prefix", rig.root, what);

export const installPacked = async (rig) => install(rig, await pack(rig));

/** The source as it is now, committed or not, as a fresh clone would have it. */
function copySource(rig) {
  const copy = join(rig.root, "source");
  const filter = (path: string) => !["node_modules", "dist", ".git", ".ci"].includes(relative(checkout, path));
  cpSync(checkout, copy, { recursive: true, filter });
  return copy;
}

export async function installFromGit(rig) {
  const cwd = copySource(rig);
  await rig.run("sh", ["-c", "git init -q && git add . && git commit -qm Source"], { cwd, check: true });
  await install(rig, `git+file://${cwd}`);
}

/** A clone that borrows this checkout's node_modules. Without a lock file it cannot take them for outdated. */
export function cloneWithModules(rig) {
  const clone = copySource(rig);
  rmSync(join(clone, "package-lock.json"));
  symlinkSync(join(checkout, "node_modules"), join(clone, "node_modules"));
  return clone;
}
