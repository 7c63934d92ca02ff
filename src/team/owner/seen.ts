// What the owner has had in front of them, so that it is not shown as new again.

import type { Draft, Team } from "../core/draft.ts";
import type { Given, Message } from "../core/records/mail.ts";
import { same } from "../core/text.ts";
import { wasAskedInChat } from "../mail/messages.ts";
import { openNumbers } from "../questions/questions.ts";
import { questionsPassedOver, roundShown } from "../questions/rounds.ts";
import { replyShown } from "../work/replies.ts";

/** Finished work by its reports, and replies by the messages that they answer. */
export type Shown = { work: readonly string[]; replies: readonly string[] };

/** The owner ran `chief status`, which had room for this much of what was new. */
export function statusShown(team: Draft, { work, replies }: Shown): void {
  roundShown(team, { at: team.now, inChat: false, numbers: openNumbers(team) });
  questionsPassedOver(team, []);
  workSeen(team, work);
  repliesSeen(team, replies);
}

/** A reply is owed to the place where the owner asked, wherever else it is seen. */
function repliesSeen(team: Draft, messages: readonly string[]): void {
  for (const id of messages) {
    const message = team.find("messages", id);
    if (message?.reply?.shown !== false || wasAskedInChat(team, message)) continue;
    replyShown(team, id);
    team.markPageStale();
  }
}

export const unseenReplies = (team: Team): Message[] =>
  team.values.lately.exchanges
    .map((id) => team.get("messages", id))
    .filter(({ reply }) => reply?.shown === false && !reply.isRoutine);

export function workSeen(team: Draft, reports: readonly string[]): void {
  for (const id of reports) team.update("reports", id, { shown: true });
  if (reports.length > 0) team.markPageStale();
}

/** The chief need not be woken for these. It may be telling an empty room, so finished work stays new to the owner. */
export function chiefWasGiven(team: Draft, { news, numbers, at }: Given & { at: number }): void {
  if (numbers.length > 0) roundShown(team, { at, inChat: true, numbers });
  for (const item of news) {
    if (item.kind === "reply") replyShown(team, item.message);
    if (item.kind === "report") team.update("reports", item.report, { chiefKnows: true, wasTold: true });
  }
  team.set({ news: team.values.news.filter(({ item }) => !news.some((it) => same(it, item))) });
}

/** What has been on the screen while the owner was at the desk. Work has a stage, since it may have moved on meanwhile. */
export type SeenOnDesk =
  | { kind: "work"; id: string; stage: string | null }
  | { kind: "reply"; id: string }
  | { kind: "activity"; upTo: number };

export function seenOnDesk(team: Draft, all: readonly SeenOnDesk[]): void {
  for (const seen of all) {
    if (seen.kind === "reply") repliesSeen(team, [seen.id]);
    else if (seen.kind === "activity") team.set({ lookedUpTo: Math.max(seen.upTo, team.values.lookedUpTo) });
    else if (team.find("reports", seen.id)?.stage === seen.stage) workSeen(team, [seen.id]);
  }
}
