import type { Where } from "./acts.ts";
import type { Call } from "./shell/call.ts";
import { callsIn } from "./shell/calls.ts";
import { HOLE, setOf } from "./shell/word.ts";
import { effectOf } from "./table/index.ts";

const SETS_ENVIRONMENT = setOf("source . export declare typeset");
const CHANGES_NOTHING = setOf("npx bunx timeout time nice command sh bash zsh python python3 npm pnpm yarn bun");

const isWrappedPlainly = ({ wrapper }: Call): boolean =>
  !wrapper || (CHANGES_NOTHING.has(wrapper.name) && isWrappedPlainly(wrapper));

/**
 * The folders in which the command's gated acts would run, or null if one of them could mean something else than
 * its words say: because it runs on another machine, as another user, or in an environment that the command sets.
 */
export function plainFolders(command: string, where: Where): string[] | null {
  const calls = callsIn(command, where);
  const gated = calls.filter((call) => effectOf(call));
  const isPlain = (call: Call) =>
    call.place === "here" && call.env.length === 0 && !call.cwd.includes(HOLE) && isWrappedPlainly(call);
  return gated.every(isPlain) && !calls.some((call) => SETS_ENVIRONMENT.has(call.name))
    ? gated.map((call) => call.cwd)
    : null;
}
