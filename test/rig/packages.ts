import { execFile } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { promisify } from "node:util";
import { checkout } from "../support/checkout.ts";
import { findProgram } from "../support/programs.ts";

/** npm with the caller's registry and cache, which `npm ci` has filled, but without the variables of `npm test`. */
async function npm(cwd: string, ...args: string[]) {
  const wanted = /^(PATH|HOME|NODE_EXTRA_CA_CERTS|(https?|no)_proxy|npm_config_(registry|cache|userconfig|cafile))$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => wanted.test(name)));
  const quiet = ["--prefer-offline", "--no-audit", "--no-fund", "--no-update-notifier", "--loglevel=error"];
  return (await promisify(execFile)(findProgram("npm"), [...args, ...quiet], { cwd, env })).stdout.trim();
}

function editJson(path: string, edit) {
  const json = JSON.parse(readFileSync(path, "utf8"));
  edit(json);
  writeFileSync(path, JSON.stringify(json));
}

/** Compressing SQLite's binaries for other systems would be most of the work of packing. */
function leaveOutOtherSystems(source: string) {
  const others = readdirSync(join(checkout, "dist/prebuilds")).filter(
    (name) => !name.startsWith(`${process.platform}-${process.arch}`),
  );
  editJson(join(source, "package.json"), ({ files }) => files.push(...others.map((name) => `!dist/prebuilds/${name}`)));
}

/** Without scripts, since dist/ is built already. */
export async function pack(rig) {
  const source = copySource(rig);
  leaveOutOtherSystems(source);
  cpSync(join(checkout, "dist"), join(source, "dist"), { recursive: true });
  return join(rig.root, await npm(source, "pack", "--ignore-scripts", "--pack-destination", rig.root));
}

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

/** The build needs none of these, and they are nine tenths of what npm would unpack for it. */
const TOOLS = ["@anthropic-ai/claude-code", "@biomejs/biome", "axe-core", "playwright-core", "typescript", "vitest"];

function leaveOutTools(source: string) {
  const remove = ({ devDependencies }) => {
    for (const name of TOOLS) delete devDependencies[name];
  };
  editJson(join(source, "package.json"), remove);
  editJson(join(source, "package-lock.json"), ({ packages }) => remove(packages[""]));
}

/** Given a package's address, npm takes it from the cache without first reading the list of all its versions. */
async function addAddresses(source: string) {
  const registry = (await npm(source, "config", "get", "registry")).replace(/\/$/, "");
  editJson(join(source, "package-lock.json"), ({ packages }) => {
    for (const [path, entry] of Object.entries(packages).filter(([path]) => path !== "")) {
      const name = entry.name ?? path.split("node_modules/").at(-1);
      entry.resolved ??= `${registry}/${name}/-/${basename(name)}-${entry.version}.tgz`;
    }
  });
}

export async function installFromGit(rig) {
  const cwd = copySource(rig);
  for (const lighten of [leaveOutOtherSystems, leaveOutTools, addAddresses]) await lighten(cwd);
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
