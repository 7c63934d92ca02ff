// Remembers when each member had a tool running, to tell the files that it has just made from everybody else's.
// Nothing here is stored: after a restart no file counts as a member's own, and the gate asks.
import type { HookOf } from "../../agent/hook.ts";
import { HOUR } from "../../team/core/time.ts";
import type { Reading } from "../../team/observation.ts";

/** What a member made longer ago may have become somebody's work since. */
const FRESH_FOR = 2 * HOUR;
/** The clock that stamps files may lag by one tick of the kernel's. */
const TICK_MS = 10;

/** The times are the machine's own, since they are compared with those of files. */
type Run = { call: string; subagent: string | null; from: number; until: number | null };

export class ToolRuns {
  readonly #bySession = new Map<string, Run[]>();

  /** A hook is about to let a call run. */
  starting(session: string, { use, callId, subagent }: HookOf<"tool_call">): void {
    // A subagent's results are in no transcript that we read.
    if (subagent !== null) this.#end(session, (run) => run.subagent === subagent);
    if (["questions", "team_tool", "message", "read"].includes(use.kind)) return;
    const runs = this.#bySession.get(session) ?? [];
    runs.push({ call: callId, subagent, from: Date.now(), until: null });
    this.#bySession.set(session, runs);
  }

  follow(readings: readonly Reading[]): void {
    for (const { session, events } of readings) {
      for (const event of events) {
        if (event.kind === "results") this.#end(session, ({ call }) => event.results.some((it) => it.call === call));
        if (event.kind === "halted" || event.kind === "turn_ended") this.#end(session, () => true);
        if ("subagents" in event)
          this.#end(session, ({ subagent }) => event.subagents?.some(({ id }) => id === subagent) ?? false);
      }
    }
    const oldest = Date.now() - FRESH_FOR;
    for (const [session, runs] of this.#bySession) {
      while (runs[0] && runs[0].from < oldest) runs.shift();
      if (runs.length === 0) this.#bySession.delete(session);
    }
  }

  wasRunningAt(session: string, time: number): boolean {
    const runs = this.#bySession.get(session) ?? [];
    return runs.some(({ from, until }) => time >= from - TICK_MS && time <= (until ?? Date.now()) + 1);
  }

  #end(session: string, isIt: (run: Run) => boolean): void {
    for (const run of this.#bySession.get(session) ?? []) if (run.until === null && isIt(run)) run.until = Date.now();
  }
}
