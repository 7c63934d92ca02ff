// Finds the state folder that goes with an id or a path.
import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { readJson, realPath } from "./files.ts";
import { allStatesFolders, formerStatesFolders, statesFolder } from "./folders.ts";
import { sha256 } from "./sha256.ts";

/** `root` is the main checkout, and `gitDir` the folder that all its worktrees share. */
export type Home = { root: string; gitDir: string | null };

export const DATABASE_FILE = "team.db";
export const HOME_FILE = "home.json";

export function statesIn(folder: string): string[] {
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  return entries.flatMap((entry) => (entry.isDirectory() ? join(folder, entry.name) : []));
}

export const allStates = (): string[] => allStatesFolders().flatMap(statesIn);

export const hasDatabase = (stateDir: string): boolean => existsSync(join(stateDir, DATABASE_FILE));

/** It need not exist. */
export function stateWithId(id: string): string {
  const usual = join(statesFolder(), id);
  const former = formerStatesFolders().map((folder) => join(folder, id));
  return former.length === 0 || existsSync(usual) ? usual : (former.find(hasDatabase) ?? usual);
}

/** Where the project was when it was last claimed, as it was spelled then. */
export const recordedHomeOf = (stateDir: string) => readJson(join(stateDir, HOME_FILE)) as Home | undefined;

export function lastHomeOf(stateDir: string): Home | undefined {
  const home = recordedHomeOf(stateDir);
  return home && { root: realPath(home.root), gitDir: home.gitDir && realPath(home.gitDir) };
}

const idOfPath = (root: string): string => sha256(root).slice(0, 16);

/**
 * An earlier release took a path as it was typed, such as `c:\shop` for `C:\Shop`. These are the ids that it made from
 * other spellings, by the real path.
 */
const findRespelledIds = (): Map<string, string> =>
  new Map(
    allStates().flatMap((stateDir): [string, string][] => {
      const [id, root] = [basename(stateDir), recordedHomeOf(stateDir)?.root];
      return root && idOfPath(root) === id && realPath(root) !== root ? [[realPath(root), id]] : [];
    }),
  );

/** No more of them are made, so each process looks once. */
const respelledIds = new Map<string, Map<string, string>>();

/** For a project that has no id of its own. */
export function stateByPath(root: string): string {
  const usual = stateWithId(idOfPath(root));
  if (existsSync(usual)) return usual;
  const ids = respelledIds.get(statesFolder()) ?? findRespelledIds();
  respelledIds.set(statesFolder(), ids);
  const id = ids.get(root);
  return id ? stateWithId(id) : usual;
}
