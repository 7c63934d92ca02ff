import type { Draft } from "../core/draft.ts";
import { running } from "../sessions/roster.ts";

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
  const { page } = team.values;
  if (page.changedAt === page.writtenAt) return;
  team.set({ page: { ...page, writtenAt: page.changedAt } });
  team.effects.push({ kind: "write_page" });
}

/** In commit intervals. */
const PATIENCE = 3;

export function commitPage(team: Draft): void {
  const { page } = team.values;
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
  team.set({ page: { ...team.values.page, committedAt: changedAt } });
}
