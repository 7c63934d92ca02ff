// When the main checkout is free for a commit of ours, and the charter's file, which waits for that.

import { hasPendingEdits } from "../authority/amendments.ts";
import type { Draft, Team } from "../core/draft.ts";
import type { Effect } from "../core/effects.ts";
import type { Session } from "../core/records/sessions.ts";
import { SECOND } from "../core/time.ts";
import { isBlocking } from "../questions/questions.ts";
import { awaitsCommandSince } from "../sessions/background.ts";
import { isAllFrozen } from "../sessions/holds.ts";
import { isChief, running } from "../sessions/roster.ts";
import { owedBy } from "../work/assignments.ts";
import { waitsFor } from "../work/handoffs.ts";

/** A member that waits for a review or an answer may yet amend its commit, and must not find ours on top. */
function hasOpenWork(team: Team, session: Session): boolean {
  const presence = running(session);
  if (presence && (presence.activity !== "idle" || awaitsCommandSince(session) !== null)) return true;
  const { member } = session;
  if (member === null) return false;
  return (
    owedBy(team, member).some((it) => it.isOwed) ||
    waitsFor(team, member) !== null ||
    team.open("reports").some((report) => report.by === member) ||
    team.open("questions").some((question) => question.from === member && isBlocking(question)) ||
    (presence !== null && team.open("messages").some((message) => message.to === member))
  );
}

/** A guest counts while it is busy. The chief changes no file. While everyone is frozen we commit nothing either. */
export const hasOpenWorkInCheckout = (team: Team): boolean =>
  isAllFrozen(team) ||
  team.open("sessions").some((it) => it.inMainCheckout && !isChief(team, it) && hasOpenWork(team, it));

/** Git tells nobody when a rebase ends or an edit is committed, so we look again this often. */
export const LOOK_AGAIN = 30 * SECOND;

/** In waits. */
const PATIENCE = 3;

/** While git stays busy the work is still tried whenever the service runs, but soon is no reason for it to run. */
export function isTimeToTry(
  team: Draft,
  { triedAt, since }: { triedAt: number; since: number },
  wait: number,
): boolean {
  const due = triedAt + wait;
  return triedAt < since + PATIENCE * wait ? team.reached(due) : due <= team.now;
}

/** `retryEffects` has such an effect in hand. */
export const isFailing = (team: Team, kind: Effect["kind"]): boolean =>
  team.values.failedEffects.some(({ effect }) => effect.kind === kind);

export function followWithCharterFile(team: Draft): void {
  const due = team.values.charterDue;
  if (!due || isFailing(team, "write_charter") || hasPendingEdits(team) || hasOpenWorkInCheckout(team)) return;
  if (!isTimeToTry(team, due, LOOK_AGAIN)) return;
  team.set({ charterDue: { ...due, triedAt: team.now } });
  team.effects.push({ kind: "write_charter" });
}
