// The input that brings in what the sessions have done: each event of each transcript goes to the rules that it concerns.

import { reportUnverified, takeChatAnswers } from "./authority/chat-answers.ts";
import { freezeIfSaid } from "./authority/freeze.ts";
import { backgroundEnded, resultCame } from "./authority/went-out.ts";
import { OWNER, SERVICE } from "./charter/names.ts";
import { followClockBack } from "./core/clock-jump.ts";
import type { Draft } from "./core/draft.ts";
import type { Call, LiveSession, MemberSession, Progress } from "./core/records/sessions.ts";
import type { Charge } from "./core/records/spending.ts";
import { runOrSetAside, setAside, takeBack } from "./core/set-aside.ts";
import type { Typed } from "./core/typed.ts";
import { endChatter } from "./mail/chatter.ts";
import { countTurn, isWakeUp } from "./mail/cost.ts";
import { modelReplied, ownerPasted, postArrived } from "./mail/receipts.ts";
import { keepWords } from "./mail/words.ts";
import { digestRead } from "./owner/digest.ts";
import { callEnded } from "./questions/dialogs.ts";
import { restartReason } from "./recovery/restart-reasons.ts";
import { restartIn } from "./recovery/restarts.ts";
import { restartOf } from "./sessions/changeover.ts";
import { confirmJoin, joinIn } from "./sessions/joining.ts";
import { advance, type TranscriptEvent } from "./sessions/progress.ts";
import { isChief, isMember, sessionsSeen } from "./sessions/roster.ts";
import { charged } from "./sessions/spending.ts";
import { takeSetupAnswers } from "./setup/setup.ts";
import { dropClearedWork, openAssignment } from "./work/assignments.ts";
import { assignFromMail } from "./work/from-mail.ts";
import { handoffsRead, sendEnded, sendsArrived } from "./work/handoffs.ts";
import { lookForPushes } from "./work/pushes.ts";
import { endTurn, hearInChat, hearReply } from "./work/replies.ts";
import { subagentsEnded } from "./work/reviews.ts";

/** What a transcript has gained since its bookmark. */
export type Reading = {
  session: string;
  events: readonly TranscriptEvent[];
  /** Those of its subagents too. */
  charges?: readonly Charge[];
  bookmark: string;
};

export type Observation = {
  readings: readonly Reading[];
  /** The members whose transcripts could not be read, with why. */
  unreadable: readonly { name: string; cause: unknown }[];
  live: readonly LiveSession[];
  crashed: readonly string[];
  /** The computer has been asleep, and that time is no session's silence. */
  hasSlept: boolean;
};

/** Transcripts come first, so that a session's last acts count before it is found to be gone. */
export function observe(team: Draft, { readings, unreadable, live, crashed, hasSlept }: Observation): void {
  followClockBack(team);
  if (hasSlept) team.set({ awakeSince: team.now });
  for (const entry of inOrderOfTime(readings)) {
    const { session } = entry;
    if ("charge" in entry) {
      charged(team, session, entry.charge);
      continue;
    }
    const { event } = entry;
    if (!team.firstSight(`${session}/${event.id}`)) continue;
    const { member, name } = team.get("sessions", session);
    runOrSetAside(team, { kind: "entry", name: member ?? name }, () => follow(team, session, event));
  }
  noteUnreadable(team, unreadable);
  for (const { session, bookmark } of readings) team.update("sessions", session, { bookmark });
  for (const cleared of sessionsSeen(team, live, crashed)) {
    // As the way to a restart, clearing the chat must lose nothing.
    if (!restartOf(team, cleared.member) && !restartReason(team, cleared)) dropClearedWork(team, cleared);
  }
}

function noteUnreadable(team: Draft, unreadable: Observation["unreadable"]): void {
  for (const part of team.values.setAside)
    if (part.kind === "transcript" && !unreadable.some(({ name }) => name === part.name)) takeBack(team, part);
  for (const { name, cause } of unreadable) setAside(team, { kind: "transcript", name }, cause);
}

