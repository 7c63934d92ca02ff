// Where a call of git works.
import { resolve } from "./paths.ts";
import { Args } from "./shell/args.ts";
import type { Call } from "./shell/call.ts";

/** Git's own options, and the folder that they lead to. After the verb, `-C` is an option of that verb's. */
export function beforeVerb({ operands: [verb] }: Args, { words, cwd, where }: Call) {
  const general = new Args(words.slice(0, verb && words.indexOf(verb)), "-C -c");
  return { general, folder: general.values("-C").reduce((from, { value }) => resolve(value, from, where), cwd) };
}
