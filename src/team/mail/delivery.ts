// When a message is posted, tried again or given up, and why it has not been read.

import type { Draft, Team } from "../core/draft.ts";
import type { Attempt, Message } from "../core/records/mail.ts";
import type { Running, Session } from "../core/records/sessions.ts";
import { isSetAside } from "../core/set-aside.ts";
import { SECOND } from "../core/time.ts";
import { isChangingOver } from "../sessions/changeover.ts";
import { reasonOf } from "../sessions/endings.ts";
import type { Hold } from "../sessions/holds.ts";
import { holdOn, isOutOfBudget } from "../sessions/holds.ts";
import { namesakes, running, sessionOf } from "../sessions/roster.ts";
import { limitedUntil, teamLimitedUntil } from "../sessions/stops.ts";
import { dropMessage, isAutomatic } from "./messages.ts";
import { announce, isOldNews, isOpenQuestion } from "./news.ts";
import { startPost } from "./posts.ts";

/** Posts of one message to one process, before the owner is told instead. */
const MAX_ATTEMPTS = 3;
/** Whatever the charter says. On a busy machine a post takes seconds to show, and a retry before that would double it. */
const SOONEST_RETRY = 5 * SECOND;

/** Why a message has not been read. */
export type Obstacle =
  | "not_started"
  | "two_sessions"
  | "asleep"
  | "idle_chat"
  | "exited"
  | "no_inbox"
  | "rides_hook"
  | "refuses"
  | "holds"
  | "usage_limit"
  | "restarting"
  | "paced"
  | Hold
  | "interrupted"
  | "halted"
  | "dialog"
  | "busy"
  | "stuck";

/** Waiting will not get past these: the owner has to paste the text or change something. */
export const isImpassable = (obstacle: Obstacle | null): boolean =>
  obstacle === "no_inbox" || obstacle === "refuses" || obstacle === "stuck";

export type Standing = { state: "queued" | "sent" | "read" | "dropped"; obstacle: Obstacle | null };

/** The true state of a message. A post to a process that has since died does not count as sent. */
export function standingOf(team: Team, message: Message): Standing {
  if (message.end) return { state: message.end, obstacle: null };
  const session = sessionOf(team, message.to);
  const isSent =
    session && (message.arrivedIn === session.id || attemptsOn(message, session).some((it) => it.stage === "posted"));
  return { state: isSent ? "sent" : "queued", obstacle: obstacleTo(team, message, session) };
}

function obstacleTo(team: Team, message: Message, session: Session | undefined): Obstacle | null {
  if (session && isChangingOver(team, session)) return "restarting";
  if (isOutOfBudget(team, message.to) && message.attempts.length === 0) return "budget";
  if (session?.presence.state !== "running") {
    if (namesakes(team, message.to).length > 1) return "two_sessions";
    return session ? reasonOf(session.presence) : "not_started";
  }
  const { inbox, linked, activity } = session.presence;
  if (inbox === "refuses") return "refuses";
  if (inbox === "none") return linked ? "rides_hook" : "no_inbox";
  if (team.now < heldUntil(team, message, session)) return "usage_limit";
  const restrained = isAutomatic(team, message) && message.attempts.length === 0 && restraint(team, message, session);
  if (restrained) return restrained;
  if (team.now < nextSlot(team, session) && message.attempts.length === 0) return "paced";
  if (activity !== "idle") return activity;
  if (message.arrivedIn === session.id && session.progress.halt) return "halted";
  if (message.stuck) return "stuck";
  if (isRetryHeld(team, message, attemptsOn(message, session).at(-1))) return holdOf(team, message);
  return inbox === "holds" ? "holds" : null;
}

/** A message posted during a usage limit only burns a failed turn. Waking a member from a halt has a schedule of its own. */
const heldUntil = (team: Team, message: Message, session: Session): number =>
  isAutomatic(team, message) && message.content.kind !== "resume"
    ? teamLimitedUntil(team, session)
    : limitedUntil(session);

/** During a pause or a freeze a digest is only written for what the owner is waiting to hear, so it goes. */
const holdOf = (team: Team, { to, content }: Message) => (content.kind === "digest" ? null : holdOn(team, to));

/** What keeps us from waking a member of our own accord. */
function restraint(team: Team, message: Message, session: Session): Obstacle | null {
  const hold = holdOf(team, message);
  if (hold) return hold;
  const reason = session.progress.inTurn ? null : session.progress.halt?.reason;
  if (reason !== "usage_limit") return reason === "interrupted" ? reason : null;
  // After a limit, members are woken in turn and only with the owner's agreement. Other mail goes along then.
  return team.open("messages").some((it) => it.to === session.member && it.content.kind === "resume") ? null : reason;
}

/** A pause or a freeze holds retries, except of the owner's and the chief's mail that a fault may have kept from leaving at all. */
const isRetryHeld = (team: Team, message: Message, last: Attempt | undefined): boolean =>
  holdOf(team, message) !== null &&
  (isAutomatic(team, message) || message.arrivedIn !== null || last?.stage === "posted");

/** When the session's inbox can take the next post. */
function nextSlot({ traits: { inboxPace } }: Team, { postedAt }: Session): number {
  const earliest = postedAt.at(-inboxPace.posts);
  return earliest === undefined ? 0 : earliest + inboxPace.per;
}

const attemptsOn = (message: Message, session: Session): Attempt[] =>
  message.attempts.filter((it) => it.session === session.id && it.process === running(session)?.process);

