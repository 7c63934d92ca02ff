// Tells how a session has ended: it crashed, it was closed, or it is a chat in the desktop app that sat idle.
import type { Team } from "../core/draft.ts";
import type { Ended, Running, Session } from "../core/records/sessions.ts";
import { MINUTE } from "../core/time.ts";

/**
 * The app cannot open a chat while its conversation runs in the background. So we stop it there after this much rest,
 * which is long enough for a quick reply to find it still running.
 */
export const HAND_BACK_AFTER = 2 * MINUTE;

export const quietSince = ({ progress }: Session, { launchedAt }: Running): number =>
  Math.max(progress.lastAt, launchedAt);

type Circumstances = { hasCrashed: boolean; isInTurn: boolean };

/** Nothing records why the app ended a chat, and on Windows it kills the process. Only the long quiet before tells. */
function wasIdle(team: Team, session: Session, was: Running, { hasCrashed, isInTurn }: Circumstances): boolean {
  if (!session.appChat || (isInTurn && was.activity !== "dialog")) return false;
  const quietFor = team.now - quietSince(session, was);
  if (session.kind === "background") return !hasCrashed && !isInTurn && quietFor >= HAND_BACK_AFTER;
  return quietFor >= (team.traits.appEndsIdleAfter ?? Number.POSITIVE_INFINITY);
}

export function endingOf(team: Team, session: Session, was: Running, circumstances: Circumstances): Ended {
  const times = { since: team.now, launchedAt: was.launchedAt };
  if (wasIdle(team, session, was, circumstances)) return { state: "asleep", ...times, wasIdle: true };
  if (circumstances.hasCrashed) return { state: "exited", ...times };
  return circumstances.isInTurn ? { state: "exited", ...times, wasClosed: true } : { state: "asleep", ...times };
}

export const reasonOf = ({ state, wasIdle }: Ended) => (wasIdle ? "idle_chat" : state);

export const isIdleChat = ({ presence }: Session): boolean => presence.state !== "running" && presence.wasIdle === true;
