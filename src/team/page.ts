import { replyShown } from "./assignments.ts";
import type { Draft } from "./draft.ts";
import { openNumbers } from "./questions.ts";
import { running } from "./roster.ts";
import { roundShown } from "./rounds.ts";

export type PageCommits = {
  /** The last real event. The page is rewritten when this moves, and at no other time. */
  changedAt: number;
  /** The `changedAt` of the page that git has. */
  committedAt: number;
  triedAt: number;
  /** What git said, if the last try failed. */
  failure: string | null;
};

export function commitPage(team: Draft): void {
  const { page } = team.facts;
  const { commitPage: isWanted, commitEvery } = team.charter.settings;
  if (!isWanted || page.changedAt <= page.committedAt) return;
  const sessions = team.open("sessions");
  if (sessions.some((it) => it.member && it.inMainCheckout && (running(it)?.activity ?? "idle") !== "idle")) return;
  if (!team.reached(page.triedAt + commitEvery)) return;
  team.set({ page: { ...page, triedAt: team.now } });
  team.effects.push({ kind: "commit_page" });
}

/** `skipped`: git was busy or on another branch. That is tried again later and troubles nobody. */
export type CommitResult = { kind: "committed" } | { kind: "skipped" } | { kind: "failed"; why: string };

/** Our own commit is no event: it writes no journal line and leaves the page as it is. */
export function commitEnded(team: Draft, { result, changedAt }: { result: CommitResult; changedAt: number }): void {
  const { page } = team.facts;
  if (result.kind === "committed") team.set({ page: { ...page, committedAt: changedAt, failure: null } });
  if (result.kind === "failed") team.set({ page: { ...page, failure: result.why } });
}

/** The owner was shown the status. `whole` is false for a program, which may have used only the questions. */
export function statusShown(team: Draft, { inChat, whole }: { inChat: boolean; whole: boolean }): void {
  roundShown(team, { at: team.now, inChat, numbers: openNumbers(team) });
  if (!whole) return;
  const { lately, news } = team.facts;
  for (const id of lately.reports) if (!team.get("reports", id).shown) team.update("reports", id, { shown: true });
  for (const id of lately.exchanges) {
    // A reply to words typed in the chat is owed to the chat, wherever else it is seen.
    const isOwedToChat = news.some(({ item }) => item.kind === "reply" && item.message === id);
    if (inChat || !isOwedToChat) replyShown(team, id);
  }
  if (inChat) team.set({ news: news.filter(({ item }) => item.kind !== "question") });
}
