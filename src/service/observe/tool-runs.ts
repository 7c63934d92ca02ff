// Remembers when each member had a tool running, to tell the files that it has just made from everybody else's.
// A run that is too long lets a member delete the owner's file, and one that is too short only costs a question.
// Nothing here is stored: after a restart no file counts as a member's own, and the gate asks.
import type { HookOf } from "../../agent/hook.ts";
import type { Team } from "../../team/core/draft.ts";
import type { Running } from "../../team/core/records/sessions.ts";
import { HOUR } from "../../team/core/time.ts";
import type { Reading } from "../../team/observation.ts";
import { hasDialogInRound } from "../../team/questions/dialogs.ts";
import type { TranscriptEvent } from "../../team/sessions/progress.ts";
import { running } from "../../team/sessions/roster.ts";

/** What a member made longer ago may have become somebody's work since. */
const FRESH_FOR = 2 * HOUR;
/** The clock that stamps files may lag by one tick of the kernel's. */
export const TICK_MS = 10;

type Run = {
  call: string;
  subagent: string | null;
  calledAt: number;
  from: number;
  until: number | null;
  /** At the last look, its session's record showed a dialog. */
  wasWaiting: boolean;
};

function isEndedBy(event: TranscriptEvent, { call, subagent, calledAt }: Run): boolean {
  // The next turn's first hook may come before the end of this one is in the transcript.
  if (event.kind === "halted" || event.kind === "turn_ended") return calledAt <= event.at;
  if (event.kind === "results" && event.results.some((it) => it.call === call)) return true;
  return "subagents" in event && (event.subagents?.some(({ id }) => id === subagent) ?? false);
}

/** Nothing says when a call ended whose process is gone. */
function isCutOff({ calledAt, until }: Run, presence: Running | null): boolean {
  if (!presence) return until === null;
  return calledAt < presence.launchedAt && (until === null || until > presence.launchedAt);
}

/**
 * A call that waits at a dialog has yet to begin. The record does not say which call that is, so it holds for all.
 * `isAsked` is for the kinds of session whose record shows no dialog.
 */
function leaveOutWait(run: Run, { activity, since }: Running, isAsked: boolean, now: number): void {
  const isOpen = run.until === null;
  const isWaiting = activity === "dialog";
  if (run.wasWaiting) run.from = isWaiting ? now : Math.max(run.from, since);
  if (isOpen && (isWaiting || isAsked)) run.from = now;
  run.wasWaiting = isOpen && isWaiting;
}

export class ToolRuns {
  readonly #bySession = new Map<string, Run[]>();

  /** A hook is about to let a call run. */
  starting(session: string, { use, callId, subagent }: HookOf<"tool_call">, now: number): void {
    // A subagent's results are in no transcript that we read.
    if (subagent !== null) for (const run of this.#open(session)) if (run.subagent === subagent) run.until = now;
    if (["questions", "team_tool", "message", "read"].includes(use.kind)) return;
    const runs = this.#bySession.get(session) ?? [];
    runs.push({ call: callId, subagent, calledAt: now, from: now, until: null, wasWaiting: false });
    this.#bySession.set(session, runs);
  }

  follow(team: Team, readings: readonly Reading[]): void {
    for (const { session, events } of readings)
      for (const event of events)
        for (const run of this.#open(session)) if (isEndedBy(event, run)) run.until = event.at;
    for (const [session, runs] of this.#bySession) {
      const presence = running(team.find("sessions", session));
      const isAsked = hasDialogInRound(team, session);
      if (presence) for (const run of runs) leaveOutWait(run, presence, isAsked, team.now);
      const kept = runs.filter((run) => run.from >= team.now - FRESH_FOR && !isCutOff(run, presence));
      if (kept.length > 0) this.#bySession.set(session, kept);
      else this.#bySession.delete(session);
    }
  }

  /** `time` is a file's, which also has fractions of a millisecond. */
  wasRunningAt(session: string, time: number, now: number): boolean {
    const runs = this.#bySession.get(session) ?? [];
    return runs.some(({ from, until }) => time >= from - TICK_MS && time <= (until ?? now) + 1);
  }

  #open(session: string): Run[] {
    return (this.#bySession.get(session) ?? []).filter(({ until }) => until === null);
  }
}
