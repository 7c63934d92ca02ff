// Keeps our files out of git's sight through `info/exclude`, which is private to one clone and shared by its worktrees.
import { appendFileSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { readText, writeAtomically } from "../files.ts";

/** Stands above each line of ours. */
const MARK = "# chief-of-staff";

const excludeFile = (commonDir: string): string => join(commonDir, "info", "exclude");

/** The pattern that matches one path and no other. */
export const patternFor = (path: string): string => `/${path.replace(/[\\*?[ ]/g, "\\$&")}`;

export function exclude(commonDir: string, patterns: readonly string[]): void {
  const file = excludeFile(commonDir);
  const text = readText(file) ?? "";
  const missing = patterns.filter((pattern) => !text.split(/\r?\n/).includes(pattern));
  if (missing.length === 0) return;
  mkdirSync(dirname(file), { recursive: true });
  const lines = missing.map((pattern) => `${MARK}\n${pattern}\n`);
  appendFileSync(file, (/[^\n]$/.test(text) ? "\n" : "") + lines.join(""));
}

export function removeOurExcludes(commonDir: string): void {
  const file = excludeFile(commonDir);
  const text = readText(file);
  if (text?.includes(MARK)) writeAtomically(file, text.replace(new RegExp(`^${MARK}\\r?\\n.*\\r?\\n?`, "gm"), ""));
}
