// The commands that the charter lists under `gatedCommands`. A pattern here shuts the gate, so it is read more widely
// than that of a standing permission: flags and settings may stand between its words and after them.
import type { Call } from "./shell/call.ts";
import { HOLE, literal, programName } from "./shell/word.ts";

const isOption = (word = ""): boolean => /^-.|^[A-Za-z_]\w*=/.test(word);
const mayTakeValue = (word = ""): boolean => /^-[^=]+$/.test(word);

const tokensOf = (pattern: string): string[] =>
  (pattern.match(/"[^"]*"|'[^']*'|\S+/g) ?? []).map((token) => token.replace(/^(["'])(.*)\1$/, "$2"));

/** A word that is only known when the command runs may be the one that the pattern names. */
function fits(token: string, word: string): boolean {
  const hole = word.indexOf(HOLE);
  if (hole >= 0 && token.startsWith(word.slice(0, hole))) return true;
  return token.endsWith("*") ? word.startsWith(token.slice(0, -1)) : word === token;
}

function fitsArguments(tokens: readonly string[], words: readonly string[]): boolean {
  const isOpen = tokens.at(-1) === "*";
  const fixed = isOpen ? tokens.slice(0, -1) : tokens;
  const flags = fixed.filter((token) => token.startsWith("-"));
  const operands = fixed.filter((token) => !token.startsWith("-"));
  if (!flags.every((flag) => words.some((word) => fits(flag, word) || word.startsWith(`${flag}=`)))) return false;
  let found = 0;
  for (const [at, word] of words.entries()) {
    const wanted = operands[found];
    const value = word.replace(/^--[\w-]+=/, "");
    if (wanted !== undefined && fits(wanted, value)) found++;
    else if (wanted === undefined && isOpen) return true;
    else if (!isOption(word) && !mayTakeValue(words[at - 1])) return false;
  }
  return found === operands.length;
}

/** Whether these words, from their program on, are a command that the charter lists. */
export function isListed({ words, where }: Pick<Call, "words" | "where">): boolean {
  return (where.gatedCommands ?? []).some((pattern) => {
    const [program = "", ...tokens] = tokensOf(pattern);
    const name = programName(words[0]);
    if (name === "" || name.includes(HOLE) || !fits(programName(literal(program)), name)) return false;
    const rest = words.slice(1).map((word) => word.value);
    return fitsArguments(tokens, rest) && (!rest.includes("--help") || tokens.includes("--help"));
  });
}
