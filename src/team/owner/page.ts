// When the status page is written and committed.
import type { Draft } from "../core/draft.ts";
import { isGivenUp } from "../core/failed-effects.ts";
import { running } from "../sessions/roster.ts";

export function writePage(team: Draft): void {
  const { page } = team.values;
  if (page.written === page.revision) return;
  team.set({ page: { ...page, written: page.revision } });
  team.effects.push({ kind: "write_page" });
}

export function rewritePage(team: Draft): void {
  team.effects.push({ kind: "write_page" });
}

/** In commit intervals. */
const PATIENCE = 3;

export function commitPage(team: Draft): void {
  const { page } = team.values;
  const { commitPage: isWanted, commitEvery } = team.charter.settings;
  if (!isWanted || page.committed === page.revision) return;
  const hasGivenUp = team.values.failedEffects.some((it) => it.effect.kind === "commit_page" && isGivenUp(it));
  if (hasGivenUp) return;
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
export function pageCommitted(team: Draft, revision: number): void {
  team.set({ page: { ...team.values.page, committed: revision } });
}
