import type { Draft, Team } from "../core/draft.ts";
import { wordsIn } from "../mail/messages.ts";
import { openNumbers } from "../questions/questions.ts";
import { roundShown } from "../questions/rounds.ts";
import { running } from "../sessions/roster.ts";
import { replyShown } from "../work/assignments.ts";
import { isDone, type Report } from "../work/reports.ts";

export type PageTimes = {
  /** The last real event. The page is rewritten when this moves, and at no other time. */
  changedAt: number;
  /** The `changedAt` of the page on disk, and of the one that git has. */
  writtenAt: number;
  committedAt: number;
  /** When a commit was last tried. */
  triedAt: number;
};

export function writePage(team: Draft): void {
  const { page } = team.facts;
  if (page.changedAt === page.writtenAt) return;
  team.set({ page: { ...page, writtenAt: page.changedAt } });
  team.effects.push({ kind: "write_page" });
}

/** In commit intervals. */
const PATIENCE = 3;

export function commitPage(team: Draft): void {
  const { page } = team.facts;
  const { commitPage: isWanted, commitEvery } = team.charter.settings;
  if (!isWanted || page.changedAt <= page.committedAt) return;
  const sessions = team.open("sessions");
  if (sessions.some((it) => it.member && it.inMainCheckout && (running(it)?.activity ?? "idle") !== "idle")) return;
  const due = page.triedAt + commitEvery;
  // While git stays on another branch it is still tried whenever the service runs, but is no reason for it to run.
  const isWorthWaiting = page.triedAt < page.changedAt + PATIENCE * commitEvery;
  if (!(isWorthWaiting ? team.reached(due) : due <= team.now)) return;
  team.set({ page: { ...page, triedAt: team.now } });
  team.effects.push({ kind: "commit_page" });
}

/** Our own commit is no event: it writes no journal line and leaves the page as it is. */
export function pageCommitted(team: Draft, changedAt: number): void {
  team.set({ page: { ...team.facts.page, committedAt: changedAt } });
}

/** The owner was shown the status. Unless it was `whole`, its replies and reports are still to be shown. */
export function statusShown(team: Draft, { inChat, whole }: { inChat: boolean; whole: boolean }): void {
  roundShown(team, { at: team.now, inChat, numbers: openNumbers(team) });
  if (!whole) return;
  for (const { id } of unseenWork(team)) team.update("reports", id, inChat ? { told: true } : { shown: true });
  // A reply is owed to the place where the owner asked, wherever else it is seen.
  for (const id of team.facts.lately.exchanges) {
    const { place } = team.get("words", wordsIn(team.get("messages", id)) ?? "");
    if (inChat === (place.kind === "chat")) replyShown(team, id);
  }
  if (inChat)
    team.set({ news: team.facts.news.filter(({ item }) => item.kind !== "question" && item.kind !== "incident") });
}

export const finishedWork = (team: Team): Report[] =>
  team.facts.lately.done.map((id) => team.get("reports", id)).filter(isDone);

export const unseenWork = (team: Team): Report[] => finishedWork(team).filter((report) => !report.shown);

/** The chief may have told its news to an empty room. An owner who types in its chat has been there since. */
export function ownerIsInChat(team: Draft): void {
  for (const { id, told } of unseenWork(team)) if (told) team.update("reports", id, { shown: true });
}
