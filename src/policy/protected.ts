import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, relative, sep } from "node:path";
import { isInside } from "../project/files.ts";
import { appFolder, statesFolder } from "../project/folders.ts";
import { ID_FILE } from "../project/locate.ts";

/** Through symbolic links, for a path whose end may not exist yet. */
export function real(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  return dirname(path) === path || path.length > 4096 ? path : join(real(dirname(path)), basename(path));
}

/** Sessions are sent the paths of the owner's screenshots and of check output, and may read those. */
const readable = /[\\/][0-9a-f]{16}[\\/](?:images|checks)[\\/][\w.-]+$/;

/** Whether a path with wildcards could lead into `folder`. */
function mayMatch(folder: string, pattern: string): boolean {
  const parts = pattern.split(sep);
  const fits = (name: string, part = "") =>
    name === part || (/[*?[]/.test(part) && name.startsWith(part.replace(/[*?[].*/, "")) && /^[^*?[]/.test(part));
  return folder.split(sep).every((name, index) => fits(name, parts[index]));
}

/** `command` is searched too, since a path inside inline code is no argument. */
export function touchesOurState(named: readonly string[], written: readonly string[], command: string): boolean {
  const [states, app] = [real(dirname(statesFolder())), real(appFolder())];
  const isState = (path: string) => mayMatch(states, path) && !isInside(app, path);
  const spelling = isInside(homedir(), statesFolder()) ? relative(homedir(), statesFolder()) : statesFolder();
  const mentions = command
    .split(spelling)
    .slice(1)
    .map((rest) => /^[^\s"'`;|&)]*/.exec(rest)?.[0] ?? "");
  return (
    [...named.filter(isState), ...mentions].some((path) => !readable.test(path)) ||
    written.some((path) => isState(path) || isInside(app, path) || basename(path) === ID_FILE)
  );
}
