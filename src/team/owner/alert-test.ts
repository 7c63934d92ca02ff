// The test notification. A system may drop a notification and report success, so only the owner can say that it
// appeared. It is no question of the round: nothing waits for it, and it takes no number.

import type { Draft, Team } from "../core/draft.ts";

/** `failure` is why the system's program could not show it. */
export function testAlertSent(team: Draft, failure: string | null): void {
  const at = team.now;
  team.set({ alertTest: failure === null ? { state: "sent", at } : { state: "failed", at, why: failure } });
}

export function testAlertAnswered(team: Draft, state: "seen" | "missed"): void {
  team.set({ alertTest: { state, at: team.now } });
  if (state === "missed" || team.values.alertFailure === null) return;
  team.set({ alertFailure: null });
  team.markPageStale();
}

/** An owner whose computer shows none, and who has turned the phone on instead, has nothing left to do. */
export function areAlertsSettled({ values: { alertTest, phone } }: Team): boolean {
  if (!alertTest || alertTest.state === "sent") return false;
  return alertTest.state === "seen" || phone !== null;
}
