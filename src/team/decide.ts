import { closeOrphanedApprovals, expireGrants } from "./authority/approvals.ts";
import { type Clock, Draft } from "./core/draft.ts";
import type { Effect } from "./core/effects.ts";
import type { Event } from "./core/events.ts";
import { type Refusal, Refused } from "./core/refusal.ts";
import type { Changes, State } from "./core/state.ts";
import { deliverMail, dropMootMail } from "./mail/delivery.ts";
import { raiseAlerts } from "./owner/alerts.ts";
import { wakeChief } from "./owner/digest.ts";
import { finishUnits } from "./owner/finished-work.ts";
import { commitPage, writePage } from "./owner/page.ts";
import { followDialogs } from "./questions/dialogs.ts";
import { trackIncidents } from "./recovery/incidents.ts";
import { advanceRestarts } from "./recovery/restart-steps.ts";
import { resumeHalted } from "./recovery/resuming.ts";
import { reviveRested } from "./recovery/reviving.ts";
import { seatByName } from "./sessions/roster.ts";
import { noticeSilentInterrupts } from "./sessions/stops.ts";
import { collectReplies } from "./work/assignments.ts";
import { followHandoffs } from "./work/handoffs.ts";
import { remindIdle } from "./work/reminders.ts";
import { handOnReports } from "./work/reports.ts";

/** Turns one input into changes and effects on the draft. It may `refuse`, and then nothing changes. */
export type Rule<Input, Result> = (team: Draft, input: Input) => Result;

export type Outcome = {
  changes: Changes;
  events: readonly Event[];
  effects: readonly Effect[];
  nextLook: number | null;
};

export type Decision<Result> = ({ ok: true; result: Result } & Outcome) | { ok: false; refusal: Refusal };

/**
 * Run after every input, in this order. A duty acts on how things stand, not on what just happened,
 * so none of them can miss its moment.
 */
const duties = [
  seatByName,
  noticeSilentInterrupts,
  collectReplies,
  advanceRestarts,
  closeOrphanedApprovals,
  expireGrants,
  followDialogs,
  followHandoffs,
  handOnReports,
  finishUnits,
  reviveRested,
  resumeHalted,
  remindIdle,
  trackIncidents,
  dropMootMail,
  wakeChief,
  deliverMail,
  raiseAlerts,
  writePage,
  commitPage,
];

export function decide<Input, Result>(
  state: State,
  rule: Rule<Input, Result>,
  input: Input,
  clock: Clock,
): Decision<Result> {
  const team = new Draft(state, clock);
  try {
    const result = rule(team, input);
    if (team.values.charter) for (const duty of duties) duty(team);
    const { changes, events, effects, nextLook } = team;
    return { ok: true, result, changes, events, effects, nextLook };
  } catch (error) {
    if (error instanceof Refused) return { ok: false, refusal: error.refusal };
    throw error;
  }
}

/** The input for when only time has passed. */
export const tick: Rule<null, void> = () => {};

/** For saying something only once. */
export const isFirstTime: Rule<string, boolean> = (team, key) => team.firstSight(key);
