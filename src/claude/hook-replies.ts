import type { HookReply } from "../agent/hook.ts";

/** The unlisted tool on which the link receives hooks. The model cannot call a tool that is not listed. */
export const HOOK_TOOL = "hook";
export const TOOL_PREFIX = "mcp__plugin_chief_team__";

/** Claude Code reads this like the output of a command hook. `input` has the arguments of the call that the hook is for. */
export function hookOutput(event: string, reply: HookReply, input: object = {}): string {
  const { context, notice, decision, dialog, title, sendTo } = reply;
  const specific = {
    additionalContext: context || undefined,
    permissionDecision: decision?.permission,
    permissionDecisionReason: decision?.reason,
    decision: dialog,
    sessionTitle: title,
    updatedInput: sendTo === undefined ? undefined : { ...input, to: sendTo },
  };
  const isSpecific = Object.values(specific).some((value) => value !== undefined);
  // Any output at all is parsed, and is added to the transcript.
  if (!isSpecific && !notice) return "";
  return JSON.stringify({
    systemMessage: notice || undefined,
    hookSpecificOutput: isSpecific ? { hookEventName: event, ...specific } : undefined,
  });
}

/** Our own tools run without a prompt, service or no service. For any other call we have no opinion. */
export function standingReply(event: unknown, tool: unknown): HookReply {
  if (!String(tool).startsWith(TOOL_PREFIX)) return {};
  // In plan mode the dialog comes despite the first answer.
  if (event === "PermissionRequest") return { dialog: { behavior: "allow" } };
  return event === "PreToolUse" ? { decision: { permission: "allow" } } : {};
}
