// Whether we may bring back a member that is not running, and when there is a reason to.

import type { Team } from "../core/draft.ts";
import type { MemberSession, Session } from "../core/records/sessions.ts";
import { SECOND } from "../core/time.ts";
import { waitsForAnswer } from "../jobs/let-go.ts";
import { isAutomatic } from "../mail/messages.ts";
import { isAtRest } from "../sessions/background.ts";
import { restartOf } from "../sessions/changeover.ts";
import { isIdleChat } from "../sessions/endings.ts";
import { holdOn } from "../sessions/holds.ts";
import { isSpoilt } from "../sessions/progress.ts";
import { isMember, running, sessionOf } from "../sessions/roster.ts";
import { nextLaunchAt, startOf } from "../sessions/starts.ts";
import { comesBackByItself, limitedUntil, stopOf } from "../sessions/stops.ts";
import { owedBy } from "../work/assignments.ts";
import { hasWork, resumesAt } from "./resuming.ts";

/** The owner has it open in a terminal or in the app, or had. We never end such a session. */
export const isInWindow = (session: Session): boolean =>
  session.kind !== "background" || running(session)?.isWatched === true;

/** Its command line may have held restrictions, and a session of ours would be without them. */
export const hasUnknownOptions = ({ kind, launch }: Session): boolean => kind === "terminal" && !launch.isPlain;

/** Its agent ended it for being idle. One that ended in good order any sooner was stopped by the owner. */
function hasRested({ traits: { endsIdleAfter } }: Team, { kind, presence, progress, startedAt }: Session): boolean {
  if (kind !== "background" || presence.state !== "asleep" || endsIdleAfter === null) return false;
  return presence.since - Math.max(progress.lastAt, presence.launchedAt ?? startedAt) >= endsIdleAfter;
}

/** Nobody is at a background session's window to press Esc, and its turn will never end by itself. */
const isStuck = (team: Team, session: Session): boolean =>
  !isInWindow(session) && ["hung", "loop"].includes(stopOf(team, session)?.reason ?? "");

/** Whether an old session may be stopped for its replacement. */
export const canGiveWay = (team: Team, old: Session): boolean => isAtRest(old) || isStuck(team, old);

/** How long after our last try an end is still taken for our doing. */
const BREAK = 30 * SECOND;

function isInBreak(team: Team, { id, member }: Session, at: number): boolean {
  const { stops } = startOf(team, member ?? "");
  return stops?.of === id && at < stops.at + BREAK;
}

/** A stuck session is stopped and resumed, which keeps its conversation. If it gets stuck again, it is due for a restart. */
export function needsBreak(team: Team, member: string): boolean {
  const session = sessionOf(team, member);
  if (!session || !isStuck(team, session) || restartOf(team, member) || holdOn(team, member)) return false;
  const { isKept, stops } = startOf(team, member);
  const isOurs = (isKept || team.charter.settings.restarts === "chief") && nextLaunchAt(team, member) <= team.now;
  return isOurs && (stops?.of !== session.id || isInBreak(team, session, team.now));
}

export function wasStoppedByOwner(team: Team, session: Session): boolean {
  const { kind, presence } = session;
  if (kind !== "background" || presence.state === "running" || isInBreak(team, session, presence.since)) return false;
  if (isIdleChat(session)) return false;
  return presence.state === "asleep" ? !hasRested(team, session) : presence.wasClosed === true;
}

/** Whether it is ours to start this member again, unasked, now that its session has ended. */
export function mayBringBack(team: Team, session: MemberSession): boolean {
  if (running(session) || wasStoppedByOwner(team, session) || hasUnknownOptions(session)) return false;
  const { restarts, chief } = team.charter.settings;
  if (hasRested(team, session) || startOf(team, session.member).isKept) return true;
  // An owner who closes their chat with the chief has only finished talking.
  const isClosedChief = session.member === chief && session.presence.state === "asleep" && !isIdleChat(session);
  return restarts === "chief" && !isClosedChief;
}

/** Until then, its agent or the owner gets the chance to bring it back. */
export function graceEnds(team: Team, session: Session): number {
  const { retryAfter, remindAfter } = team.charter.settings;
  const { state, since } = session.presence;
  if (isInWindow(session)) return since + (state === "exited" ? retryAfter : remindAfter);
  return since + (state === "exited" && comesBackByItself(team, session) ? retryAfter : 0);
}

/** When a member could get on with what waits for it. Null if nothing does, or if waking it is up to the owner. */
export function neededAt(
  team: Team,
  member: string,
  session: MemberSession | undefined,
  hasNews = false,
): number | null {
  const mail = team.open("messages").filter((message) => message.to === member);
  const halt = session?.progress.halt;
  if (session && halt && !isSpoilt(halt.reason)) {
    const isFromOwner = mail.some((it) => !isAutomatic(team, it) && it.arrivedIn !== session.id);
    if (isFromOwner) return limitedUntil(session);
    return hasNews || hasWork(team, session) ? resumesAt(team, session) : null;
  }
  const owed = owedBy(team, member).filter((it) => !(it.answered && session?.progress.finished));
  // Running in the background keeps the owner out of a chat in the app, so work that waits for them is no reason to.
  const owesWork = owed.some((it) => !session?.appChat || !(it.hasStalled || waitsForAnswer(team, it)));
  return hasNews || owesWork || mail.length > 0 ? 0 : null;
}

/** When we would bring a member back of our own accord, as things stand. `hasNews` is for the chief. Null: never. */
export function bringsBackAt(team: Team, member: string, hasNews = () => false): number | null {
  const session = sessionOf(team, member);
  if (!isMember(session)) return startOf(team, member).isKept ? neededAt(team, member, undefined, hasNews()) : null;
  // Alerts carry what is urgent, and the rest of the news keeps until the owner opens the chief's chat in the app.
  const at = mayBringBack(team, session) ? neededAt(team, member, session, !session.appChat && hasNews()) : null;
  return at === null ? null : Math.max(at, graceEnds(team, session));
}
