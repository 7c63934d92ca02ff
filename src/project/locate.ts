import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, realpathSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isInside, readJson, readText, writeAtomically } from "./files.ts";
import { statesFolder } from "./folders.ts";
import { sha256 } from "./sha256.ts";

/** `root` is the main checkout, and `gitDir` the folder that all its worktrees share. */
export type Home = { root: string; gitDir: string | null };

export type Project = Home & { stateDir: string };

export const ID_FILE = "chief-of-staff-id";
export const DATABASE_FILE = "team.db";
const HOME_FILE = "home.json";
const TEAM_FILE = "has-team";

function* upwards(start: string): Generator<string> {
  for (let folder = start; ; folder = dirname(folder)) {
    yield folder;
    if (dirname(folder) === folder) return;
  }
}

const real = (path: string): string => (existsSync(path) ? realpathSync(path) : resolve(path));

/** Reads git's own files, which costs a hundredth of running git. */
function repositoryAt(folder: string): Home | null {
  const dotGit = join(folder, ".git");
  const stats = existsSync(dotGit) && statSync(dotGit);
  if (!stats) return null;
  if (stats.isDirectory()) return { root: folder, gitDir: real(dotGit) };
  const pointer = /^gitdir: (.+)$/m.exec(readText(dotGit) ?? "")?.[1];
  if (!pointer) return null;
  const own = resolve(folder, pointer.trim());
  const common = readText(join(own, "commondir"))?.trim();
  const gitDir = real(common ? resolve(own, common) : own);
  return { root: common && basename(gitDir) === ".git" ? dirname(gitDir) : folder, gitDir };
}

/** The top of the checkout or worktree that `folder` is in. */
export function checkoutOf(folder: string): string | null {
  return [...upwards(real(folder))].find((it) => repositoryAt(it)) ?? null;
}

/** Where a team set up from `folder` would live. */
export function homeOf(folder: string): Home {
  const top = checkoutOf(folder);
  return (top && repositoryAt(top)) || { root: real(folder), gitDir: null };
}

const stateByPath = (root: string): string => join(statesFolder(), sha256(root).slice(0, 16));

const idIn = (gitDir: string): string | undefined => /^[0-9a-f]{16}$/m.exec(readText(join(gitDir, ID_FILE)) ?? "")?.[0];

/** Where the project of a state folder was when it was last claimed. */
export const lastHomeOf = (stateDir: string) => readJson(join(stateDir, HOME_FILE)) as Home | undefined;

/** The id travels with the repository. It is this one's, unless the repository that last used it still has it. */
function projectById(home: Home): Project | null {
  const id = home.gitDir && idIn(home.gitDir);
  if (!id) return null;
  const stateDir = join(statesFolder(), id);
  const last = lastHomeOf(stateDir);
  if (!last?.gitDir) return { ...home, stateDir };
  if (last.gitDir !== home.gitDir) return idIn(last.gitDir) === id ? null : { ...home, stateDir };
  // The worktrees of a bare repository have no main checkout, so the one where setup ran stands in.
  return { ...home, root: existsSync(last.root) ? last.root : home.root, stateDir };
}

/** The project with a team that `folder` belongs to: through a subfolder, a worktree or a nested repository. */
export const findTeam = (folder: string): Project | null => findProject(folder, [TEAM_FILE, DATABASE_FILE]);

/** Also one whose database has been taken away. It can have no service, but its members must stay gated. */
export const findGated = (folder: string): Project | null => findProject(folder, [TEAM_FILE]);

function findProject(folder: string, files: readonly string[]): Project | null {
  const hasFiles = (project: Project | null) =>
    project && files.every((name) => existsSync(join(project.stateDir, name)));
  for (const above of upwards(real(folder))) {
    const home = repositoryAt(above) ?? { root: above, gitDir: null };
    // By path as well, for a project that got its team before it got git.
    const project = [projectById(home), { ...home, stateDir: stateByPath(home.root) }].find(hasFiles);
    if (project) return project;
  }
  return null;
}

/** The project at `folder`, given a state folder if it has none. */
export function claimProject(folder: string): Project {
  const home = homeOf(folder);
  const known = findTeam(folder) ?? projectById(home);
  if (!known && home.gitDir)
    writeAtomically(join(home.gitDir, ID_FILE), `${randomUUID().replaceAll("-", "").slice(0, 16)}\n`);
  const project = known ?? projectById(home) ?? { ...home, stateDir: stateByPath(home.root) };
  mkdirSync(project.stateDir, { recursive: true, mode: 0o700 });
  const path = join(project.stateDir, HOME_FILE);
  const text = JSON.stringify({ root: project.root, gitDir: project.gitDir });
  if (readText(path) !== text) writeAtomically(path, text);
  return project;
}

/** Lets clients tell whether there is a team without starting its service. */
export function markTeam({ stateDir }: Project, exists: boolean): void {
  if (exists) writeFileSync(join(stateDir, TEAM_FILE), "");
  else rmSync(join(stateDir, TEAM_FILE), { force: true });
}

export function belongsTo(home: Home, folder: string): boolean {
  const team = findTeam(folder);
  if (team) return team.root === home.root;
  return isInside(home.root, real(folder)) || (home.gitDir !== null && homeOf(folder).gitDir === home.gitDir);
}
