// The order of the open jobs, and which of them wait for which.

import type { Team } from "../core/draft.ts";
import type { Job } from "../core/records/jobs.ts";
import { refuse } from "../core/refusal.ts";

const inOrder = (jobs: readonly Job[]): Job[] => jobs.toSorted((a, b) => a.place - b.place);

/** All members' jobs share one order. */
export const openJobs = (team: Team): readonly Job[] => team.derived("jobs", inOrder);

export const unfinishedJobs = (team: Team): Job[] => openJobs(team).filter((job) => job.outcome === null);

export const jobsOf = (team: Team, member: string): Job[] => openJobs(team).filter((job) => job.member === member);

function prerequisites(jobs: readonly Job[]): Map<string, Job[]> {
  const byId = new Map(jobs.map((job) => [job.id, job]));
  const latestOf = new Map<string | null, Job[]>();
  return new Map(
    inOrder(jobs).map((job) => {
      const previous = latestOf.get(job.series) ?? [];
      if (job.series !== null) latestOf.set(job.series, [job]);
      return [job.id, [...previous, ...job.after.flatMap((id) => byId.get(id) ?? [])]];
    }),
  );
}

/** The open jobs that it waits for. One that has been begun waits for none, wherever it is moved. */
export const awaitedBy = (team: Team, { id, takenAt }: Job): readonly Job[] =>
  takenAt === null ? (team.derived("jobs", prerequisites).get(id) ?? []) : [];

export function refuseCircles(team: Team): void {
  const cleared = new Set<string>();
  function visit(job: Job, path: readonly string[]): void {
    if (cleared.has(job.id)) return;
    if (path.includes(job.id)) refuse({ code: "job_circle", ids: [...path.slice(path.indexOf(job.id)), job.id] });
    for (const earlier of awaitedBy(team, job)) visit(earlier, [...path, job.id]);
    cleared.add(job.id);
  }
  for (const job of openJobs(team)) visit(job, []);
}
