// Wakes the chief when it has something to judge or to tell, with all its news at once.

import { SERVICE } from "../charter/names.ts";
import type { Draft, Team } from "../core/draft.ts";
import type { Content, Given, Message, News } from "../core/records/mail.ts";
import type { Report } from "../core/records/work.ts";
import type { Values } from "../core/schema.ts";
import { same } from "../core/text.ts";
import { MINUTE } from "../core/time.ts";
import { questionBefore } from "../jobs/standing.ts";
import { queueMessage } from "../mail/messages.ts";
import { startPost } from "../mail/posts.ts";
import { isOptional, isRisky, questionNumbered } from "../questions/questions.ts";
import { isChangingOver } from "../sessions/changeover.ts";
import { holdOn } from "../sessions/holds.ts";
import { chiefIn, isInTurn, running, sessionOf } from "../sessions/roster.ts";
import { teamLimitedUntil } from "../sessions/stops.ts";
import { owedBy } from "../work/assignments.ts";
import { subjectOfReport } from "../work/facts.ts";
import { pieceOf } from "../work/pieces.ts";
import { isPending } from "../work/reports.ts";
import { chiefWasGiven } from "./seen.ts";

/** A steady trickle holds a digest back for at most this many quiet periods. */
const LONGEST_BURST = 5;
/** How long finished work waits for its author to merge and push it, so that it is told once. */
const LANDING = 5 * MINUTE;

type Entry = Values["news"][number];

/** The owner is waiting to hear these, so neither a pause nor a freeze keeps them back. */
const isAwaited = ({ kind }: News): boolean => kind === "reply" || kind === "ended" || kind === "not_granted";

/** It has passed review and gone back to its author, who is about to read that or is acting on it. */
function isLanding(team: Team, report: Report): boolean {
  const { lead, subject, verdicts, isPushed } = pieceOf(team, report);
  const author = sessionOf(team, lead.by);
  // The list may run dry as this job closes, and the two are one piece of news.
  const job = team.open("jobs").find(({ id }) => id === lead.job);
  if (job?.outcome === "done") return !questionBefore(team, job);
  if (isPushed || !running(author)) return false;
  const isReviewer = (member: string) => verdicts.some(({ by }) => by === member);
  return (
    team.open("reports").some((it) => isPending(it) && subjectOfReport(it) === subject) ||
    team.open("handoffs").some(({ from, to }) => to === lead.by && isReviewer(from)) ||
    (isInTurn(author) && owedBy(team, lead.by).some(({ from }) => isReviewer(from)))
  );
}

function isWorthWaking(team: Draft, { at, item, isQuiet }: Entry): boolean {
  const { updates } = team.charter.settings;
  if (updates === "all") return true;
  if (isQuiet) return false;
  if (item.kind === "question") return updates === "finished" || !isOptional(questionNumbered(team, item.number));
  if (item.kind !== "report") return true;
  return updates === "finished" && (!isLanding(team, team.get("reports", item.report)) || team.reached(at + LANDING));
}

/** A member that has asked, and is still in its turn, may well ask more. */
function mayHaveMore(team: Team, { item }: Entry): boolean {
  const question = item.kind === "question" ? questionNumbered(team, item.number) : null;
  return question !== null && !isRisky(question) && running(sessionOf(team, question.from))?.activity === "busy";
}

const hasDigestUnderWay = (team: Team): boolean =>
  team.open("messages").some((message) => message.content.kind === "digest" && !message.stuck);

function queueDigest(team: Draft): Message {
  const news = team.values.news.map(({ item }) => item);
  team.set({ news: [] });
  return queueMessage(team, SERVICE, team.charter.settings.chief, { kind: "digest", news, given: null });
}

/** Whether the chief has news that is worth a turn, and the burst that brought it is over. */
export function isNewsDue(team: Draft): boolean {
  const { chief, digestAfter } = team.charter.settings;
  const session = sessionOf(team, chief);
  const pressing = team.values.news.filter((entry) => isWorthWaking(team, entry));
  const [first, last] = [pressing[0], pressing.at(-1)];
  if (!first || !last) return false;
  if (holdOn(team, chief) && !pressing.some(({ item }) => isAwaited(item))) return false;

  const latest = first.at + digestAfter * LONGEST_BURST;
  const burstEnds = pressing.every((it) => mayHaveMore(team, it)) ? latest : Math.min(last.at + digestAfter, latest);
  return team.reached(Math.max(burstEnds, session ? teamLimitedUntil(team, session) : 0));
}

/** One digest for a burst, once the chief is free to take it. */
export function wakeChief(team: Draft): void {
  const isFree = running(sessionOf(team, team.charter.settings.chief))?.activity === "idle" && !hasDigestUnderWay(team);
  if (isFree && isNewsDue(team)) queueDigest(team);
}

/** The chief is about to take a turn anyway, and its news goes along with the prompt. Returns the post that the hook must carry. */
export function collectNews(team: Draft, id: string): number | null {
  const session = chiefIn(team, id);
  const presence = running(session);
  const hasNews = team.values.news.some(({ item, isQuiet }) => !(isQuiet && item.kind === "reply"));
  if (!presence || !hasNews || hasDigestUnderWay(team) || isChangingOver(team, session)) return null;
  return startPost(team, session, presence, [queueDigest(team)]);
}

export type WrittenDigest = { message: string; given: Given };

/** Only what had room in a digest counts as told once it is read. */
export function digestsWritten(team: Draft, digests: readonly WrittenDigest[]): void {
  for (const { message, given } of digests) {
    const { content } = team.get("messages", message);
    if (content.kind === "digest") team.update("messages", message, { content: { ...content, given } });
  }
}

export function digestRead(team: Draft, { news, given }: Content & { kind: "digest" }, at: number): void {
  const { news: told, numbers } = given ?? {
    news,
    numbers: news.flatMap((it) => (it.kind === "question" ? it.number : [])),
  };
  // What has become news again since the digest was written has more to it than the chief has read.
  const current = told.filter((item) => !team.values.news.some((it) => same(it.item, item)));
  chiefWasGiven(team, { news: current, numbers, at });
}
