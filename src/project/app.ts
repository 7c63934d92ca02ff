import { cpSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { readJson, writeAtomically } from "./files.ts";
import { appFolder } from "./folders.ts";

/** `id` is a digest of the built files. */
export type Build = { version: string; id: string; builtAt: number };

/** The build that is running. Its scripts are in `lib/`. */
export const bundleFolder = dirname(dirname(fileURLToPath(import.meta.url)));

const buildIn = (folder: string) => readJson(join(folder, "build.json")) as Build | undefined;

export function ownBuild(): Build {
  const build = buildIn(bundleFolder);
  if (!build) throw new Error(`${bundleFolder} is not a complete build. Install chief-of-staff again.`);
  return build;
}

export const installedBuild = (): Build | undefined => buildIn(appFolder());

const programs = ["link", "service", "guard"] as const;

/** Holds a file for each live link, named after its session's pid. */
export const linksFolder = (): string => join(appFolder(), "links");

/** A path that stays the same across upgrades and always runs the installed version. */
export const launcher = (program: (typeof programs)[number]): string => join(appFolder(), `${program}.mjs`);

const KEPT_VERSIONS = 3;

/**
 * Copies this build to the per-user folder, where neither a cleared npx cache nor a deleted checkout can take
 * it from running sessions. It never replaces a newer build. Returns whether it installed.
 */
export function installApp(): boolean {
  const [own, installed] = [ownBuild(), installedBuild()];
  const versions = join(appFolder(), "versions");
  const isSound = installed && existsSync(join(versions, installed.id));
  if (isSound && (installed.id === own.id || isNewer(installed, own))) return false;
  const target = join(versions, own.id);
  if (!existsSync(target)) {
    const staging = `${target}.${process.pid}`;
    const isForThisMachine = (path: string) =>
      basename(dirname(path)) !== "prebuilds" || basename(path) === `${process.platform}-${process.arch}`;
    mkdirSync(versions, { recursive: true });
    cpSync(bundleFolder, staging, { recursive: true, filter: isForThisMachine });
    try {
      renameSync(staging, target);
    } catch (error) {
      rmSync(staging, { recursive: true });
      if (!existsSync(target)) throw error;
    }
  }
  for (const program of programs) {
    writeAtomically(launcher(program), `import "./versions/${own.id}/lib/${program}.mjs";\n`);
  }
  writeAtomically(join(appFolder(), "build.json"), JSON.stringify(own));
  const others = readdirSync(versions).filter((name) => name !== own.id && !name.includes("."));
  const newestFirst = others
    .map((name) => join(versions, name))
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  for (const old of newestFirst.slice(KEPT_VERSIONS - 1)) rmSync(old, { recursive: true, force: true });
  return true;
}

function isNewer(a: Build, b: Build): boolean {
  const [left, right] = [a, b].map((build) => [...build.version.split(/[.-]/, 3).map(Number), build.builtAt]);
  return (left?.map((part, index) => part - (right?.[index] ?? 0)).find((difference) => difference !== 0) ?? 0) > 0;
}
