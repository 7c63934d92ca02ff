// Moves teams out of the folders in which an earlier release kept them.
import { cpSync, existsSync, mkdirSync, readdirSync, renameSync, statSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { readText } from "./files.ts";
import { formerAppFolders, formerStatesFolders, statesFolder } from "./folders.ts";
import { exists } from "./processes.ts";
import { DATABASE_FILE, hasDatabase, statesIn } from "./states.ts";

/** Such a link looks for its team in the former folder alone, for as long as its session runs. */
const hasFormerLinks = (): boolean =>
  formerAppFolders()
    .map((app) => join(app, "links"))
    .flatMap((links) => (existsSync(links) ? readdirSync(links).map((name) => join(links, name)) : []))
    .some((path) => exists(Number.parseInt(readText(path) ?? "", 10)));

const changedAt = (path: string): number => statSync(path).mtimeMs;
const writtenAt = (stateDir: string): number => changedAt(join(stateDir, DATABASE_FILE));

/**
 * A service inside the app changed a terminal's files in place, but its new files went to the app's private store. The
 * write-ahead log may be one of them, and would damage a database that has been written since.
 */
function gatherStrays(from: string, stateDir: string): void {
  for (const name of existsSync(from) && !hasDatabase(from) ? readdirSync(from) : []) {
    const isStale = name.startsWith(`${DATABASE_FILE}-`) && changedAt(join(from, name)) < writtenAt(stateDir);
    if (!isStale) cpSync(join(from, name), join(stateDir, name), { recursive: true, force: false });
  }
}

/** If a terminal and the app each set up a team for one project, the one that was used last moves, and the other stays. */
function move(id: string): void {
  const target = join(statesFolder(), id);
  const parts = formerStatesFolders().map((folder) => join(folder, id));
  const [stateDir] = parts.filter(hasDatabase).sort((a, b) => writtenAt(b) - writtenAt(a));
  if (!stateDir || existsSync(target)) return;
  mkdirSync(statesFolder(), { recursive: true });
  renameSync(stateDir, target);
  for (const part of parts) gatherStrays(part, target);
  // Mail that is still unread may name a picture by its old path.
  symlinkSync(target, stateDir, "junction");
}

/** One rename moves a team, so it is never half in each place. One that cannot move yet is used where it is. */
export function moveFormerStates(): void {
  const teams = formerStatesFolders().flatMap(statesIn);
  if (teams.length === 0 || hasFormerLinks()) return;
  for (const id of new Set(teams.map((stateDir) => basename(stateDir)))) {
    try {
      move(id);
    } catch {
      // Windows refuses while the team's service runs, and the next command tries again.
    }
  }
}
