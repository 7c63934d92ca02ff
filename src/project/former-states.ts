// Moves teams out of the folders in which an earlier release kept them.
import { cpSync, existsSync, mkdirSync, readdirSync, renameSync, statSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { formerLinksFolders } from "./app.ts";
import { readText, renamePatiently } from "./files.ts";
import { formerStatesFolders, statesFolder } from "./folders.ts";
import { isAlive } from "./processes.ts";
import { DATABASE_FILE, hasDatabase, statesIn } from "./states.ts";

const LOG_FILE = `${DATABASE_FILE}-wal`;
/** Ends the name of a team's folder between its leaving the former place and its being whole in the new one. */
const MOVING = ".moving";

const changedAt = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** A service that is killed leaves its last changes in the write-ahead log. */
const writtenAt = (stateDir: string): number =>
  Math.max(changedAt(join(stateDir, DATABASE_FILE)), changedAt(join(stateDir, LOG_FILE)));

/** Such a link looks for its team in the former folder alone, for as long as its session runs. */
const hasFormerLinks = (): boolean =>
  formerLinksFolders()
    .flatMap((links) => (existsSync(links) ? readdirSync(links).map((name) => join(links, name)) : []))
    .some((path) => isAlive({ pid: Number.parseInt(readText(path) ?? "", 10), startedAt: changedAt(path) }));

/** A service inside the app changed a terminal's files in place, but its new files went to the app's private store. */
function gatherStrays(from: string, stateDir: string): void {
  if (!existsSync(from) || hasDatabase(from)) return;
  // An older log would damage a database that has been written since.
  if (changedAt(join(from, LOG_FILE)) > writtenAt(stateDir)) {
    const draft = join(stateDir, LOG_FILE + MOVING);
    cpSync(join(from, LOG_FILE), draft);
    renamePatiently(draft, join(stateDir, LOG_FILE));
  }
  const filter = (path: string) => !basename(path).startsWith(DATABASE_FILE);
  cpSync(from, stateDir, { recursive: true, force: false, filter });
}

const formerPlacesOf = (id: string): string[] => formerStatesFolders().map((folder) => join(folder, id));

/**
 * If a terminal and the app each set up a team for one project, the one that was used last moves, and the other stays.
 */
function takeOut(id: string): void {
  const target = join(statesFolder(), id);
  const [stateDir] = formerPlacesOf(id)
    .filter(hasDatabase)
    .sort((a, b) => writtenAt(b) - writtenAt(a));
  if (!stateDir || existsSync(target) || existsSync(target + MOVING)) return;
  mkdirSync(statesFolder(), { recursive: true });
  try {
    renameSync(stateDir, target + MOVING);
  } catch {
    // Windows refuses while the team's service runs. The team is used where it is, and the next command tries again.
  }
}

function putInPlace(moving: string): void {
  const id = basename(moving, MOVING);
  const target = join(statesFolder(), id);
  for (const place of formerPlacesOf(id)) gatherStrays(place, moving);
  renamePatiently(moving, target);
  try {
    for (const place of formerPlacesOf(id))
      if (!existsSync(place) && existsSync(dirname(place))) symlinkSync(target, place, "junction");
  } catch {
    // Not every disk has junctions. They are only for unread mail that names a picture by its old path.
  }
}

/** It throws if a team has left its former place and cannot be put in the new one. The next call then finishes that. */
export function moveFormerStates(): void {
  if (formerStatesFolders().length === 0) return;
  const teams = formerStatesFolders().flatMap(statesIn);
  if (teams.length > 0 && !hasFormerLinks()) for (const stateDir of teams) takeOut(basename(stateDir));
  for (const folder of statesIn(statesFolder())) if (folder.endsWith(MOVING)) putInPlace(folder);
}

/** A team for the same project that is still in a former place: the one in use, or a second one that was left there. */
export const unmovedTeamOf = (stateDir: string): string | undefined =>
  formerStatesFolders()
    .flatMap(statesIn)
    .find((place) => basename(place) === basename(stateDir) && hasDatabase(place));
