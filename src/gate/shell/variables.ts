import type { Reader } from "./call.ts";
import type { Scope } from "./scope.ts";
import { HOLE, literal, shownAs, unseen, type Word } from "./word.ts";

/** A variable that the command set, or one whose value follows from where it runs. */
export function variable(name: string, typed: string, scope: Scope, reader: Reader): Word | undefined {
  const set = scope.get(name);
  if (set) return reader.afford(set.value.length) ? shownAs(typed, set) : unseen(typed);
  if (scope.place !== "here") return undefined;
  const { home, temp, project } = reader.where;
  switch (name) {
    case "HOME":
    case "USERPROFILE":
      return literal(home);
    case "PWD":
      return scope.cwd.includes(HOLE) ? unseen(typed, scope.cwd) : literal(scope.cwd);
    case "TMPDIR":
    case "TEMP":
    case "TMP":
      return unseen(typed, temp[0]);
    case "CLAUDE_PROJECT_DIR":
      return unseen(typed, project[0]);
    case "XDG_STATE_HOME":
      return unseen(typed, `${home}/.local/state`);
    case "XDG_CACHE_HOME":
      return unseen(typed, `${home}/.cache`);
    case "LOCALAPPDATA":
      return unseen(typed, `${home}/AppData/Local`);
    case "APPDATA":
      return unseen(typed, `${home}/AppData/Roaming`);
    default:
      return undefined;
  }
}

/** Expands the `~` at the start of a word. */
export function atHome(word: Word, scope: Scope, reader: Reader): Word {
  if (!word.value.startsWith("~") || scope.place !== "here") return word;
  if (!/^~(?:[\\/]|$)/.test(word.value)) {
    return /^~\w+\//.test(word.value) ? { ...word, value: `${reader.where.home}/../${word.value.slice(1)}` } : word;
  }
  return { ...word, value: reader.where.home + word.value.slice(1) };
}
