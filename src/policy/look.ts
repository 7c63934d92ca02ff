// What one look at the disk and the repository goes by.
import type { Stats } from "node:fs";
import type { Asking } from "../project/git/unsaved.ts";
import type { Home } from "../project/locate.ts";

/** Whether a file that git has no copy of may go all the same, as the caller's own scratch may. */
export type IsExpendable = (path: string, stats: Stats) => boolean;

export type Look = {
  home: Home;
  isExpendable: IsExpendable;
  /** By `performance.now()`. */
  endsAt: number;
};

/** It throws when there is none, so that a look that is cut short is never taken for one that found nothing. */
export function timeLeft({ endsAt }: Look): number {
  const left = Math.floor(endsAt - performance.now());
  if (left <= 0) throw new Error("The look at the repository took too long");
  return left;
}

export const gitIn = (folder: string, look: Look): Asking => ({ folder, limitMs: timeLeft(look) });
