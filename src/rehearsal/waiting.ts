import { until } from "../stage/until.ts";

/** `signal` aborts when the rehearsal ends, or the caller has gone. */
export type Wait = { seconds: number; signal: AbortSignal };

/** Resolves when `isSo` or the time is up. It throws once aborted, so that nothing is marked as shown to nobody. */
export async function waitFor(isSo: () => unknown, { seconds, signal }: Wait): Promise<void> {
  await until("there is news", () => signal.aborted || isSo(), seconds * 1000).catch(() => {});
  signal.throwIfAborted();
}
