// Remembers when each member had a tool running, to tell the files that it has just made from everybody else's.
// A run that is too long lets a member delete the owner's file, and one that is too short only costs a question.
// Nothing here is stored: after a restart no file counts as a member's own, and the gate asks.
import type { HookOf } from "../../agent/hook.ts";
import type { Team } from "../../team/core/draft.ts";
import { HOUR } from "../../team/core/time.ts";
import type { Reading } from "../../team/observation.ts";
import { openDialogs } from "../../team/questions/dialogs.ts";
import type { TranscriptEvent } from "../../team/sessions/progress.ts";
import { running } from "../../team/sessions/roster.ts";

/** What a member made longer ago may have become somebody's work since. */
const FRESH_FOR = 2 * HOUR;
/** The clock that stamps files may lag by one tick of the kernel's. */
export const TICK_MS = 10;

type Run = { call: string; subagent: string | null; from: number; until: number | null };

function isEndedBy(event: TranscriptEvent, { call, subagent, from }: Run): boolean {
  // The next turn's first hook may come before the end of this one is in the transcript.
  if (event.kind === "halted" || event.kind === "turn_ended") return from <= event.at;
  if (event.kind === "results" && event.results.some((it) => it.call === call)) return true;
  return "subagents" in event && (event.subagents?.some(({ id }) => id === subagent) ?? false);
}

/** Not every kind of session shows a dialog in its record, and not every dialog meets our hook. */
const isAtDialog = (team: Team, session: string): boolean =>
  running(team.find("sessions", session))?.activity === "dialog" ||
  openDialogs(team).some(({ dialog }) => dialog.session === session);

export class ToolRuns {
  readonly #bySession = new Map<string, Run[]>();

  /** A hook is about to let a call run. */
  starting(session: string, { use, callId, subagent }: HookOf<"tool_call">, now: number): void {
    // A subagent's results are in no transcript that we read.
    if (subagent !== null) for (const run of this.#open(session)) if (run.subagent === subagent) run.until = now;
    if (["questions", "team_tool", "message", "read"].includes(use.kind)) return;
    const runs = this.#bySession.get(session) ?? [];
    runs.push({ call: callId, subagent, from: now, until: null });
    this.#bySession.set(session, runs);
  }

  follow(team: Team, readings: readonly Reading[]): void {
    for (const { session, events } of readings)
      for (const event of events)
        for (const run of this.#open(session)) if (isEndedBy(event, run)) run.until = event.at;
    for (const [session, runs] of this.#bySession) {
      // A call that waits at a dialog has yet to begin.
      for (const run of this.#open(session)) if (isAtDialog(team, session)) run.from = team.now;
      const presence = running(team.find("sessions", session));
      // Nothing says when a call ended whose process is gone.
      const isCutOff = ({ from, until }: Run) => until === null && (!presence || presence.launchedAt > from);
      const kept = runs.filter((run) => run.from >= team.now - FRESH_FOR && !isCutOff(run));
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
