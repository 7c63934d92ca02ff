// What the owner has had in front of them, so that it is not shown as new again.

import type { Draft } from "../core/draft.ts";
import type { Given } from "../core/records/mail.ts";
import { same } from "../core/text.ts";
import { wasAskedInChat } from "../mail/messages.ts";
import { openNumbers } from "../questions/questions.ts";
import { questionsPassedOver, roundShown } from "../questions/rounds.ts";
import { replyShown } from "../work/replies.ts";
import { unseenWork } from "./finished-work.ts";

/** The owner ran `chief status`. Unless it was `whole`, its replies and finished work are still to be shown. */
export function statusShown(team: Draft, { whole }: { whole: boolean }): void {
  roundShown(team, { at: team.now, inChat: false, numbers: openNumbers(team) });
  questionsPassedOver(team, []);
  if (whole) lookedAtStatus(team, team.values.lately.exchanges);
}

/** A reply is owed to the place where the owner asked, wherever else it is seen. */
function lookedAtStatus(team: Draft, exchanges: readonly string[]): void {
  workSeen(
    team,
    unseenWork(team).map(({ id }) => id),
  );
  for (const id of exchanges) {
    const message = team.get("messages", id);
    if (message.reply?.shown !== false || wasAskedInChat(team, message)) continue;
    replyShown(team, id);
    team.markPageStale();
  }
}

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

/** The owner has read the activity up to a line of the journal or, with null, has had the team's status before them. */
export function lookedAtDesk(team: Draft, upTo: number | null): void {
  if (upTo === null) lookedAtStatus(team, team.values.told);
  else if (upTo > team.values.lookedUpTo) team.set({ lookedUpTo: upTo });
}
