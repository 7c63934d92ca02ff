import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { readJson, readText, renamePatiently, writeAtomically } from "./files.ts";
import { appFolder, formerAppFolders } from "./folders.ts";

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

/** Where the running links of an earlier release have those files. */
export const formerLinksFolders = (): string[] => formerAppFolders().map((app) => join(app, "links"));

/** A path that stays the same across upgrades and always runs the installed version. */
export const launcher = (program: (typeof programs)[number]): string => join(appFolder(), `${program}.mjs`);

const launcherText = (build: Build, program: string) => `import "./versions/${build.id}/lib/${program}.mjs";\n`;

const versionsFolder = (): string => join(appFolder(), "versions");

/** Where the installed copy of a build is. It is laid out like `bundleFolder`. */
export const copyOf = (build: Build): string => join(versionsFolder(), build.id);

const isForThisMachine = (path: string): boolean =>
  /(?:^|[\\/])prebuilds[\\/]([^\\/]+)/.exec(path)?.[1]?.startsWith(`${process.platform}-${process.arch}`) ?? true;

const ownFiles = (): string[] =>
  readdirSync(bundleFolder, { recursive: true, encoding: "utf8" }).filter(
    (path) => isForThisMachine(path) && statSync(join(bundleFolder, path)).isFile(),
  );

/** Of the few files that sessions start. */
const missingFiles = (installed: Build): string[] =>
  [
    ...programs.map(launcher),
    ...[...programs, "service-main"].map((program) => join(copyOf(installed), "lib", `${program}.mjs`)),
  ].filter((path) => !existsSync(path));

/** The installed files that are missing or changed. Only a copy of this very build can be compared in full. */
export function damagedFiles(installed: Build): string[] {
  if (installed.id !== ownBuild().id) return missingFiles(installed);
  const isIntact = (path: string) => {
    const copy = join(copyOf(installed), path);
    // Two builds of the same source differ in their time.
    return (
      existsSync(copy) && (path === "build.json" || readFileSync(copy).equals(readFileSync(join(bundleFolder, path))))
    );
  };
  return [
    ...programs.filter((program) => readText(launcher(program)) !== launcherText(installed, program)).map(launcher),
    ...ownFiles().flatMap((path) => (isIntact(path) ? [] : join(copyOf(installed), path))),
  ];
}

const KEPT_VERSIONS = 3;

/** A folder appears whole, so any number of commands may install at once. */
function copyBundle(target: string): void {
  const staging = `${target}.${process.pid}`;
  try {
    for (const path of ownFiles()) cpSync(join(bundleFolder, path), join(staging, path));
    renamePatiently(staging, target);
  } catch (error) {
    rmSync(staging, { recursive: true, force: true });
    if (!existsSync(target)) throw error;
  }
}

function removeOldVersions(own: Build): void {
  const age = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const newestFirst = readdirSync(versionsFolder())
    .filter((name) => name !== own.id && !name.includes("."))
    .map((name) => join(versionsFolder(), name))
    .sort((a, b) => age(b) - age(a));
  try {
    for (const old of newestFirst.slice(KEPT_VERSIONS - 1)) rmSync(old, { recursive: true, force: true });
  } catch {
    // Windows keeps the files that a running service has loaded. They go with the next upgrade.
  }
}

/** Links of an earlier release start their service from its folder, and that service looks there for a newer build. */
function forwardFormerApps(build: Build): void {
  for (const folder of formerAppFolders()) {
    for (const program of programs) {
      const address = pathToFileURL(launcher(program)).href;
      writeAtomically(join(folder, `${program}.mjs`), `import ${JSON.stringify(address)};\n`);
    }
    writeAtomically(join(folder, "build.json"), JSON.stringify(build));
  }
}

/**
 * Copies this build to the per-user folder, where neither a cleared npx cache nor a deleted checkout can take
 * it from running sessions. It never replaces a newer build that works. Returns the build that is installed then.
 * With `thorough` it compares every file, which is too slow for each command.
 */
export function installApp(thorough = false): Build {
  const [own, installed] = [ownBuild(), installedBuild()];
  const isWanted = installed && (installed.id === own.id || isNewer(installed, own));
  if (isWanted && (thorough ? damagedFiles : missingFiles)(installed).length === 0) return installed;
  if (!existsSync(copyOf(own))) copyBundle(copyOf(own));
  for (const program of programs) writeAtomically(launcher(program), launcherText(own, program));
  for (const path of damagedFiles(own)) {
    rmSync(path, { force: true });
    cpSync(join(bundleFolder, relative(copyOf(own), path)), path);
  }
  forwardFormerApps(own);
  writeAtomically(join(appFolder(), "build.json"), JSON.stringify(own));
  removeOldVersions(own);
  return own;
}

export function isNewer(a: Build, b: Build): boolean {
  const [left, right] = [a, b].map((build) => [...build.version.split(/[.-]/, 3).map(Number), build.builtAt]);
  return (left?.map((part, index) => part - (right?.[index] ?? 0)).find((difference) => difference !== 0) ?? 0) > 0;
}
