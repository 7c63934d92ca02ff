// Tells why a session cannot work, and how long a usage limit holds.
import type { Draft, Team } from "../core/draft.ts";
import type { Halt, Progress, Session, StopReason } from "../core/records/sessions.ts";
import { HOUR, MINUTE, SECOND } from "../core/time.ts";
import { reasonOf } from "./endings.ts";
import { advance } from "./progress.ts";
import { isMember, running } from "./roster.ts";

export type Stop = { reason: StopReason; resetsAt: number | null; why?: string };

export const stopFor = ({ reason, resetsAt, why }: Halt): Stop => ({ reason, resetsAt, ...(why && { why }) });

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
  return Math.max(session.progress.lastAt, presence.since, team.values.awakeSince) + team.charter.settings.hangAfter;
}

/** Null for a session that can work, whether or not it is working. */
export function stopOf(team: Team, session: Session | undefined): Stop | null {
  if (!session) return { reason: "not_started", resetsAt: null };
  if (session.presence.state !== "running") return { reason: reasonOf(session.presence), resetsAt: null };
  const { activity } = session.presence;
  const { halt } = session.progress;
  if (activity === "idle") return halt && stopFor(halt);
  if (activity === "dialog") return null;
  if (isLooping(session.progress, team.charter.settings.loopAfter)) return { reason: "loop", resetsAt: null };
  return (hangsAt(team, session) ?? Number.POSITIVE_INFINITY) <= team.now ? { reason: "hung", resetsAt: null } : null;
}

/** When a session's own usage limit ends. With no believable time, the wait doubles with each try that met the limit again. */
export function limitedUntil({ progress: { halt }, resumes, urgedAt, liftedAt }: Session): number {
  if (halt?.reason !== "usage_limit" || liftedAt > halt.at) return 0;
  if (halt.resetsAt !== null && halt.resetsAt > halt.at) return halt.resetsAt;
  return urgedAt > halt.at ? 0 : halt.at + Math.min(UNKNOWN_RESET.first * 2 ** resumes, UNKNOWN_RESET.longest);
}

/** A limit that lasts longer than this is a weekly one. It may be for one model only, and the owner should hear of it. */
export const SHORT_LIMIT = 6 * HOUR;

/**
 * Where members share one account, one member's short limit holds back what we would wake the others for,
 * unless they have shown since, by a reply or a limit of their own, how they stand.
 */
export function teamLimitedUntil(team: Team, session: Session): number {
  if (session.progress.halt?.reason === "usage_limit" || !team.traits.sharesAccount) return limitedUntil(session);
  const shared = team.open("sessions").flatMap((other) => {
    const [at, until] = [other.progress.halt?.at ?? 0, limitedUntil(other)];
    return other.member && at > session.progress.repliedAt && until - at <= SHORT_LIMIT ? until : [];
  });
  return Math.max(0, ...shared);
}

/** A session is listed as idle a moment before its last lines are on disk. */
const SURELY_OVER = 3 * SECOND;

/** An interruption before the model's first word may leave no mark in the transcript: the turn just never ends. */
export function noticeSilentInterrupts(team: Draft): void {
  for (const session of team.open("sessions").filter(isMember)) {
    const { id, member, progress } = session;
    const presence = running(session);
    if (!progress.inTurn || presence?.activity !== "idle" || progress.turnAt < presence.launchedAt) continue;
    if (!team.reached(Math.max(presence.since, progress.lastAt) + SURELY_OVER)) continue;
    const halt = { id: "", at: progress.lastAt, kind: "halted", reason: "interrupted", resetsAt: null } as const;
    team.update("sessions", id, { progress: advance(progress, halt) });
    team.journal({ kind: "session_halted", member, reason: "interrupted" });
  }
}

/** Whether its agent starts the session again after a crash. We do not race that. */
export const comesBackByItself = (team: Team, { kind }: Session): boolean =>
  kind === "background" && team.traits.restartsCrashed;
