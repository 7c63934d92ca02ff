import { commandOf, type Reader } from "./call.ts";
import type { Scope } from "./scope.ts";
import { atHome } from "./variables.ts";
import { HOLE, setOf, UNSEEN, unseen, type Word } from "./word.ts";

const LEADERS = setOf("if then else elif do while until ! time sudo env eval exec command nohup xargs bash sh -c $");

/**
 * For text that is broken or too deeply nested to parse: every stretch between separators is a command, whatever the
 * quotes say. `afterError` passes over the first stretch, which the parser has already read.
 */
export function readRoughly(source: string, scope: Scope, reader: Reader, afterError = false): Word {
  for (const stretch of source.split(/[;&|\n()`]+|[{}](?=\s)/).slice(afterError ? 1 : 0)) {
    const typed = stretch.replace(/["']/g, "").split(/\s+/).filter(Boolean);
    const start = typed.findIndex((text) => !LEADERS.has(text));
    if (start < 0) continue;
    const words = typed
      .slice(start)
      .map((text) => atHome(unseen(text, text.replace(/\$\{?\w+\}?/g, HOLE)), scope, reader));
    const redirects = words.flatMap((word, at) =>
      /^\d?>>?$/.test(word.text) ? [{ target: words[at + 1] ?? UNSEEN, writes: true }] : [],
    );
    reader.run({ ...commandOf(words), redirects }, scope, reader.where.shell);
  }
  return UNSEEN;
}
