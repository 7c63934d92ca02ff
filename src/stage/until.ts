import { setTimeout as pause } from "node:timers/promises";

/** Resolves with the first truthy value of `look`. Throwing counts as "not yet". */
export async function until<T>(what: string, look: () => T | Promise<T>, limitMs = 30_000) {
  const deadline = Date.now() + limitMs;
  let failure: unknown;
  // Most of what is waited for comes within milliseconds.
  let wait = 1;
  do {
    try {
      const value = await look();
      if (value) return value as NonNullable<T>;
      failure = undefined;
    } catch (error) {
      failure = error;
    }
    await pause(wait);
    wait = Math.min(wait * 1.5, 60);
  } while (Date.now() < deadline);
  throw new Error(`Gave up waiting until ${what}`, { cause: failure });
}