export function deliverMail(team: Draft): void {
  const waiting = new Map<string, Message[]>();
  for (const message of team.open("messages")) {
    const others = waiting.get(message.to);
    if (others) others.push(message);
    else waiting.set(message.to, [message]);
  }
  for (const [member, stored] of waiting) {
    const session = sessionOf(team, member);
    const presence = running(session);
    if (!session || !presence || presence.inbox === "none" || presence.inbox === "refuses") continue;
    // It could act on nothing that it read, the owner's own words included.
    if (isOutOfBudget(team, member)) continue;
    const messages = stored.map((message) => followAcrossClear(team, message, session, presence));
    // What comes while a post has yet to leave travels together in the next.
    if (isChangingOver(team, session) || messages.some((it) => attemptsOn(it, session).at(-1)?.stage === "due"))
      continue;
    const due = messages.filter(
      (message) => team.reached(heldUntil(team, message, session)) && isDue(team, message, session, presence),
    );
    if (due.length === 0 || !team.reached(nextSlot(team, session))) continue;
    const post = startPost(team, session, presence, firstOf(due, team.traits.postRoom.messages));
    if (post !== null) team.effects.push({ kind: "post", post, session: session.id });
  }
}

/** A post that was on its way when the owner cleared the chat lands in the next session, which has the same inbox. */
function followAcrossClear(team: Draft, message: Message, { id }: Session, { process }: Running): Message {
  if (!team.traits.clearsInPlace) return message;
  const last = message.attempts.at(-1);
  if (last?.process !== process || last.session === id || message.arrivedIn === last.session) return message;
  if (last.stage === "due" || last.stage === "failed" || last.nudge || message.stuck) return message;
  return team.update("messages", message.id, { attempts: message.attempts.with(-1, { ...last, session: id }) });
}

export function dropMootMail(team: Draft): void {
  for (const message of team.open("messages")) if (isMoot(team, message)) dropMessage(team, message);
}

/** Whether a message would only wake someone for a thing that has been dealt with. The owner's words never are. */
function isMoot(team: Team, { content, to, attempts }: Message): boolean {
  if (content.kind !== "fact" && content.kind !== "reminder" && content.kind !== "digest") return false;
  // What has left may still be read, and its receipt must find it.
  const session = sessionOf(team, to);
  const isUnderWay = session?.presence.state === "running" && attempts.some((it) => it.session === session.id);
  if (isUnderWay && (attempts.at(-1)?.at ?? 0) + team.charter.settings.retryAfter > team.now) return false;
  if (content.kind === "fact") return !isOpenQuestion(team, content.number);
  if (content.kind === "reminder")
    return content.assignments.every((id) => team.get("assignments", id).closedAt !== null);
  return content.kind === "digest" && content.news.every((item) => isOldNews(team, item));
}

/** Nothing is repeated while the receiver could still be holding it: only when it has sat idle without it. */
function isDue(team: Draft, message: Message, session: Session, presence: Running): boolean {
  const all = attemptsOn(message, session);
  const last = all.at(-1);
  const arrived = message.arrivedIn === session.id;
  if (!last && !arrived) return !isAutomatic(team, message) || !restraint(team, message, session);
  // Only the transcript can tell that a post did not arrive.
  if (last?.stage !== "failed" && isSetAside(team, { kind: "transcript", name: message.to })) return false;
  if (last?.stage === "due" || presence.activity !== "idle" || isRetryHeld(team, message, last)) return false;
  // What a halted session has already is for `resuming.ts` to take up.
  if (arrived ? session.progress.halt : presence.inbox === "holds" && last?.stage !== "failed") return false;
  const attempts = all.filter((attempt) => attempt.at >= message.triesFrom);
  // While the computer slept, the session could not take what was in its inbox.
  const quietSince = Math.max(last?.at ?? 0, presence.since, session.progress.lastAt, team.values.awakeSince);
  const wait = team.charter.settings.retryAfter * 2 ** Math.max(attempts.length - 1, 0);
  if (!team.reached(Math.max(quietSince + wait, Math.max(quietSince, team.upSince) + SOONEST_RETRY))) return false;
  if (attempts.length < MAX_ATTEMPTS) return true;
  if (!message.stuck) {
    team.update("messages", message.id, { stuck: true });
    team.journal({ kind: "message_stuck", member: message.to, message: message.id });
    if (message.content.kind !== "digest") announce(team, { kind: "stuck", message: message.id });
  }
  return false;
}

/** A replacement reads its brief before the mail that has waited for it. */
function firstOf(due: readonly Message[], most: number): Message[] {
  const isBrief = ({ content }: Message) => Number(content.kind === "brief");
  return due.toSorted((a, b) => isBrief(b) - isBrief(a)).slice(0, most);
}

/** A session without an inbox takes its mail along with one of its hooks. Returns the post that the hook must carry. */
export function collectMail(team: Draft, id: string): number | null {
  const session = team.get("sessions", id);
  const presence = running(session);
  if (presence?.inbox !== "none" || isChangingOver(team, session)) return null;
  if (isOutOfBudget(team, session.member ?? "")) return null;
  const { retryAfter } = team.charter.settings;
  const due = team.open("messages").filter((message) => {
    const last = attemptsOn(message, session).at(-1);
    return message.to === session.member && message.arrivedIn !== id && (!last || last.at + retryAfter < team.now);
  });
  return startPost(team, session, presence, firstOf(due, team.traits.hookRoom.messages));
}
