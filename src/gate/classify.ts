import { type Act, type Effect, kindOfEffect, type Where } from "./acts.ts";
import { EarlierSteps } from "./earlier.ts";
import type { Call } from "./shell/call.ts";
import { callsIn } from "./shell/calls.ts";
import { literal } from "./shell/word.ts";
import type { Stake } from "./stakes.ts";
import { harmOf, isListedCall } from "./table/index.ts";

/** An act that is not certain is harmless if nothing at its stake would be lost. */
export type Finding = { act: Act; stake: Stake | undefined; isCertain: boolean };

/** Every act in the command that is gated or may be, in order. None means that it is harmless. Never throws. */
export function classify(command: string, where: Where): Finding[] {
  const findings = new Map<Call, Finding>();
  const earlier = new EarlierSteps();
  for (const call of callsIn(command, where)) {
    const harm = harmOf(call);
    if (harm) {
      const act = actOf(call, harm.effect);
      const stake = harm.stake && earlier.widen(harm.stake, call);
      // `pnpm release-it` reads both as a task and as a program, but it is one act.
      if (call.wrapper && findings.get(call.wrapper)?.act.kind === act.kind) findings.delete(call.wrapper);
      findings.set(call, { act, stake, isCertain: !stake || harm.isCertain === true || act.kind === "command" });
    }
    earlier.note(call);
  }
  return [...findings.values()];
}

function actOf(call: Call, effect: Effect): Act {
  const usual = kindOfEffect[effect];
  const kind = usual !== "impersonate" && isListedCall(call) ? "command" : usual;
  const fetched = call.runsDownload?.slice(0, 20);
  // A bare `sh` would tell the owner nothing, and a permission for it would cover every download.
  const words = fetched ? [...fetched, literal("|"), ...call.words] : call.words;
  const inInput = usual === "database" && call.input !== undefined;
  return { kind, effect, words: words.map((word) => word.text), exact: !inInput && words.every((word) => word.exact) };
}
