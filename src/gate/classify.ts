import { type Act, type Effect, kindOfEffect, type Where } from "./acts.ts";
import { EarlierSteps } from "./earlier.ts";
import type { Call } from "./shell/call.ts";
import { callsIn } from "./shell/calls.ts";
import { HOLE, literal } from "./shell/word.ts";
import type { Stake } from "./stakes.ts";
import { harmOf, isListedCall } from "./table/index.ts";

export type Finding = {
  act: Act;
  stake: Stake | undefined;
  /** Otherwise it is harmless if nothing at its stake would be lost. */
  isCertain: boolean;
  /** It happens only if this folder is missing: a `cd` to it then fails, and the command goes on where it was. */
  ifMissing?: string;
};

/** Every act in the command that is gated or may be, in order. None means that it is harmless. Never throws. */
export function classify(command: string, where: Where): Finding[] {
  const findings = new Map<Call, Finding>();
  const earlier = new EarlierSteps();
  function findingOf(call: Call): Finding | undefined {
    const harm = harmOf(call);
    if (!harm) return undefined;
    const act = actOf(call, harm.effect);
    const stake = harm.stake && earlier.widen(harm.stake, call);
    return { act, stake, isCertain: !stake || harm.isCertain === true || act.kind === "command" };
  }

  for (const call of callsIn(command, where)) {
    const finding = findingOf(call);
    if (finding) {
      // `pnpm release-it` reads both as a task and as a program, but it is one act.
      if (call.wrapper && findings.get(call.wrapper)?.act.kind === finding.act.kind) findings.delete(call.wrapper);
      findings.set(call, finding);
    }
    const { cwd, cwdIfCdFailed } = call;
    if (finding?.isCertain === false && cwdIfCdFailed && !cwd.includes(HOLE) && !earlier.mayHaveMade(cwd)) {
      const astray = { ...call, cwd: cwdIfCdFailed };
      const other = findingOf(astray);
      if (other) findings.set(astray, { ...other, ifMissing: cwd });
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
