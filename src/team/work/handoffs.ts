// Follows one member's message to another, and delivers it if it gets lost.

import { OWNER, SERVICE, sameName } from "../charter/names.ts";
import type { Draft, Team } from "../core/draft.ts";
import type { MemberSession } from "../core/records/sessions.ts";
import type { Handoff } from "../core/records/work.ts";
import { clip } from "../core/text.ts";
import { SECOND } from "../core/time.ts";
import { withoutSuffix } from "../core/traits.ts";
import { countChatter } from "../mail/chatter.ts";
import { dropMessage, queueMessage } from "../mail/messages.ts";
import type { SendResult } from "../sessions/progress.ts";
import { isMember, running, sessionOf } from "../sessions/roster.ts";
import { noteOutlet, openAssignment, owedBy } from "./assignments.ts";
import { jobBetween } from "./job-links.ts";
import { isCourtesy } from "./small-talk.ts";

/** The worker that a name or an address stands for. What goes to the chief is no hand-off. */
function workerAt(team: Team, address: string): string | null {
  const name = withoutSuffix(address, team.traits.addressSuffix);
  const workers = team.charter.members.map((member) => member.name);
  const hasAddress = (worker: string) => {
    const session = sessionOf(team, worker);
    return session && ([session.address, session.appChat].includes(address) || sameName(session.name, name));
  };
  return workers.find((worker) => sameName(worker, name)) ?? workers.find(hasAddress) ?? null;
}

/** A reply that asks back, or says that it waits, leaves the work open on both sides. */
const asksBack = (text: string): boolean =>
  /[?？]\s*$|\b(?:wait(?:ing)? (?:for|on|until)|blocked (?:on|by))\b|等你|等待|在等/i.test(text.slice(-2000));

/** In place of the process that a message was sent to. */
const NOT_RUNNING = "";

type Sent = { from: string; to: string; text: string; at: number };

function begin(team: Draft, sent: Sent, route: Handoff["route"]): Handoff {
  const { from, to, text, at } = sent;
  const owed = owedBy(team, from).filter((it) => it.isOwed && it.from !== OWNER && it.from !== SERVICE);
  const isReply = owed.some((it) => it.from === to);
  const asks = (!isReply || asksBack(text)) && !isCourtesy(text);
  const id = `H${team.count("handoffs")}`;
  const sender = sessionOf(team, from);
  const job = jobBetween(team, from, to);
  const handoff = team.put("handoffs", { id, ...sent, report: null, job, asks, route });
  if (!isReply || !asks) for (const it of owed) team.update("assignments", it.id, { answered: true });
  if (sender)
    team.update("sessions", sender.id, {
      lastSent: [...sender.lastSent.filter((it) => it.to !== to), { to, at, handoff: id }],
    });
  team.journal({ kind: "handed_off", member: from, to, handoff: id });
  countChatter(team, from, to);
  if (asks) noteOutlet(team, from);
  return handoff;
}

/** Every hand-off begins in its sender's transcript, which shows in the right order what the sender had been given. */
export function sendEnded(
  team: Draft,
  from: string,
  send: { to: string; text: string },
  result: SendResult,
  at: number,
): void {
  const to = workerAt(team, send.to);
  if (to === null || to === from || workerAt(team, from) !== from) return;
  const receiver = sessionOf(team, to);
  const process = running(receiver)?.process;
  const isIt = (it: { token: string; at: number }) =>
    result.ok && (it.token === result.token || (it.token === standInToken(send.text) && it.at >= at - TOKEN_LAG));
  const arrival = receiver?.arrivals.find(isIt);
  const sent = { from, to, text: send.text, at };
  const earlier = team.open("handoffs").find((it) => it.from === from && it.to === to && it.text === send.text);
  // The desktop app starts a chat of its own that is not running, to give it the message.
  if (!result.ok || !(process || arrival || receiver?.appChat === send.to)) {
    if (!earlier) forward(team, begin(team, sent, { kind: "done" }));
    return;
  }
  // The sender has tried again by itself.
  if (earlier) supersede(team, earlier);
  const handoff = begin(team, sent, { kind: "sent", token: result.token, process: process ?? NOT_RUNNING });
  if (arrival && isMember(receiver)) arrive(team, receiver, handoff, arrival.at);
}

const ARRIVALS_KEPT = 20;

/** A message that came along with another, or through the desktop app, has no token in its receiver's transcript. */
const standInToken = (text: string): string => `${text.trim().length}:${clip(text, 200)}`;
/** A receiver may write down a message a moment before its sender writes down the result. */
const TOKEN_LAG = 5 * SECOND;

/**
 * The desktop app may deliver a message after we have taken it over. Our copy is then called off, unless it has left.
 */
function isAwaited(team: Team, { text, route }: Handoff, token: string): boolean {
  if (route.kind === "sent") return [route.token, standInToken(text)].includes(token);
  const isUnposted = route.kind === "forwarded" && team.get("messages", route.message).attempts.length === 0;
  return isUnposted && token === standInToken(text);
}

