// Wakes the chief with its news.
import { SERVICE } from "../charter/names.ts";
import type { Draft } from "../core/draft.ts";
import type { Message, News } from "../core/records/mail.ts";
import { queueMessage } from "../mail/messages.ts";
import { roundShown } from "../questions/rounds.ts";
import { holdOn } from "../sessions/holds.ts";
import { running, sessionOf } from "../sessions/roster.ts";
import { teamLimitedUntil } from "../sessions/stops.ts";
import { replyShown } from "../work/assignments.ts";

/** A steady trickle holds a digest back for at most this many quiet periods. */
const LONGEST_BURST = 5;

/** The owner is waiting to hear these, so neither a pause nor a freeze keeps them back. */
const isAwaited = ({ kind }: News): boolean => kind === "reply" || kind === "ended" || kind === "not_granted";

/** One digest for a burst, once the chief is free to take it. */
export function wakeChief(team: Draft): void {
  const { news } = team.values;
  const [first, last] = [news[0], news.at(-1)];
  const { chief, digestAfter } = team.charter.settings;
  const session = sessionOf(team, chief);
  if (!first || !last || !session || running(session)?.activity !== "idle") return;
  if (holdOn(team, chief) && !news.some(({ item }) => isAwaited(item))) return;
  if (team.open("messages").some((message) => message.content.kind === "digest" && !message.stuck)) return;
  const burstEnds = Math.min(last.at + digestAfter, first.at + digestAfter * LONGEST_BURST);
  if (!team.reached(Math.max(burstEnds, teamLimitedUntil(team, session)))) return;
  team.set({ news: [] });
  queueMessage(team, SERVICE, chief, { kind: "digest", news: news.map(({ item }) => item) });
}

export function digestRead(team: Draft, digest: Message, news: readonly News[], at: number): void {
  for (const item of news) {
    if (item.kind === "reply") replyShown(team, item.message);
    if (item.kind === "report") team.update("reports", item.report, { chiefKnows: true });
  }
  const writtenAt = digest.attempts.findLast((attempt) => !attempt.nudge)?.at ?? digest.at;
  const listed = team.open("questions").filter((question) => question.askedAt <= writtenAt);
  roundShown(team, { at, inChat: true, numbers: listed.map((question) => question.number) });
}
