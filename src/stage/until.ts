import { setTimeout as pause } from "node:timers/promises";

const LONGEST_PAUSE_MS = 100;

/** Resolves with the first truthy value of `look`. Throwing counts as "not yet". */
export async function until<T>(what: string, look: () => T | Promise<T>, limitMs = 30_000) {
  const deadline = Date.now() + limitMs;
  let failure: unknown;
  let wait = 1;
  do {
    const lookedAt = performance.now();
    try {
      const value = await look();
      if (value) return value as NonNullable<T>;
      failure = undefined;
    } catch (error) {
      failure = error;
    }
    // A cheap look is repeated at once. A costly one leaves the machine to what is being waited for.
    const cost = performance.now() - lookedAt;
    await pause(Math.min(Math.max(wait, 2 * cost), LONGEST_PAUSE_MS));
    wait *= 1.3;
  } while (Date.now() < deadline);
  throw new Error(`Gave up waiting until ${what}`, { cause: failure });
}
