// Whether the scope of a standing permission covers an act. Its conditions are for `standing.ts`.
import { sameName } from "../charter/names.ts";
import type { Permission } from "../core/records/charter.ts";
import type { Act } from "../core/records/questions.ts";

/** Worse than the rest of their kind, so only a permission that spells out the whole command covers one. */
const grave = ["force_push", "delete_remote_branch", "merge_request", "delete_project", "erase_device", "money"];

/** Whether it destroys something or costs money, so that a standing permission for it deserves a second thought. */
export const isDestructive = ({ kind, effect }: Act): boolean =>
  grave.includes(effect) || kind === "delete" || kind === "database";

/** The pattern that matches just these words. */
export const patternOf = (words: readonly string[]): string =>
  words.map((word) => (/^[^\s"'*\\]+$/.test(word) ? word : JSON.stringify(word))).join(" ");

function unquote(token: string): string {
  try {
    return token.startsWith('"') ? JSON.parse(token) : token.replace(/^'(.*)'$/, "$1");
  } catch {
    return token.slice(1, -1);
  }
}

/** Word for word. A bare `*` at the end stands for any further words, and one at the end of a word for the rest of that word. */
export function matches(pattern: string, { words, effect }: Act): boolean {
  const tokens = pattern.match(/"(?:[^"\\]|\\.)*"|'[^']*'|\S+/g) ?? [];
  const mayStretch = !grave.includes(effect);
  const isOpen = mayStretch && tokens.at(-1) === "*";
  const fixed = isOpen ? tokens.slice(0, -1) : tokens;
  if (isOpen ? words.length < fixed.length : words.length !== fixed.length) return false;
  return fixed.every((token, index) => {
    const word = words[index] ?? "";
    if (!token.endsWith("*")) return word === unquote(token);
    // In `feature/x:main` the rest of the word is another branch, and in `build/../..` another folder.
    return mayStretch && word.startsWith(token.slice(0, -1)) && !/:|\.\./.test(word.slice(token.length - 1));
  });
}

export const concerns = ({ scope }: Permission, member: string): boolean =>
  !scope?.member || sameName(scope.member, member);

export function covers(permission: Permission, member: string, act: Act): boolean {
  const { kind, command } = permission.scope ?? {};
  if (!concerns(permission, member) || !act.exact || (kind !== undefined && kind !== act.kind)) return false;
  return command === undefined ? kind !== undefined && !grave.includes(act.effect) : matches(command, act);
}
