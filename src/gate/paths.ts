import { posix, win32 } from "node:path";
import type { Where } from "./acts.ts";
import { HOLE } from "./shell/word.ts";

const DRIVE = /^[a-z]:(?:[\\/]|$)|^\\\\/i;
/** Longer or deeper paths are cut short with a hole, which keeps a long run of `cd` cheap. */
const LONGEST = 500;
const TOO_DEEP = /^(?:[^\\/]*[\\/]){24}/;
const PLAIN_NAME = /^[^.\\/:\0][^\\/:]*$/;

function shortened(path: string): string {
  const kept = Math.min(LONGEST, TOO_DEEP.exec(path)?.[0].length ?? LONGEST);
  return path.length > kept ? path.slice(0, kept) + HOLE : path;
}

const onWindows = (where: Where): boolean => DRIVE.test(where.cwd);

/** An absolute path, which starts with a hole if we cannot tell where it is. */
export function resolve(typed: string, cwd: string, where: Where): string {
  if (typed.startsWith(HOLE)) return shortened(typed);
  const windows = onWindows(where);
  const path = windows ? fromGitBash(typed, where) : where.shell === "bash" ? typed : typed.replaceAll("\\", "/");
  if (!windows && DRIVE.test(typed)) return shortened(`/${path}`);
  const style = windows ? win32 : posix;
  if (cwd.startsWith(HOLE) && !style.isAbsolute(path)) return shortened(`${HOLE}/${path}`);
  // `cwd` is in its normal form once it has been through here, and normalising is most of the cost.
  if (cwd !== where.cwd && PLAIN_NAME.test(path) && !cwd.endsWith(style.sep)) return shortened(cwd + style.sep + path);
  return shortened(style.resolve(style.isAbsolute(path) ? where.cwd : cwd, path));
}

const fromGitBash = (path: string, where: Where): string =>
  path
    .replace(/^\/([a-z])(?:\/|$)/i, (_, drive: string) => `${drive.toUpperCase()}:/`)
    .replace(/^\/tmp(?=\/|$)/, (typed) => where.temp[0] ?? typed);

export const segments = (path: string): string[] => path.split(/[\\/]/).filter(Boolean);

/** The steps from `folder` down to `path`, if it is there. None means the folder itself. */
export function stepsBelow(folder: string, path: string, where: Where): string[] | undefined {
  const windows = onWindows(where);
  const fold = (step = "") => (windows ? step.toLowerCase() : step);
  const above = segments(folder);
  const steps = segments(path);
  return above.every((step, at) => fold(step) === fold(steps[at])) ? steps.slice(above.length) : undefined;
}

/** The steps below the nearest of several folders. */
export const stepsWithin = (folders: readonly string[], path: string, where: Where): string[] | undefined =>
  folders
    .map((folder) => stepsBelow(folder, path, where))
    .filter((steps) => steps !== undefined)
    .sort((one, other) => one.length - other.length)[0];

const SYSTEM_TEMP = ["/tmp", "/var/tmp", "/private/tmp"];

/** The steps below a temp folder. A home folder may itself lie in one, and is then no less the owner's. */
export function stepsInTemp(path: string, where: Where): string[] | undefined {
  const inTemp = stepsWithin([...where.temp, ...SYSTEM_TEMP], path, where);
  const inHome = stepsBelow(where.home, path, where);
  return inTemp && inHome && inHome.length <= inTemp.length ? undefined : inTemp;
}

export const isInTemp = (path: string, where: Where): boolean => stepsInTemp(path, where) !== undefined;

/** A pattern for all that a path with holes could be. */
export const asPattern = (path: string): string =>
  path.replace(/(?<=[\\/])\0+(?=[\\/]|$)/g, "**").replaceAll(HOLE, "*");

/** The path itself, or the deepest folder above its first hole. */
export function knownPart(path: string, where: Where): string | undefined {
  const hole = path.indexOf(HOLE);
  if (hole === 0) return undefined;
  return hole < 0 ? path : (onWindows(where) ? win32 : posix).dirname(path.slice(0, hole + 1));
}

export const isStream = (path: string): boolean =>
  /^(?:\/dev\/(?:null|zero|u?random|std(?:in|out|err)|tty|fd\/.*|(?:tcp|udp)\/.*)|nul|-|)$/i.test(path);
