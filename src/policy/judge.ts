// What the gate makes of one tool call in one project. The service asks this, and so does the guard without it.

import { homedir, tmpdir } from "node:os";
import type { Agent } from "../agent/agent.ts";
import type { ToolUse } from "../agent/hook.ts";
import { classify, hasMoreWordsThan, namedPaths, plainFolders, type Where, writtenPaths } from "../gate/index.ts";
import { realPath } from "../project/files.ts";
import { checkoutOf } from "../project/git/layout.ts";
import { belongsTo, type Home } from "../project/locate.ts";
import type { Act, GatedCall } from "../team/core/records/questions.ts";
import { TEXT_LIMIT } from "../team/core/text.ts";
import { namesTool, type Policy } from "./policy-file.ts";
import { touchesOurState } from "./protected.ts";

/** Who makes a call, and under which rules. */
export type Caller = { home: Home; policy: Policy; isChief: boolean } & Pick<Agent, "isOwnSetting">;

/** No approval can lift one of these. */
export type Prohibition = "our_state" | "chief_edits" | "too_long";

export type Judgement = { kind: "free" } | { kind: "forbidden"; why: Prohibition } | { kind: "gated"; call: GatedCall };

export function whereIn({ root }: Home, cwd: string, shell: Where["shell"]): Where {
  const checkout = checkoutOf(cwd);
  const isWorktree = checkout !== null && checkout !== root && belongsTo({ root, gitDir: null }, checkout);
  const project = isWorktree ? [root, checkout] : [root];
  return { shell, cwd, project, home: homedir(), temp: [tmpdir(), "/tmp", "/var/tmp", "/private/tmp"] };
}

/** More would hold up the service, which judges on its one thread. */
const MOST_WORDS = 10_000;

const isTooLong = (command: string, where: Where): boolean =>
  command.length > TEXT_LIMIT || hasMoreWordsThan(MOST_WORDS, command, where);

/** The files that a call would change, as far as its arguments tell. */
export function editsOf(use: ToolUse, given?: Where): string[] {
  if (use.kind !== "command") return use.kind === "edit" && use.file !== null ? [use.file] : [];
  const { shell, folder, text } = use;
  const where = given ?? { shell, cwd: folder, project: [folder], home: homedir(), temp: [] };
  return isTooLong(text, where) ? [] : writtenPaths(text, where);
}

/** Passing for the owner is gated whatever the charter says, since every other promise rests on that. */
export const gatedActs = (command: string, where: Where, { gate }: Policy) =>
  classify(command, where).filter(
    ({ kind }) => kind === "impersonate" || kind === "command" || gate === "all" || gate.includes(kind),
  );

/** What a member's tool call would do. It looks at the call alone: grants and standing permissions are the team's. */
function judgeWords(use: ToolUse, { home, policy, isChief, isOwnSetting }: Caller): Judgement {
  if (use.kind === "team_tool") return { kind: "free" };
  const { tool, text, folder } = use;
  const command = use.kind === "command" ? text : null;
  const shell = use.kind === "command" ? use.shell : "bash";
  const where = { ...whereIn(home, folder, shell), gatedCommands: policy.gatedCommands };
  if (command !== null && isTooLong(command, where)) return { kind: "forbidden", why: "too_long" };

  const named = (command === null ? use.paths : namedPaths(command, where)).map(realPath);
  const written = editsOf(use, where).map(realPath);
  if (touchesOurState(named, written, command ?? "")) return { kind: "forbidden", why: "our_state" };
  if (isChief && written.some((path) => belongsTo(home, path))) return { kind: "forbidden", why: "chief_edits" };

  const acts: Act[] = [
    ...(namesTool(policy, tool) ? [{ kind: "tool", effect: "tool", words: [tool], exact: true }] : []),
    ...written
      .filter((path) => isOwnSetting(path))
      .map((path) => ({ kind: "impersonate", effect: "claude_settings", words: [path], exact: false })),
    ...(command === null ? [] : gatedActs(command, where, policy)),
  ];
  if (acts.length === 0) return { kind: "free" };
  const isBare =
    command === null || (acts.length === 1 && command.trim().replace(/ 2>&1$/, "") === acts[0]?.words.join(" "));
  const isPlain = command === null || (plainFolders(command, where)?.every((it) => belongsTo(home, it)) ?? false);
  return { kind: "gated", call: { tool, text, folder, acts, isPlain, isBare } };
}

/** Whether the call's words alone show it to be free. It starts no process, so every call can afford it. */
export const isPlainlyFree = (use: ToolUse, caller: Caller): boolean => judgeWords(use, caller).kind === "free";

export const judgeCall = async (use: ToolUse, caller: Caller): Promise<Judgement> => judgeWords(use, caller);
