// When we stop a background session so that the owner can have the member in a chat of their own.
import type { Team } from "../core/draft.ts";
import { isAtRest } from "../sessions/background.ts";
import { restartOf } from "../sessions/changeover.ts";
import { HAND_BACK_AFTER, quietSince } from "../sessions/endings.ts";
import { holdOn } from "../sessions/holds.ts";
import { isWantedByChat } from "../sessions/joining.ts";
import { isMember, running, sessionOf } from "../sessions/roster.ts";
import { isInWindow, neededAt } from "./availability.ts";

/** Null if the member's session is to run on. */
export function handsBackAt(team: Team, member: string): number | null {
  const session = sessionOf(team, member);
  const presence = running(session);
  if (!isMember(session) || !presence || isInWindow(session) || !isAtRest(session)) return null;
  if (restartOf(team, member)) return null;
  if (isWantedByChat(team, member)) return 0;
  if (!session.appChat || (!holdOn(team, member) && neededAt(team, member, session) !== null)) return null;
  return quietSince(session, presence) + HAND_BACK_AFTER;
}
