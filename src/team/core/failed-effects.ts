// An effect that throws is shown in the status, tried a few more times, and then left until the owner says to carry on.
import type { Draft } from "./draft.ts";
import type { Effect } from "./effects.ts";
import type { FailedEffect } from "./records/faults.ts";
import { type Backoff, hasGivenUp, nextTryAt, tryBegun, tryFailed, untried } from "./retries.ts";
import { same } from "./text.ts";
import { SECOND } from "./time.ts";

const BACKOFF: Backoff = { mostTries: 6, firstWait: 5 * SECOND };

/** `commitPage` keeps its own pace. Setup's commit may prompt, so it is never tried again in the background. */
const isCommit = ({ kind }: Effect): boolean => kind === "commit_page" || kind === "commit_docs";

export const isGivenUp = (failed: FailedEffect): boolean => hasGivenUp(failed, BACKOFF);

export function effectFailed(team: Draft, { effect, why }: Pick<FailedEffect, "effect" | "why">): void {
  const { failedEffects } = team.values;
  const before = failedEffects.find((it) => same(it.effect, effect));
  const failed = tryFailed({ ...(before ?? untried), effect, why }, team.now);
  team.set({ failedEffects: [...failedEffects.filter((it) => it !== before), failed] });
  const isNew = !before || isGivenUp(before) !== isGivenUp(failed);
  if (isNew) team.markPageStale();
}

export function effectSucceeded(team: Draft, effect: Effect): void {
  const failedEffects = team.values.failedEffects.filter((it) => !same(it.effect, effect));
  if (failedEffects.length === team.values.failedEffects.length) return;
  team.set({ failedEffects });
  team.markPageStale();
}

export function retryEffects(team: Draft): void {
  const due = team.values.failedEffects.filter((failed) => {
    const at = isCommit(failed.effect) ? null : nextTryAt(failed, BACKOFF);
    return at !== null && team.reached(at);
  });
  if (due.length === 0) return;
  team.set({ failedEffects: team.values.failedEffects.map((it) => (due.includes(it) ? tryBegun(it, team.now) : it)) });
  team.effects.push(...due.map(({ effect }) => effect));
}

/** Each gets its tries anew, the first at once. A commit that fails again is shown again. */
export function retryAllEffects(team: Draft): void {
  const failed = team.values.failedEffects.filter((it) => !isCommit(it.effect));
  team.set({ failedEffects: failed.map((it) => ({ ...it, ...untried })) });
}
