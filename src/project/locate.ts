import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isInside, readText, realPath, writeAtomically } from "./files.ts";
import { type Checkout, checkoutAround, commonDirOf, gitDirAt, isBare, upwards, worktreesOf } from "./git/layout.ts";
import { DATABASE_FILE, HOME_FILE, type Home, lastHomeOf, recordedHomeOf, stateByPath, stateWithId } from "./states.ts";

export type { Home };

export type Project = Home & { stateDir: string };

export const ID_FILE = "chief-of-staff-id";
const TEAM_FILE = "has-team";

const real = (path: string): string => realPath(resolve(path));

/** A bare repository has no main checkout. The worktree of its default branch stands in, or else any. */
function standInFor(bare: string): string | undefined {
  const worktrees = worktreesOf(bare);
  const headOf = (gitDir: string) => readText(join(gitDir, "HEAD"));
  return (worktrees.find(({ gitDir }) => headOf(gitDir) === headOf(bare)) ?? worktrees[0])?.folder;
}

function repositoryAt(folder: string): Home | null {
  const own = gitDirAt(folder);
  if (!own) return null;
  const gitDir = commonDirOf(own);
  if (own === gitDir) return { root: (isBare(gitDir) && standInFor(gitDir)) || folder, gitDir };
  return { root: basename(gitDir) === ".git" && !isBare(gitDir) ? dirname(gitDir) : folder, gitDir };
}

/** Where a team set up from `folder` would live. */
export function homeOf(folder: string): Home {
  for (const above of upwards(real(folder))) {
    const home = repositoryAt(above);
    if (home) return home;
  }
  return { root: real(folder), gitDir: null };
}

/** Whether every worktree leads back to the root through git's files alone, as those of an ordinary clone do. */
export const isOrdinaryClone = ({ root, gitDir }: Home): boolean =>
  gitDir === real(join(root, ".git")) && !isBare(gitDir) && basename(gitDir) === ".git";

/** The main checkout and every worktree. */
export function checkoutsOf({ root, gitDir }: Home): Checkout[] {
  const [main, linked] = gitDir ? [checkoutAround(root), worktreesOf(gitDir)] : [null, []];
  return [...(main ? [main] : []), ...linked.filter(({ folder }) => folder !== main?.folder)];
}

const idIn = (gitDir: string): string | undefined => /^[0-9a-f]{16}$/m.exec(readText(join(gitDir, ID_FILE)) ?? "")?.[0];

/** The id travels with the repository. It is this one's, unless the repository that last used it still has it. */
function projectById(home: Home): Project | null {
  const id = home.gitDir && idIn(home.gitDir);
  if (!id) return null;
  const stateDir = stateWithId(id);
  const last = lastHomeOf(stateDir);
  if (!last?.gitDir) return { ...home, stateDir };
  if (last.gitDir !== home.gitDir) return idIn(last.gitDir) === id ? null : { ...home, stateDir };
  // The worktrees of a bare repository have no main checkout, so the one where setup ran stands in while it lasts.
  return {
    ...home,
    root: existsSync(last.root) ? last.root : (isBare(last.gitDir) && standInFor(last.gitDir)) || home.root,
    stateDir,
  };
}

const hasFile = ({ stateDir }: Project, name: string): boolean => existsSync(join(stateDir, name));

/** The project with a team that `folder` belongs to: through a subfolder, a worktree or a nested repository. */
export const findTeam = (folder: string): Project | null =>
  findProject(folder, (project) => hasFile(project, TEAM_FILE) && hasFile(project, DATABASE_FILE));

/** Also one whose database or whole state folder has been taken away. It can have no service, but its members must stay gated. */
export const findGated = (folder: string): Project | null =>
  findProject(folder, (project) => hasFile(project, TEAM_FILE) || spareOf(project) !== "");

function findProject(folder: string, isIt: (project: Project) => boolean): Project | null {
  for (const above of upwards(real(folder))) {
    const home = repositoryAt(above) ?? { root: above, gitDir: null };
    // By path as well, for a project that got its team before it got git.
    const project = [projectById(home), { ...home, stateDir: stateByPath(home.root) }].find((it) => it && isIt(it));
    if (project) return project;
  }
  return null;
}

/** The id file, if it leads to this project's state folder. */
export const idFileOf = ({ gitDir, stateDir }: Project): string | null =>
  gitDir && idIn(gitDir) === basename(stateDir) ? join(gitDir, ID_FILE) : null;

/** A line that is kept below the id, where it outlives the state folder. Empty if there is none. */
export function spareOf(project: Project): string {
  const path = idFileOf(project);
  return (path && readText(path)?.split("\n")[1]) || "";
}

export function keepSpare(project: Project, line: string): void {
  const path = idFileOf(project);
  if (path && spareOf(project) !== line) writeAtomically(path, `${basename(project.stateDir)}\n${line}\n`);
}

/** The project at `folder`, with or without a team. Its state folder need not exist. */
export function projectAt(folder: string): Project {
  const home = homeOf(folder);
  return findTeam(folder) ?? projectById(home) ?? { ...home, stateDir: stateByPath(home.root) };
}

/** The project at `folder`, given a state folder if it has none. */
export function claimProject(folder: string): Project {
  const home = homeOf(folder);
  if (home.gitDir && !findTeam(folder) && !projectById(home))
    writeAtomically(join(home.gitDir, ID_FILE), `${randomUUID().replaceAll("-", "").slice(0, 16)}\n`);
  const project = projectAt(folder);
  mkdirSync(project.stateDir, { recursive: true, mode: 0o700 });
  const path = join(project.stateDir, HOME_FILE);
  // The state folder's name may come from another spelling of the root, which must then stay on record.
  const recorded = recordedHomeOf(project.stateDir)?.root;
  const root = recorded && idFileOf(project) === null && real(recorded) === project.root ? recorded : project.root;
  const text = JSON.stringify({ root, gitDir: project.gitDir });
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
