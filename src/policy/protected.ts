import { homedir } from "node:os";
import { basename, dirname, relative, sep } from "node:path";
import { isInside, realPath } from "../project/files.ts";
import { appFolder, statesFolder } from "../project/folders.ts";
import { ID_FILE } from "../project/locate.ts";

/** Sessions are sent the paths of the owner's screenshots, of check output and of reported files, and may read those. */
const readable = /[\\/][0-9a-f]{16}[\\/](?:images|checks|files)[\\/][\w.-]+$/;

/** Whether a path with wildcards could lead into `folder`. */
function mayMatch(folder: string, pattern: string): boolean {
  const parts = pattern.split(sep);
  const fits = (name: string, part = "") =>
    name === part || (/[*?[]/.test(part) && name.startsWith(part.replace(/[*?[].*/, "")) && /^[^*?[]/.test(part));
  return folder.split(sep).every((name, index) => fits(name, parts[index]));
}

/** `command` is searched too, since a path inside inline code is no argument. */
export function touchesOurState(named: readonly string[], written: readonly string[], command: string): boolean {
  const [states, app] = [realPath(dirname(statesFolder())), realPath(appFolder())];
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
