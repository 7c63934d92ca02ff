// A project's installed dependencies, and copying them so that the copy leads to its own checkout and never back.
import { constants, type Dirent, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { copyFile, lstat, mkdir, readdir, readlink, rm, symlink } from "node:fs/promises";
import { basename, dirname, join, relative, resolve } from "node:path";
import { isInside, realPath } from "./files.ts";
import { checkoutOf } from "./git/layout.ts";
import { entriesOf, git } from "./git/run.ts";
import { sha256 } from "./sha256.ts";

const DEPENDENCY =
  /(?:^|\/)(?:node_modules|bower_components|vendor|deps|third_party|Pods|\.bundle|vendor\/bundle|\.pnp\.[\w.]+|\.yarn(?:\/(?:cache|unplugged|install-state\.gz))?|\.env(?:\.test)?(?:\.local)?)$/;

/** The files that say which dependencies a project has. */
export const MANIFEST =
  /(?:^|\/)(?:package\.json|.*[.-]lock(?:\.json|\.yaml|b)?|npm-shrinkwrap\.json|pyproject\.toml|setup\.(?:py|cfg)|requirements.*\.txt|Pipfile|Gemfile|composer\.json|go\.(?:mod|sum)|Cargo\.toml|mix\.exs|Podfile)$/;

/** What tools write among the dependencies while they run. */
const CACHE = /^(?:\.cache|\.vite.*|\.tmp|__pycache__)$/;

export const isVirtualEnv = (folder: string): boolean => existsSync(join(folder, "pyvenv.cfg"));

/** `path` is from the top of `checkout`. */
export type Dependency = { checkout: string; path: string };

/** The dependency folders, and the local settings of the tests, that git ignores. Without git, those at the top. */
export async function dependenciesIn(checkout: string, hasGit: boolean): Promise<Dependency[]> {
  const ignored = ["-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  const entries = hasGit ? entriesOf(await git(checkout, "ls-files", ...ignored)) : readdirSync(checkout);
  const paths = entries
    .map((entry) => entry.replace(/\/$/, ""))
    .filter(
      (path) => (DEPENDENCY.test(path) || isVirtualEnv(join(checkout, path))) && hasContents(join(checkout, path)),
    );
  return paths.filter((path) => !paths.some((it) => path.startsWith(`${it}/`))).map((path) => ({ checkout, path }));
}

/** Folders come before what is in them. Links are not followed. */
async function* walk(folder: string, skips: (path: string) => boolean): AsyncGenerator<[path: string, entry: Dirent]> {
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (skips(path)) continue;
    yield [path, entry];
    if (entry.isDirectory()) yield* walk(path, skips);
  }
}

const isCache = (path: string): boolean => CACHE.test(basename(path));

const namesIn = (folder: string): string[] =>
  existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder).filter((name) => !CACHE.test(name)) : [];

/** A worktree that takes its packages from the checkout around it gets a folder of its own with just a cache in it. */
const hasContents = (path: string): boolean =>
  existsSync(path) && (statSync(path).isFile() || namesIn(path).length > 0);

const packageFolders = (venv: string): string[] => [
  ...namesIn(join(venv, "lib")).map((python) => join(venv, "lib", python, "site-packages")),
  join(venv, "Lib", "site-packages"),
];

/** Changes with an installation, and is the same for two checkouts that have installed the same. It takes no time. */
export function quickStamp({ checkout, path }: Dependency): string {
  const full = join(checkout, path);
  const ledgers = [
    full,
    join(full, ".package-lock.json"),
    join(full, ".yarn-integrity"),
    join(full, ".pnpm/lock.yaml"),
  ];
  const contents = ledgers.flatMap((it) => (existsSync(it) && statSync(it).isFile() ? readFileSync(it, "latin1") : []));
  return sha256(JSON.stringify([path, contents, [full, ...packageFolders(full)].map(namesIn)]));
}

/** Changes with any file below `path`. It reads every folder. */
export async function deepStamp(path: string): Promise<string> {
  if (!existsSync(path) || statSync(path).isFile()) return "";
  const lines: string[] = [];
  for await (const [file, entry] of walk(path, isCache)) {
    const stats = entry.isFile() ? await lstat(file) : null;
    lines.push(`${relative(path, file)} ${stats?.size} ${stats?.mtimeMs}`);
  }
  return sha256(lines.sort().join("\n"));
}

/** Pairs of folders. A link into the first of a pair is made to lead into the second. */
type Moves = readonly (readonly [from: string, to: string])[];

/** Sockets and the like are left out. Where the file system can, a file's copy shares its blocks. */
export async function copyFolder(from: string, to: string, moves: Moves, skips = isCache): Promise<void> {
  await mkdir(to, { recursive: true });
  for await (const [path, entry] of walk(from, skips)) {
    const copy = join(to, relative(from, path));
    if (entry.isDirectory()) await mkdir(copy, { recursive: true });
    else if (entry.isFile()) await copyFile(path, copy, constants.COPYFILE_FICLONE);
    else if (entry.isSymbolicLink()) {
      const target = resolve(dirname(path), await readlink(path));
      const move = moves.find(([old]) => isInside(old, target));
      const wanted = move ? relative(dirname(copy), join(move[1], relative(move[0], target))) || "." : target;
      // On Windows only an administrator may make any other kind of link to a folder. Other systems have one kind.
      await symlink(wanted, copy, existsSync(target) && statSync(target).isDirectory() ? "junction" : "file");
    }
  }
}

/** Launchers and editable installs name their checkout in full, and would run the member's code in place of the commit's. */
function relocate(copy: string, from: string, to: string): void {
  const inFolder = (folder: string, wanted: RegExp) =>
    namesIn(folder).flatMap((it) => (wanted.test(it) ? join(folder, it) : []));
  const files = [
    ...["bin", ".bin"].flatMap((name) => inFolder(join(copy, name), /./)),
    ...packageFolders(copy).flatMap((folder) => inFolder(folder, /\.(?:pth|egg-link)$|^_.*editable.*\.py$/)),
  ];
  for (const file of files) {
    const isOwnFile = existsSync(file) && realPath(file) === file && statSync(file).isFile();
    const text = isOwnFile && statSync(file).size < 2 ** 20 ? readFileSync(file, "utf8") : "";
    if (!text.includes(from) || text.includes("\0")) continue;
    // A first line cannot hold a path with a space in it. The copy's own Python is first on the check's PATH.
    writeFileSync(
      file,
      text
        .replace(/^#!\S*\/bin\/python[\d.]*$/m, "#!/usr/bin/env python")
        .split(from)
        .join(to),
    );
  }
}

export async function copyDependency({ checkout, path }: Dependency, ours: string): Promise<void> {
  // In a worktree the folder is often a link to that of the main checkout.
  const [from, to] = [realPath(join(checkout, path)), join(ours, path)];
  const home = from === join(checkout, path) ? checkout : (checkoutOf(from) ?? checkout);
  await rm(to, { recursive: true, force: true });
  await mkdir(dirname(to), { recursive: true });
  if (statSync(from).isFile()) return copyFile(from, to);
  await copyFolder(from, to, [
    [from, to],
    [home, ours],
  ]);
  relocate(to, home, ours);
}