type Received = { text: string; token: string | null; along?: readonly string[]; at: number };

/** From the receiver's transcript, which may reach the disk before the sender's does. */
export function sendsArrived(team: Draft, session: MemberSession, prompt: Received): void {
  const { along = [], at } = prompt;
  for (const token of [prompt.token ?? standInToken(prompt.text), ...along.map(standInToken)]) {
    const handoff = team.open("handoffs").find((it) => it.to === session.member && isAwaited(team, it, token));
    const { arrivals } = team.get("sessions", session.id);
    if (handoff?.route.kind === "forwarded") supersede(team, handoff);
    if (handoff) arrive(team, session, handoff, at);
    else team.update("sessions", session.id, { arrivals: [...arrivals, { token, at }].slice(-ARRIVALS_KEPT) });
  }
}

function arrive(team: Draft, session: MemberSession, handoff: Handoff, at: number): void {
  team.update("handoffs", handoff.id, { route: { kind: "arrived", session: session.id } });
  // The sender's transcript may be read so late that the receiver has answered already.
  if (!hasReportedSince(team, session.member, at)) assign(team, session, handoff, at);
  if (session.progress.repliedAt > at) handoffsRead(team, session);
}

export const hasReportedSince = (team: Team, member: string, at: number): boolean =>
  team.values.lately.reports.map((id) => team.get("reports", id)).some((it) => it.by === member && it.at > at);

function supersede(team: Draft, { id, route }: Handoff): void {
  team.update("handoffs", id, { route: { kind: "done" } });
  const message = route.kind === "forwarded" ? team.get("messages", route.message) : null;
  if (message?.end === null && message.attempts.length === 0) dropMessage(team, message);
}

export function assign(
  team: Draft,
  session: MemberSession,
  { id, from, text, asks, report, job }: Handoff,
  at: number,
): void {
  if (owedBy(team, session.member).some((it) => it.source === id && it.isOwed === asks)) return;
  const continues = report !== null && team.get("reports", report).verdict === "FIX";
  openAssignment(team, session, { from, source: id, job, what: text, openedAt: at, isOwed: asks, continues });
}

/** The model has answered, so all that had arrived is read. */
export function handoffsRead(team: Draft, session: MemberSession): void {
  for (const { id, route } of team.open("handoffs")) {
    if (route.kind !== "arrived" || route.session !== session.id) continue;
    team.update("handoffs", id, { route: { kind: "done" } });
    team.journal({ kind: "message_read", member: session.member, message: id });
  }
}

/** Takes a hand-off over as our own mail, which waits for its receiver and reaches it once. */
export function forward(team: Draft, { id, from, to }: Handoff): void {
  const message = queueMessage(team, from, to, { kind: "handoff", handoff: id }).id;
  team.update("handoffs", id, { route: { kind: "forwarded", message } });
}

/** For a member that reported with `next` and did not tell that member itself. */
export function handOnFor(team: Draft, sent: Sent, report: string): void {
  const id = `H${team.count("handoffs")}`;
  const { job } = team.get("reports", report);
  team.journal({ kind: "handed_off", member: sent.from, to: sent.to, handoff: id });
  forward(team, team.put("handoffs", { id, ...sent, report, job, asks: true, route: { kind: "done" } }));
}

/** A hand-off is lost when the process that it was sent to, or the session that had it unread, is no longer the member's. */
export function followHandoffs(team: Draft): void {
  for (const handoff of team.open("handoffs")) {
    const { id, to, route } = handoff;
    const session = sessionOf(team, to);
    if (route.kind === "forwarded") {
      if (team.get("messages", route.message).end) team.update("handoffs", id, { route: { kind: "done" } });
    } else if (route.kind === "sent" && route.process === NOT_RUNNING) {
      const process = session?.kind === "desktop" && running(session)?.process;
      if (process) team.update("handoffs", id, { route: { ...route, process } });
      else if (team.reached(handoff.at + team.charter.settings.remindAfter)) forward(team, handoff);
    } else if (
      route.kind === "sent"
        ? running(session)?.process !== route.process
        : route.kind === "arrived" && session?.id !== route.session
    ) {
      forward(team, handoff);
    }
  }
}

/** When a sent hand-off that has not arrived counts as held by the agent. A busy receiver is only busy. */
export function heldAt(team: Team, { to, at, route }: Handoff): number | null {
  const presence = running(sessionOf(team, to));
  if (route.kind !== "sent" || !presence || presence.activity === "busy") return null;
  return Math.max(at, presence.since) + team.charter.settings.retryAfter;
}

/** The member that this one has handed work to and not heard back from. */
export function waitsFor(team: Team, member: string): string | null {
  const underWay = team.open("handoffs").findLast((it) => it.from === member && it.asks);
  return underWay?.to ?? team.open("assignments").findLast((it) => it.isOwed && it.from === member)?.member ?? null;
}
