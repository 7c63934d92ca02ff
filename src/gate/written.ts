import type { Where } from "./acts.ts";
import { isStream, knownPart, resolve } from "./paths.ts";
import { callsIn } from "./shell/calls.ts";
import { writtenBy } from "./table/writers.ts";

/** The absolute paths on this machine that plain shell writes would change, once each. A folder stands for all in it. */
export function writtenPaths(command: string, where: Where): string[] {
  const paths = new Set<string>();
  for (const call of callsIn(command, where)) {
    if (call.place !== "here") continue;
    for (const { value } of writtenBy(call)) {
      if (isStream(value)) continue;
      paths.add(knownPart(resolve(value, call.cwd, where), where) ?? knownPart(call.cwd, where) ?? where.cwd);
    }
  }
  return [...paths];
}
