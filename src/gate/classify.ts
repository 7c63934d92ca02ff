import { type Act, type Effect, kindOfEffect, type Where } from "./acts.ts";
import { isListed } from "./listed.ts";
import type { Call } from "./shell/call.ts";
import { callsIn } from "./shell/calls.ts";
import { literal } from "./shell/word.ts";
import { effectOf } from "./table/index.ts";

/** Every gated act in the command, in order. None means that it is harmless. Never throws. */
export function classify(command: string, where: Where): Act[] {
  const acts = new Map<Call, Act>();
  for (const call of callsIn(command, where)) {
    const effect = effectOf(call);
    if (!effect) continue;
    // `pnpm release-it` reads both as a task and as a program, but it is one act.
    if (call.wrapper && acts.get(call.wrapper)?.kind === kindOfEffect[effect]) acts.delete(call.wrapper);
    acts.set(call, actOf(call, effect));
  }
  return [...acts.values()];
}

function actOf(call: Call, effect: Effect): Act {
  const kind = kindOfEffect[effect] !== "impersonate" && isListed(call) ? "command" : kindOfEffect[effect];
  const fetched = call.runsDownload?.slice(0, 20);
  // A bare `sh` would tell the owner nothing, and a permission for it would cover every download.
  const words = fetched ? [...fetched, literal("|"), ...call.words] : call.words;
  const inInput = kindOfEffect[effect] === "database" && call.input !== undefined;
  return { kind, effect, words: words.map((word) => word.text), exact: !inInput && words.every((word) => word.exact) };
}