/** So that a reply follows what it answers. Each transcript keeps its own order, even where its timestamps go backwards. */
function inOrderOfTime(readings: readonly Reading[]) {
  const all = readings.flatMap(({ session, events }) => {
    let latest = 0;
    return events.map((event) => {
      latest = Math.max(latest, event.at);
      return { session, event, latest };
    });
  });
  // A reply is charged to the job that it takes up, so of the two it comes first.
  const charges = readings.flatMap(({ session, charges = [] }) =>
    charges.map((charge) => ({ session, charge, latest: charge.at })),
  );
  return [...all, ...charges].sort((a, b) => a.latest - b.latest);
}

function follow(team: Draft, id: string, event: TranscriptEvent): void {
  const before = team.get("sessions", id);
  const isHeard = isMember(before) && event.at >= before.memberSince;
  if (isHeard && "midTurn" in event && !event.midTurn) endTurn(team, before);
  const session = team.update("sessions", id, {
    progress: advance(before.progress, event),
    ...("midTurn" in event && !event.midTurn && { wasWoken: event.kind === "our_post" && isWakeUp(team, event.post) }),
  });
  const typed = event.kind === "owner_prompt" ? event.typed.text : null;
  if (typed !== null && joinIn(typed) !== null) confirmJoin(team, session, typed, event.at);
  else if (isHeard && isMember(session)) followMember(team, session, event, before.progress);
  else if (typed !== null) takeSetupAnswers(team, session, typed, event.at);
}

function followMember(team: Draft, session: MemberSession, event: TranscriptEvent, before: Progress): void {
  const { member } = session;
  const { at } = event;
  if ("subagents" in event && event.subagents) subagentsEnded(team, session, event.subagents);
  if ("commands" in event && event.commands) backgroundEnded(team, before, event.commands);
  switch (event.kind) {
    case "owner_prompt":
      // A pasted brief is mostly a session's words, whoever pressed Enter.
      if (restartIn(event.typed.text))
        openAssignment(team, session, { from: SERVICE, source: "", what: "", openedAt: at, isOwed: false });
      else ownerTyped(team, session, event.typed, at, before);
      break;
    case "other_prompt":
      if (isChief(team, session)) reportUnverified(team, event.text, at);
      else if (event.token || event.sender) sendsArrived(team, session, event);
      break;
    case "our_post":
      postArrived(team, session, event.post, event.along ?? []);
      if (!event.midTurn) countTurn(team);
      break;
    case "model_step":
      if (session.resumes > 0) team.update("sessions", session.id, { resumes: 0 });
      for (const message of modelReplied(team, session)) {
        assignFromMail(team, session, message);
        if (message.content.kind === "digest") digestRead(team, message.content, at);
      }
      noteEdits(team, session, event.calls);
      handoffsRead(team, session);
      hearInChat(team, session, event);
      hearReply(team, member, event);
      if (event.last) team.markPageStale();
      if (event.last) lookForPushes(team);
      break;
    case "results":
      for (const { call, sent, hasFailed, task } of event.results) {
        if (!task) resultCame(team, call, !hasFailed);
        const made = before.calls.find((it) => it.id === call);
        if (made) callEnded(team, session.id, made.print, at);
        if (made?.send && sent) sendEnded(team, member, made.send, sent, at);
      }
      break;
    case "turn_ended":
      endTurn(team, session);
      break;
    case "halted": {
      const { reason } = session.progress.halt ?? event;
      team.journal({ kind: "session_halted", member, reason, ...(event.why && { why: event.why }) });
      break;
    }
    case "compacted":
      break;
  }
}

const EDITS_KEPT = 200;

function noteEdits(team: Draft, { id, edited }: MemberSession, calls: readonly Call[]): void {
  const all = new Set([...edited, ...calls.flatMap((call) => call.edits)]);
  team.update("sessions", id, { edited: [...all].slice(-EDITS_KEPT) });
}

function ownerTyped(team: Draft, session: MemberSession, typed: Typed, at: number, before: Progress): void {
  const place = { kind: "chat", member: session.member, chief: isChief(team, session) } as const;
  const words = keepWords(team, typed, place, at);
  team.update("sessions", session.id, { latestWords: words.id });
  openAssignment(team, session, { from: OWNER, source: words.id, what: words.text, openedAt: at });
  endChatter(team, session.member);
  if (place.chief) freezeIfSaid(team, words.text);
  else ownerPasted(team, session, words.text);
  takeChatAnswers(team, { ...session, progress: before }, words);
}
