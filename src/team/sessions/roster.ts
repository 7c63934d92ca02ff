// Which session holds which seat, as sessions come, go and are renamed.

import { memberNames } from "../charter/charter.ts";
import { sameName } from "../charter/names.ts";
import type { Draft, Team } from "../core/draft.ts";
import type { LiveSession, MemberSession, Running, Session } from "../core/records/sessions.ts";
import { refuse } from "../core/refusal.ts";
import { same } from "../core/text.ts";
import { endingOf, reasonOf } from "./endings.ts";
import { newLineage } from "./lineages.ts";
import { noProgress } from "./progress.ts";

const bySeat = (sessions: readonly Session[]) => new Map(sessions.map((session) => [session.member, session]));

export const sessionOf = (team: Team, member: string): Session | undefined =>
  team.derived("sessions", bySeat).get(member);

export const running = (session: Session | undefined): Running | null =>
  session?.presence.state === "running" ? session.presence : null;

/** By its transcript, which lags behind the listing. A turn that a crash cut off never ends there, and is none of the next process. */
export function isInTurn(session: Session | undefined): boolean {
  const presence = running(session);
  return Boolean(presence && session?.progress.inTurn && session.progress.lastAt >= presence.launchedAt);
}

const withoutSeat = (sessions: readonly Session[]) => sessions.filter((session) => session.member === null);

export const guests = (team: Team): readonly Session[] => team.derived("sessions", withoutSeat);

export const isMember = (session: Session | undefined): session is MemberSession => Boolean(session?.member);

export const memberInAppChat = (team: Team, chat: string): MemberSession | undefined =>
  team
    .open("sessions")
    .filter(isMember)
    .find((it) => it.appChat === chat);

export const isChief = (team: Team, session: Session): boolean =>
  session.member === team.values.charter?.settings.chief;

/** The caller of a member's tool. Its identity is its link's, never an argument's. */
export function memberIn(team: Team, id: string): MemberSession {
  const session = team.find("sessions", id);
  return isMember(session) ? session : refuse({ code: "not_a_member" });
}

export function chiefIn(team: Team, id: string): MemberSession {
  const session = memberIn(team, id);
  return isChief(team, session) ? session : refuse({ code: "chief_only" });
}

/** By name, by id, or by the start of its id. */
export function runningSessionCalled(team: Team, wanted: string): Session {
  const all = team.open("sessions").filter(running);
  const [match, ...others] = all.filter(
    (it) => sameName(it.name, wanted) || (wanted.length >= 4 && it.id.startsWith(wanted)),
  );
  if (!match) refuse({ code: "unknown_session", session: wanted, running: all.map((it) => it.name) });
  if (others.length > 0)
    refuse({ code: "ambiguous_session", session: wanted, ids: [match, ...others].map((it) => it.id) });
  return match;
}

/** `crashed` holds the processes that died without closing their session. Returns the members' sessions that the owner has cleared. */
export function sessionsSeen(team: Draft, live: readonly LiveSession[], crashed: readonly string[]): MemberSession[] {
  const cleared: MemberSession[] = [];
  const before = team.open("sessions");
  const liveIds = new Set(live.map(({ id }) => id));
  const strangers = new Set<string>();
  for (const seen of live) {
    const known = team.find("sessions", seen.id);
    if (known) seenAgain(team, known, seen);
    else {
      cleared.push(...seenFirst(team, seen, before));
      strangers.add(seen.id);
    }
  }
  if (strangers.size > 0) restoreSeats(team, strangers);
  for (const session of team.open("sessions")) {
    const was = running(session);
    if (!was || liveIds.has(session.id)) continue;
    const presence = endingOf(team, session, was, {
      hasCrashed: crashed.includes(was.process),
      isInTurn: isInTurn(session),
    });
    team.update("sessions", session.id, { presence });
    if (session.member) team.journal({ kind: "session_closed", member: session.member, how: reasonOf(presence) });
  }
  return cleared;
}

function seenFirst(team: Draft, seen: LiveSession, before: readonly Session[]): MemberSession[] {
  const session = team.put("sessions", {
    ...seen,
    member: null,
    memberSince: 0,
    unseated: false,
    join: null,
    brief: "due",
    progress: noProgress,
    window: null,
    permissionMode: null,
    edited: [],
    wasOfferedRestart: false,
    retiredAs: null,
    predecessor: null,
    bookmark: null,
    latestWords: null,
    postedAt: [],
    assignedAt: 0,
    job: null,
    wasWoken: false,
    lastSent: [],
    arrivals: [],
    refusals: [],
    lostLink: false,
    resumes: 0,
    urgedAt: 0,
    liftedAt: 0,
    hasUnreportedCommit: false,
    subagents: [],
    wasWarnedOfSubagents: false,
  });
  // A blank conversation in a member's own process is a cleared chat: that member's next session.
  const cleared = before.find((it) => running(it)?.process === seen.presence.process);
  if (!team.traits.clearsInPlace || !isMember(cleared) || seen.origin !== "new") return [];
  seat(team, session, cleared.member, seen.startedAt);
  team.update("sessions", session.id, { window: cleared.window, assignedAt: cleared.assignedAt });
  return [cleared];
}

