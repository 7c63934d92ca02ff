import type { Draft } from "../core/draft.ts";
import { carried } from "../mail/posts.ts";

// An effect whose row could not be read would be waited for without end, by a post that is due or a report being checked.

/** Asks again for every effect that the state is waiting for. Each does nothing if it has been carried out meanwhile. */
export function askForEffectsAgain(team: Draft): void {
  const { alerts, pushes, charterDue } = team.values;
  for (const { attempt } of carried(team, ({ stage }) => stage === "due"))
    team.effects.push({ kind: "post", post: attempt.post, session: attempt.session });
  for (const { id, state } of team.open("reports"))
    if (state === "checking") team.effects.push({ kind: "verify", report: id });
  for (const { id } of team.open("restarts")) team.effects.push({ kind: "inspect", restart: id });
  for (const { member, launch } of team.values.starts) if (launch) team.effects.push({ kind: "launch", member });
  const about = alerts.flatMap((alert) => (alert.isSending ? alert.about : []));
  if (about.length > 0) team.effects.push({ kind: "alert", about });
  for (const { id, isSending } of pushes) if (isSending) team.effects.push({ kind: "push", push: id });
  if (charterDue) team.effects.push({ kind: "write_charter" });
  team.set({ failedEffects: team.values.failedEffects.map((failed) => ({ ...failed, isSending: false })) });
}
