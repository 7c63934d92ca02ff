import { HOUR, MINUTE } from "./charter.ts";
import type { Team } from "./draft.ts";
import type { HaltReason, Progress } from "./progress.ts";
import { running, type Session } from "./roster.ts";

export type StopReason = HaltReason | "hung" | "loop" | "exited" | "asleep" | "not_started";

export type Stop = { reason: StopReason; resetsAt: number | null };

const LONGEST_CYCLE = 3;
const UNKNOWN_RESET = { first: 30 * MINUTE, longest: 4 * HOUR };

/** The same call, or short cycle of calls, with the same results `times` over and nothing else between. */
export function isLooping({ trail }: Progress, times: number): boolean {
  for (let cycle = 1; cycle <= LONGEST_CYCLE && cycle * times <= trail.length; cycle++) {
    const last = trail.slice(-cycle * times);
    if (last.every((step, index) => step === last[index % cycle])) return true;
  }
  return false;
}

/** When a busy session that has written nothing counts as hung. While a tool runs it never does. */
export function hangsAt(team: Team, session: Session): number | null {
  const presence = running(session);
  if (presence?.activity !== "busy" || session.progress.calls.length > 0) return null;
  return Math.max(session.progress.lastAt, presence.since, team.facts.awakeSince) + team.charter.settings.hangAfter;
}

/** Null for a session that can work, whether or not it is working. */
export function stopOf(team: Team, session: Session | undefined): Stop | null {
  if (session?.presence.state !== "running")
    return { reason: session?.presence.state ?? "not_started", resetsAt: null };
  const { activity } = session.presence;
  const { halt } = session.progress;
  if (activity === "idle") return halt && { reason: halt.reason, resetsAt: halt.resetsAt };
  if (activity === "dialog") return null;
  if (isLooping(session.progress, team.charter.settings.loopAfter)) return { reason: "loop", resetsAt: null };
  return (hangsAt(team, session) ?? Number.POSITIVE_INFINITY) <= team.now ? { reason: "hung", resetsAt: null } : null;
}

/** When a session's own usage limit ends. With no believable time, the wait doubles with each try that met the limit again. */
export function limitedUntil({ progress: { halt }, resumes, urgedAt }: Session): number {
  if (halt?.reason !== "usage_limit") return 0;
  if (halt.resetsAt !== null && halt.resetsAt > halt.at) return halt.resetsAt;
  return urgedAt > halt.at ? 0 : halt.at + Math.min(UNKNOWN_RESET.first * 2 ** resumes, UNKNOWN_RESET.longest);
}

/**
 * Members usually share one account, so one member's limit holds back what we would wake the others for,
 * until they show by a reply of their own that it is not theirs.
 */
export function teamLimitedUntil(team: Team, session: Session): number {
  const shared = team
    .open("sessions")
    .filter((other) => other.member && (other.progress.halt?.at ?? 0) > session.progress.repliedAt);
  return Math.max(limitedUntil(session), ...shared.map(limitedUntil));
}
