// What the rules for mail and work need to know of a restart. The restart itself is in recovery/.
import type { Team } from "../core/draft.ts";
import type { Session } from "../core/records/sessions.ts";

export const restartOf = (team: Team, member: string) =>
  team.open("restarts").find((restart) => restart.member === member);

/** From the moment that the old session is to be replaced until the new one has been sent its brief, mail waits. */
export function isChangingOver(team: Team, { id, member }: Session): boolean {
  const restart = member === null ? undefined : restartOf(team, member);
  if (!restart || restart.step === "briefing") return false;
  // The owner may have no other window on the team, so a chief that waits for them goes on getting its news.
  if (restart.old === id && restart.step === "by_owner" && member === team.charter.settings.chief) return false;
  return restart.old !== id || !["handing_over", "checking", "held"].includes(restart.step);
}
