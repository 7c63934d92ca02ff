import { homedir } from "node:os";
import { basename, dirname, relative, sep } from "node:path";
import { isInside, realPath } from "../project/files.ts";
import { allStatesFolders, appFolder, formerAppFolders } from "../project/folders.ts";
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

/** What follows each mention of a folder in a command. */
function mentionsOf(folder: string, command: string): string[] {
  const spelling = isInside(homedir(), folder) ? relative(homedir(), folder) : folder;
  // On Windows either slash will do.
  const [, ...rests] = command.replaceAll(sep, "/").split(spelling.replaceAll(sep, "/"));
  return rests.map((rest) => /^[^\s"'`;|&)]*/.exec(rest)?.[0] ?? "");
}

/** `command` is searched too, since a path inside inline code is no argument. */
export function touchesOurState(named: readonly string[], written: readonly string[], command: string): boolean {
  const folders = allStatesFolders();
  const states = folders.map((folder) => realPath(dirname(folder)));
  const apps = [appFolder(), ...formerAppFolders()].map(realPath);
  const isApp = (path: string) => apps.some((app) => isInside(app, path));
  const isState = (path: string) => states.some((folder) => mayMatch(folder, path)) && !isApp(path);
  const mentions = folders.flatMap((folder) => mentionsOf(folder, command));
  return (
    [...named.filter(isState), ...mentions].some((path) => !readable.test(path)) ||
    written.some((path) => isState(path) || isApp(path) || basename(path) === ID_FILE)
  );
}
