// The one path through the rules: an input's own rule, and then every duty, on one draft of the state.
import { Draft, type Surroundings } from "./core/draft.ts";
import { type Refusal, Refused } from "./core/refusal.ts";
import { runOrSetAside, takeBack } from "./core/set-aside.ts";
import type { State } from "./core/state.ts";
import { duties } from "./duties.ts";

/** Turns one input into changes and effects on the draft. It may `refuse`, and then nothing changes. */
export type Rule<Input, Result> = (team: Draft, input: Input) => Result;

export type Outcome = Pick<Draft, "changes" | "events" | "effects" | "newlySetAside" | "nextLook">;

export type Decision<Result> = ({ ok: true; result: Result } & Outcome) | { ok: false; refusal: Refusal };

export function decide<Input, Result>(
  state: State,
  rule: Rule<Input, Result>,
  input: Input,
  surroundings: Surroundings,
): Decision<Result> {
  const team = new Draft(state, surroundings);
  try {
    const result = rule(team, input);
    if (team.values.charter) runDuties(team);
    const { changes, events, effects, newlySetAside, nextLook } = team;
    return { ok: true, result, changes, events, effects, newlySetAside, nextLook };
  } catch (error) {
    if (error instanceof Refused) return { ok: false, refusal: error.refusal };
    throw error;
  }
}

function runDuties(team: Draft): void {
  for (const [name, duty] of Object.entries(duties)) {
    const part = { kind: "duty", name } as const;
    if (runOrSetAside(team, part, () => duty(team))) takeBack(team, part);
  }
}

/** The input for when only time has passed. */
export const tick: Rule<null, void> = () => {};

/** For saying something only once. */
export const isFirstTime: Rule<string, boolean> = (team, key) => team.firstSight(key);
