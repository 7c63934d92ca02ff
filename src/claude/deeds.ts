import { homedir, tmpdir } from "node:os";
import { resolve } from "node:path";
import { classify, hasMoreWordsThan, namedPaths, plainFolders, type Where, writtenPaths } from "../gate/index.ts";
import { belongsTo, checkoutOf, type Home } from "../project/locate.ts";
import type { GatedCall } from "../team/authority/approvals.ts";
import type { Act } from "../team/authority/permissions.ts";
import { TEXT_LIMIT } from "../team/core/text.ts";
import { TOOL_PREFIX } from "./hook-replies.ts";
import { namesTool, type Policy } from "./policy-file.ts";
import { isClaudeSetting, real, touchesOurState } from "./protected.ts";

export type ToolUse = { tool: string; input: Record<string, unknown>; cwd: string };

/** No approval can lift one of these. */
export type Prohibition = "our_state" | "chief_edits" | "too_long";

export type Judgement = { kind: "free" } | { kind: "forbidden"; why: Prohibition } | { kind: "gated"; deed: GatedCall };

const shells = new Map<string, Where["shell"]>([
  ["Bash", "bash"],
  ["Monitor", "bash"],
  ["PowerShell", "powershell"],
]);
const editors = ["Edit", "MultiEdit", "Write", "NotebookEdit"];

export const isShellOrEditor = (tool: string): boolean => shells.has(tool) || editors.includes(tool);

const commandIn = ({ tool, input }: ToolUse): string | null =>
  shells.has(tool) && typeof input.command === "string" ? input.command : null;

/** What the owner is shown of a call, and what a grant is compared with. */
export const textOfCall = (use: ToolUse): string => commandIn(use) ?? JSON.stringify(use.input);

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
  const { tool, input, cwd } = use;
  const command = commandIn(use);
  const where = given ?? { shell: shells.get(tool) ?? "bash", cwd, project: [cwd], home: homedir(), temp: [] };
  if (command !== null) return isTooLong(command, where) ? [] : writtenPaths(command, where);
  const path = input.file_path ?? input.notebook_path;
  return editors.includes(tool) && typeof path === "string" ? [resolve(cwd, path)] : [];
}

/** Passing for the owner is gated whatever the charter says, since every other promise rests on that. */
export const gatedActs = (command: string, where: Where, { gate }: Policy) =>
  classify(command, where).filter(({ kind }) => kind === "impersonate" || gate === "all" || gate.includes(kind));

/** What a member's tool call would do. It looks at the call alone: grants and standing permissions are the team's. */
export function judgeCall(home: Home, use: ToolUse, policy: Policy, isChief: boolean): Judgement {
  const { tool, input, cwd } = use;
  const text = textOfCall(use);
  const command = commandIn(use);
  if (tool.startsWith(TOOL_PREFIX)) return { kind: "free" };
  const where = whereIn(home, cwd, shells.get(tool) ?? "bash");
  if (command !== null && isTooLong(command, where)) return { kind: "forbidden", why: "too_long" };

  const fields = [input.file_path, input.notebook_path, input.path, tool === "Glob" && input.pattern];
  const given = fields.flatMap((it) =>
    typeof it === "string" ? resolve(cwd, it.replace(/^~(?=\/|$)/, homedir())) : [],
  );
  const named = (command === null ? given : namedPaths(command, where)).map(real);
  const written = editsOf(use, where).map(real);
  if (touchesOurState(named, written, command ?? "")) return { kind: "forbidden", why: "our_state" };
  if (isChief && written.some((path) => belongsTo(home, path))) return { kind: "forbidden", why: "chief_edits" };

  const acts: Act[] = [
    ...(namesTool(policy, tool) ? [{ kind: "tool", effect: "tool", words: [tool], exact: true }] : []),
    ...written
      .filter(isClaudeSetting)
      .map((path) => ({ kind: "impersonate", effect: "claude_settings", words: [path], exact: false })),
    ...(command === null ? [] : gatedActs(command, where, policy)),
  ];
  if (acts.length === 0) return { kind: "free" };
  const isBare =
    command === null || (acts.length === 1 && command.trim().replace(/ 2>&1$/, "") === acts[0]?.words.join(" "));
  const isPlain =
    command === null || (plainFolders(command, where)?.every((folder) => belongsTo(home, folder)) ?? false);
  return { kind: "gated", deed: { tool, text, folder: cwd, acts, isPlain, isBare } };
}
