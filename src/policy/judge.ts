// What the gate makes of one tool call in one project. The service asks this, and so does the guard without it.

import { homedir, tmpdir } from "node:os";
import type { Agent } from "../agent/agent.ts";
import type { ToolUse } from "../agent/hook.ts";
import {
  classify,
  type Finding,
  hasMoreWordsThan,
  namedPaths,
  plainFolders,
  type Where,
  writtenPaths,
} from "../gate/index.ts";
import { realPath } from "../project/files.ts";
import { checkoutOf } from "../project/git/layout.ts";
import { belongsTo, type Home } from "../project/locate.ts";
import type { Act, GatedCall } from "../team/core/records/questions.ts";
import type { ShellCommand } from "../team/core/records/sessions.ts";
import { TEXT_LIMIT } from "../team/core/text.ts";
import type { IsExpendable } from "./look.ts";
import { type Settled, settle, worthALook } from "./losses.ts";
import { namesTool, type Policy } from "./policy-file.ts";
import { touchesOurState } from "./protected.ts";

/** Who makes a call, and under which rules. */
export type Caller = { home: Home; policy: Policy; isChief: boolean; isExpendable?: IsExpendable } & Pick<
  Agent,
  "isOwnSetting"
>;

/** No approval can lift one of these. */
export type Prohibition = "our_state" | "chief_edits" | "too_long";

export type Judgement = { kind: "free" } | { kind: "forbidden"; why: Prohibition } | { kind: "gated"; call: GatedCall };

/** A call as its words show it. Those of its `findings` that are not certain may yet turn out to lose nothing. */
type ByWords =
  Exclude<Judgement, { kind: "gated" }> | { kind: "gated"; call: GatedCall; findings: Finding[]; where: Where };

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
const isGatedBy = ({ gate }: Policy, { act: { kind } }: Finding): boolean =>
  kind === "impersonate" || kind === "command" || gate === "all" || gate.includes(kind);

const whereUnder = (home: Home, { gatedCommands }: Policy, folder: string, shell: Where["shell"]): Where => ({
  ...whereIn(home, folder, shell),
  gatedCommands,
});

const findingsIn = (command: string, where: Where, home: Home, policy: Policy): Finding[] =>
  classify(command, where).filter((finding) => isGatedBy(policy, finding) && worthALook(finding, home, where));

/** What a command would do that needs the owner, if it were run by nobody in particular. */
export function gatedActs({ text, folder, shell }: ShellCommand, home: Home, policy: Policy): Promise<Settled> {
  const where = whereUnder(home, policy, folder, shell);
  return settle(findingsIn(text, where, home, policy), { home, where });
}

/** What a member's tool call would do. It looks at the call alone: grants and standing permissions are the team's. */
function judgeWords(use: ToolUse, { home, policy, isChief, isOwnSetting }: Caller): ByWords {
  if (use.kind === "team_tool") return { kind: "free" };
  const { tool, text, folder } = use;
  const command = use.kind === "command" ? text : null;
  const where = whereUnder(home, policy, folder, use.kind === "command" ? use.shell : "bash");
  if (command !== null && isTooLong(command, where)) return { kind: "forbidden", why: "too_long" };

  const named = (command === null ? use.paths : namedPaths(command, where)).map(realPath);
  const written = editsOf(use, where).map(realPath);
  if (touchesOurState(named, written, command ?? "")) return { kind: "forbidden", why: "our_state" };
  if (isChief && written.some((path) => belongsTo(home, path))) return { kind: "forbidden", why: "chief_edits" };

  const findings = command === null ? [] : findingsIn(command, where, home, policy);
  const acts: Act[] = [
    ...(namesTool(policy, tool) ? [{ kind: "tool", effect: "tool", words: [tool], exact: true }] : []),
    ...written
      .filter((path) => isOwnSetting(path))
      .map((path) => ({ kind: "impersonate", effect: "claude_settings", words: [path], exact: false })),
    ...findings.map(({ act }) => act),
  ];
  if (acts.length === 0) return { kind: "free" };
  const isBare =
    command === null || (acts.length === 1 && command.trim().replace(/ 2>&1$/, "") === acts[0]?.words.join(" "));
  const isPlain = command === null || (plainFolders(command, where)?.every((it) => belongsTo(home, it)) ?? false);
  return { kind: "gated", call: { tool, text, folder, acts, isPlain, isBare }, findings, where };
}

/** Whether the call's words alone show it to be free. It starts no process, so every call can afford it. */
export const isPlainlyFree = (use: ToolUse, caller: Caller): boolean => judgeWords(use, caller).kind === "free";

/** Also looks at the repository, where the words leave open whether anything would be lost. */
export async function judgeCall(use: ToolUse, caller: Caller): Promise<Judgement> {
  const byWords = judgeWords(use, caller);
  if (byWords.kind !== "gated") return byWords;
  const { call, findings, where } = byWords;
  const { acts: standing, loses } = await settle(findings, { ...caller, where });
  const cleared = new Set<Act>(findings.map(({ act }) => act).filter((act) => !standing.includes(act)));
  const acts = call.acts.filter((act) => !cleared.has(act));
  if (acts.length === 0) return { kind: "free" };
  return { kind: "gated", call: { ...call, acts, ...(loses.length > 0 && { loses }) } };
}
