// When the status page is written and committed, and how a page that git tracks is moved out of the work's way.
import { SERVICE } from "../charter/names.ts";
import type { Draft } from "../core/draft.ts";
import { isGivenUp } from "../core/failed-effects.ts";
import type { Values } from "../core/schema.ts";
import { closeQuestion, raiseQuestion } from "../questions/questions.ts";
import { hasOpenWorkInCheckout, isFailing, isTimeToTry, LOOK_AGAIN } from "./checkout.ts";

export const HISTORY_BRANCH = "chief-status";

function note(team: Draft, fields: Partial<Values["page"]>): void {
  team.set({ page: { ...team.values.page, ...fields } });
}

export function writePage(team: Draft): void {
  const { page } = team.values;
  if (page.written === page.revision) return;
  note(team, { written: page.revision });
  rewritePage(team);
}

export function rewritePage(team: Draft): void {
  team.effects.push({ kind: "write_page" });
}

export function commitPage(team: Draft): void {
  const { page } = team.values;
  const { commitPage: isWanted, commitEvery } = team.charter.settings;
  if (!isWanted || page.committed === page.revision) return;
  const hasGivenUp = team.values.failedEffects.some((it) => it.effect.kind === "commit_page" && isGivenUp(it));
  if (hasGivenUp || (page.isTracked && hasOpenWorkInCheckout(team))) return;
  if (!isTimeToTry(team, { triedAt: page.triedAt, since: page.changedAt }, commitEvery)) return;
  note(team, { triedAt: team.now });
  team.effects.push({ kind: "commit_page" });
}

/** Our own commit is no event: it writes no journal line and leaves the page as it is. */
export function pageCommitted(team: Draft, revision: number): void {
  note(team, { committed: revision });
}

/** The owner is asked once for as long as the team's branch tracks the page. They may also untrack it themselves. */
export function pageFoundTracked(team: Draft, isTracked: boolean): void {
  const { page } = team.values;
  if (page.isTracked === isTracked) return;
  if (page.move) closeQuestion(team, page.move.question, null);
  const asked = isTracked ? raiseQuestion(team, SERVICE, "approval", { kind: "move_page" }) : null;
  note(team, { isTracked, move: asked && { question: asked.number, triedAt: 0 } });
}

export function movePage(team: Draft): void {
  const { move, changedAt } = team.values.page;
  const outcome = move && team.get("questions", String(move.question)).outcome;
  if (!move || outcome?.kind !== "answered" || outcome.verdict === "no") return;
  if (isFailing(team, "move_page") || hasOpenWorkInCheckout(team)) return;
  if (!isTimeToTry(team, { triedAt: move.triedAt, since: changedAt }, LOOK_AGAIN)) return;
  note(team, { move: { ...move, triedAt: team.now } });
  team.effects.push({ kind: "move_page" });
}
