// Finds the files and folders that a shell pattern stands for.

import type { Stats } from "node:fs";
import { lstat, readdir } from "node:fs/promises";
import { join, parse } from "node:path";
import { isRebuildable } from "../gate/index.ts";
import { errorCode } from "../project/files.ts";
import { system } from "../project/system/index.ts";
import { type Look, timeLeft } from "./look.ts";

const nothingThere =
  <T>(otherwise: T) =>
  (error: unknown) => {
    if (["ENOENT", "ENOTDIR"].includes(errorCode(error) ?? "")) return otherwise;
    throw error;
  };

export const statsOf = (path: string): Promise<Stats | null> => lstat(path).catch(nothingThere(null));

export const entriesIn = (folder: string) => readdir(folder, { withFileTypes: true }).catch(nothingThere([]));

export const hasWildcard = (pattern: string): boolean => /[*?[]/.test(pattern);

/** More stars than this could make a match take very long. Those between are widened into one. */
const MOST_STARS = 3;

/** It errs towards matching: case does not count, and a set of characters stands for any one. */
function matcherOf(step: string): RegExp {
  const pieces = step.split(/\*+/);
  const kept = pieces.length > MOST_STARS + 1 ? [pieces[0] ?? "", pieces.at(-1) ?? ""] : pieces;
  const source = kept.map((piece) =>
    piece.replace(/\[[^\]]+\]|\W/g, (token) => (token === "?" || token.length > 1 ? "." : `\\${token}`)),
  );
  return new RegExp(`^${source.join(".*")}$`, "is");
}

async function below(path: string, [step, ...later]: readonly string[], look: Look): Promise<string[]> {
  timeLeft(look);
  if (step === undefined) return (await statsOf(path)) ? [path] : [];
  if (!hasWildcard(step)) return below(join(path, step), later, look);
  const isAnyDepth = step === "**" && later.length > 0;
  const matcher = matcherOf(step);
  const found = isAnyDepth ? await below(path, later, look) : [];
  for (const entry of await entriesIn(path)) {
    const { name } = entry;
    if (name === ".git" && !step.startsWith(".")) continue;
    // `[id].tsx` is as likely to be a file's own name as a pattern.
    const fits = isAnyDepth ? entry.isDirectory() && !isRebuildable([name]) : name === step || matcher.test(name);
    if (fits) found.push(...(await below(join(path, name), isAnyDepth ? [step, ...later] : later, look)));
  }
  return found;
}

/** The paths that exist and fit an absolute pattern. A step of `**` passes over build output. */
export function expand(pattern: string, look: Look): Promise<string[]> {
  const { root } = parse(pattern);
  const steps = pattern.slice(root.length).split(system.isPosix ? "/" : /[\\/]/);
  return below(root, steps.filter(Boolean), look);
}
