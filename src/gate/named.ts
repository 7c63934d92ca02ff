import type { Where } from "./acts.ts";
import { isStream, knownPart, resolve } from "./paths.ts";
import { callsIn } from "./shell/calls.ts";

/**
 * Every argument, setting and redirection target as an absolute path on this machine, once each. Of a path with an
 * unseen piece we give the folder above that piece. Patterns such as `*` stay as typed.
 */
export function namedPaths(command: string, where: Where): string[] {
  const paths = new Set<string>();
  // A wrapper repeats all the words of the command inside it.
  let [folder, seen] = [where.cwd, new Set<string>()];
  for (const { words, env, redirects, cwd, place } of callsIn(command, where)) {
    if (place !== "here") continue;
    if (cwd !== folder) [folder, seen] = [cwd, new Set()];
    const named = words.filter((word, at) => at > 0 || /[\\/]/.test(word.value));
    for (const { value } of [...named, ...env, ...redirects.map((redirect) => redirect.target)]) {
      if (seen.has(value)) continue;
      seen.add(value);
      for (const typed of spellings(value, where)) {
        const path = isStream(typed) ? undefined : knownPart(resolve(typed, cwd, where), where);
        if (path !== undefined) paths.add(path);
      }
    }
  }
  return [...paths];
}

/** A path may also hide behind `--flag=`, `NAME=`, `-C`, `@` or `file:`. */
function spellings(value: string, where: Where): string[] {
  const start = /^(?:[\w.-]*=@?|-[a-z](?=[/~.])|@|file:(?:\/\/)?)/i.exec(value)?.[0];
  const hidden = start ? [value.slice(start.length).replace(/^~(?=[\\/]|$)/, () => where.home)] : [];
  return value.startsWith("-") ? hidden : [value, ...hidden];
}
