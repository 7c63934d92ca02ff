// What has happened since some time, and the daily recap of it. `writing/owner/recap.ts` has the words.

import type { Draft, Team } from "../core/draft.ts";
import { periodsSince } from "../core/periods.ts";
import { DAY, HOUR, MINUTE } from "../core/time.ts";
import { openJobs } from "../jobs/order.ts";
import type { JobStanding } from "../jobs/standing.ts";
import { viewsOf } from "../jobs/standing.ts";
import { openQuestions } from "../questions/questions.ts";
import { billOf } from "../sessions/spending.ts";
import { owedBy } from "../work/assignments.ts";
import { alertOnce } from "./alerts.ts";

export function recapSince(team: Team, since: number) {
  const periods = periodsSince(team, since);
  const finished = periods.flatMap((period) => period.finished.filter(({ at }) => at >= since));
  const assumed = periods.flatMap((period) => period.assumed.filter(({ at }) => at >= since));
  const jobs = viewsOf(team, openJobs(team));
  const inState = (...states: JobStanding["state"][]) => jobs.filter(({ standing }) => states.includes(standing.state));
  return {
    since,
    /** Work that is reviewed or pushed later finishes once more, and counts once. */
    finished: [...new Map(finished.map((it) => [it.job ?? it.report, it])).values()],
    inProgress: inState("working", "in_review"),
    queued: inState("queued"),
    stuck: inState("blocked"),
    /** Members at work on something that is no job. */
    atWork: team.charter.members.flatMap(({ name }) => owedBy(team, name).findLast((it) => it.isOwed && !it.job) ?? []),
    assumed: assumed
      .map(({ number }) => team.get("questions", String(number)))
      .filter(({ outcome }) => outcome?.kind === "assumed"),
    spent: billOf(
      team,
      periods.flatMap(({ spent }) => spent),
    ),
    questions: openQuestions(team),
    troubles: team.values.incidents.map(({ trouble }) => trouble),
  };
}

export type Recap = ReturnType<typeof recapSince>;

function dueAt(team: Team, day: number, time: string): number {
  const [hours = 0, minutes = 0] = time.split(":").map(Number);
  return team.startOfDay(day) + hours * HOUR + minutes * MINUTE;
}

/** One that was missed, as while the computer slept, comes late and once. A time that has passed when it is set means tomorrow. */
export function sendDailyRecap(team: Draft): void {
  const [time, due] = [team.charter.settings.recapAt, team.values.recapDue];
  if (time === null) {
    if (due) team.set({ recapDue: null });
    return;
  }
  const isSet = due?.time === time && due.day <= team.today + 1;
  if (isSet && !team.reached(dueAt(team, due.day, time))) return;
  if (isSet) team.effects.push({ kind: "write_recap" });
  const day = team.today + Number(dueAt(team, team.today, time) <= team.now);
  team.set({ recapDue: { day, time } });
  team.reached(dueAt(team, day, time));
}

/** From the last one, or for the first from a day ago. */
export const dailyRecapSince = ({ values: { recap }, now }: Team): number => recap?.at ?? now - DAY;

export function recapWritten(team: Draft, lines: readonly string[]): void {
  team.set({ recap: { at: team.now, lines } });
  alertOnce(team, { kind: "recap", at: team.now });
}

/** A shorter absence needs no recap. */
const AN_ABSENCE = 30 * MINUTE;

/** The start of an absence that the desk should sum up, if there is one. It may still be going on. */
export function absentSince({ values: { visits, atDesk }, now }: Team): number | null {
  const lastAt = Math.max(visits.lastAt, atDesk.lastAt);
  return atDesk.recapSince ?? (lastAt > 0 && now > lastAt + AN_ABSENCE ? lastAt : null);
}

/** Whether the team has done anything since then. The period in which the owner left still has their last reply in it. */
export function hasWorkedSince(team: Team, since: number): boolean {
  const isLater = ({ at }: { at: number }) => at >= since;
  const first = periodsSince(team, since, since)[0];
  return periodsSince(team, since).some(
    ({ id, spent, finished, assumed }) =>
      [...finished, ...assumed].some(isLater) || (id !== first?.id && spent.length > 0),
  );
}

/** The recap of an absence stays until the owner puts it away, since they may have come for one card and left again. */
export function ownerAtDesk(team: Draft, { hasReadRecap }: { hasReadRecap: boolean }): void {
  const since = hasReadRecap ? null : absentSince(team);
  const isKept = since !== null && (since === team.values.atDesk.recapSince || hasWorkedSince(team, since));
  team.set({ atDesk: { lastAt: team.now, recapSince: isKept ? since : null } });
}
