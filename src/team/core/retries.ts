// The one retry machine, for alerts, pushes and effects that fail: try, wait twice as long after each failure, give up.
import type { Tries } from "./records/fields.ts";

export type Backoff = { mostTries: number; firstWait: number; longestWait?: number };

export const untried: Tries = { isSending: false, triedAt: 0, failures: 0 };

export const hasGivenUp = ({ failures }: Tries, { mostTries }: Backoff): boolean => failures >= mostTries;

/** When the next try is due, or `firstAt` if the last did not fail. Null while one is under way, and after the last. */
export function nextTryAt(tries: Tries, backoff: Backoff, firstAt = 0): number | null {
  if (tries.isSending || hasGivenUp(tries, backoff)) return null;
  if (tries.failures === 0) return firstAt;
  const { firstWait, longestWait = Number.POSITIVE_INFINITY } = backoff;
  return tries.triedAt + Math.min(firstWait * 2 ** (tries.failures - 1), longestWait);
}

export const tryBegun = <Work extends Tries>(work: Work, now: number): Work => ({
  ...work,
  isSending: true,
  triedAt: now,
});

export const tryFailed = <Work extends Tries>(work: Work, now: number): Work => ({
  ...work,
  isSending: false,
  triedAt: now,
  failures: work.failures + 1,
});

export const trySucceeded = <Work extends Tries>(work: Work): Work => ({ ...work, isSending: false, failures: 0 });