/** A member's session is new to us only if its record was lost. */
function restoreSeats(team: Draft, strangers: ReadonlySet<string>): void {
  for (const member of team.values.charter ? memberNames(team.charter) : []) {
    const last = sessionOf(team, member) ? null : team.find("lineages", member)?.seat;
    if (last && strangers.has(last.session)) seat(team, team.get("sessions", last.session), member, last.since);
  }
}

const shownOnPage = ["activity", "linked", "isLeftBehind"] as const;

function seenAgain(team: Draft, known: Session, seen: LiveSession): void {
  // A fork is known for one only once it has written its transcript, and stays one.
  const origin = seen.origin === "fork" ? "fork" : known.origin;
  const was = running(known);
  const lostLink = was?.process === seen.presence.process && !seen.presence.linked && (was.linked || known.lostLink);
  const wasOfferedRestart = known.wasOfferedRestart && was?.process === seen.presence.process;
  const appChat = seen.appChat ?? (seen.kind === "background" ? known.appChat : null);
  const now = { ...seen, origin, appChat, lostLink, wasOfferedRestart, startedAt: known.startedAt };
  const fields = Object.keys(now) as (keyof typeof now)[];
  if (fields.every((field) => now[field] === known[field] || same(now[field], known[field]))) return;
  const session = { ...known, ...now };
  team.put("sessions", session);
  const { member } = known;
  if (!member) return;
  if (!was) team.journal({ kind: "session_resumed", member });
  else if (known.name !== session.name) team.journal({ kind: "session_renamed", member, name: session.name });
  else if (shownOnPage.some((field) => was[field] !== session.presence[field])) team.markPageStale();
}

/** Guests that go by a member's name. */
export const namesakes = (team: Team, member: string): Session[] =>
  guests(team).filter((guest) => sameName(guest.name, member));

/** A member with no running session takes the one guest that has its name. Of two, it takes neither. */
export function seatByName(team: Draft): void {
  if (guests(team).length === 0) return;
  for (const member of memberNames(team.charter)) {
    if (running(sessionOf(team, member))) continue;
    const [only, second] = namesakes(team, member).filter((it) => it.origin !== "fork" && !it.unseated);
    if (!only || second) continue;
    seat(team, only, member, seatedSince(team, only));
  }
}

/**
 * The desktop app may carry a chat on under a new session id. To the owner it is the same chat, so it keeps its seat.
 */
export function seatByAppChat(team: Draft): void {
  for (const guest of guests(team)) {
    if (!guest.appChat || !running(guest) || guest.retiredAs) continue;
    const earlier = memberInAppChat(team, guest.appChat);
    if (earlier && !running(earlier)) seat(team, guest, earlier.member, seatedSince(team, guest));
  }
}

/** Seen in this very input, it has been the member since it started. Otherwise it was a guest until now. */
const seatedSince = (team: Draft, { id, startedAt }: Session): number =>
  team.isNew("sessions", id) ? startedAt : team.now;

export function seat(team: Draft, session: Session, member: string, since = team.now): void {
  if (session.member === member) return;
  const previous = sessionOf(team, member);
  if (previous) unseat(team, previous);
  team.update("sessions", session.id, {
    member,
    memberSince: since,
    unseated: false,
    retiredAs: null,
    predecessor: previous?.id ?? null,
    brief: "due",
  });
  team.put("lineages", {
    ...(team.find("lineages", member) ?? newLineage(member, session)),
    seat: { session: session.id, since },
  });
  team.journal({ kind: "session_bound", member, session: session.id, name: session.name });
}

export function unseat(team: Draft, session: Session): void {
  const stillOnTeam = memberNames(team.charter).includes(session.member ?? "");
  team.update("sessions", session.id, { member: null, unseated: stillOnTeam });
}

/** Only hooks know these. */
export function hookDetailsSeen(
  team: Draft,
  { session, ...details }: { session: string } & Pick<Session, "window" | "permissionMode">,
): void {
  team.update("sessions", session, details);
}

export function briefGiven(team: Draft, session: string): void {
  team.update("sessions", session, { brief: "given" });
}
