// The owner makes a chat a member by typing the join command in it, whatever the chat is called.

import { memberNames } from "../charter/charter.ts";
import { sameName } from "../charter/names.ts";
import type { Draft, Team } from "../core/draft.ts";
import type { Session } from "../core/records/sessions.ts";
import { MINUTE } from "../core/time.ts";
import { isAtRest } from "./background.ts";
import { restartOf } from "./changeover.ts";
import { guests, isChief, running, seat, sessionOf } from "./roster.ts";

export const JOIN_COMMAND = "/chief:join";

const JOIN = new RegExp(`^\\s*${JOIN_COMMAND}(?:\\s|$)`);

/** How long a guest's transcript is read for the command, and how long the seat then has to come free. */
const PATIENCE = MINUTE;

/** The name after the join command: empty for the chief. Null for any other prompt. */
export const joinIn = (prompt: string): string | null => (JOIN.test(prompt) ? prompt.replace(JOIN, "").trim() : null);

const memberMeant = ({ charter }: Team, name: string): string | undefined =>
  memberNames(charter).find((it) => sameName(it, name || charter.settings.chief));

/** Why a chat does not join. */
export type Unjoined =
  | { why: "no_team" }
  | { why: "unknown"; name: string }
  /** `member` is the one that this chat is. */
  | { why: "is_member"; member: string }
  | { why: "taken"; member: string; holder: Session };

/** The chief keeps no work in its conversation, so an owner who cannot find its chat may just make another. */
function isFree(team: Team, member: string): boolean {
  const [holder, step] = [sessionOf(team, member), restartOf(team, member)?.step];
  if (!holder || !running(holder) || step === "by_owner" || step === "in_app") return true;
  return isChief(team, holder) && holder.kind !== "background" && isAtRest(holder);
}

/**
 * A background session that nobody has open is stopped for the chat, if no work goes with it. The chief keeps none in
 * its conversation.
 */
function givesWay(team: Team, holder: Session): boolean {
  const isUnattended = holder.kind === "background" && !running(holder)?.isWatched && isAtRest(holder);
  return isUnattended && (isChief(team, holder) || holder.progress.lastAt === 0);
}

/** From the prompt hook, which is not told who typed the command. It only has the transcript read. */
export function askToJoin(team: Draft, input: { session: string; name: string }): Unjoined | null {
  if (!team.values.charter) return { why: "no_team" };
  const session = team.get("sessions", input.session);
  const member = memberMeant(team, input.name);
  if (session.member !== null) {
    if (session.member === member)
      team.update("sessions", session.id, { join: { member, at: team.now, step: "seated" } });
    return { why: "is_member", member: session.member };
  }
  if (!member) return { why: "unknown", name: input.name };
  const holder = sessionOf(team, member);
  if (holder && !isFree(team, member) && !givesWay(team, holder)) return { why: "taken", member, holder };
  team.update("sessions", session.id, { join: { member, at: team.now, step: "asked" } });
  return null;
}

/** For what the owner has typed in a guest's chat. Its transcript may hold the same command from long ago. */
export function confirmJoin(team: Draft, { id, join }: Session, typed: string, at: number): void {
  const name = joinIn(typed);
  if (join?.step !== "asked" || name === null || at < join.at - PATIENCE) return;
  if (memberMeant(team, name) !== join.member) return;
  team.update("sessions", id, { join: { member: join.member, at: team.now, step: "typed" } });
}

export const isJoining = ({ join }: Session): boolean => join !== null && join.step !== "seated";

export function isWantedByChat(team: Team, member: string): boolean {
  const holder = sessionOf(team, member);
  const isWanted = guests(team).some(({ join }) => join?.step === "typed" && join.member === member);
  return isWanted && holder !== undefined && givesWay(team, holder);
}

export function seatJoiners(team: Draft): void {
  for (const guest of guests(team)) {
    const { id, join } = guest;
    if (!join) continue;
    const isOnTeam = memberNames(team.charter).includes(join.member);
    if (join.step === "typed" && isOnTeam && isFree(team, join.member)) seatChat(team, guest, join.member);
    else if (team.reached(join.at + PATIENCE)) team.update("sessions", id, { join: null });
  }
}

/** It takes the member's name at its next prompt. */
export function seatChat(team: Draft, session: Session, member: string): void {
  seat(team, session, member);
  team.update("sessions", session.id, { join: { member, at: team.now, step: "seated" } });
}

export function nameGiven(team: Draft, session: string): void {
  team.update("sessions", session, { join: null });
}
