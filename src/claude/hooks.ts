// Claude Code's hooks, as the link or the guard passes them on.

import * as z from "zod";
import type { Hook, HookReply } from "../agent/hook.ts";
import { parseJson, realPath } from "../project/files.ts";
import { printOf } from "./calls.ts";
import { hookOutput, standingReply, TOOL_PREFIX } from "./hook-replies.ts";
import { OUR_FILES } from "./plugin/read-hooks.ts";
import { readPrompt } from "./prompts.ts";
import { toolUseOf } from "./tool-uses.ts";

/** In an `mcp_tool` hook every value arrives as a string: an object as JSON, and an absent field as "". */
const field = z.string().catch("");

/** The fields that plugin/hooks/hooks.json asks for. */
const fields = z.object({
  event: field,
  session: field,
  prompt: field,
  tool: field,
  input: field.transform(parseJson).pipe(z.record(z.string(), z.unknown()).catch({})),
  /** Set when a subagent makes the call. */
  agent: field,
  window: z.coerce.number().catch(0),
  said: field,
  /** Why auto mode denied a call. */
  reason: field,
  mode: field,
  cwd: field.transform((folder) => folder && realPath(folder)),
  /** The rule for which reads meet a hook in this session. Empty in one that hooks them all. */
  reads: field,
  /** Claude Code's id for the tool call. */
  call: field,
  /** From the link, for a hook that it may pass on twice. */
  id: field,
});

/** These dialogs ask for more than a yes or a no, and can only be answered in their own window. */
const interactive = ["AskUserQuestion", "ExitPlanMode"];

function hookOf(given: z.infer<typeof fields>): Hook {
  const { session, agent, window, mode, prompt, tool, input, cwd } = given;
  const hook = { session, subagent: agent || null, window: window || null, mode: mode || null };
  switch (given.event) {
    case "UserPromptSubmit": {
      const read = readPrompt([prompt]);
      const mail = read.form === "mail" ? read.parts : [];
      const unhookedTools = given.reads === OUR_FILES ? ["Read"] : [];
      return { ...hook, kind: "prompt", form: read.form, text: read.text, shown: prompt, mail, unhookedTools };
    }
    // At start-up the link is not connected yet, so this comes only after compaction.
    case "SessionStart":
      return { ...hook, kind: "compacted" };
    case "PreToolUse":
      return { ...hook, kind: "tool_call", use: toolUseOf(tool, input, cwd), callId: given.call };
    case "PermissionRequest": {
      if (interactive.includes(tool) || tool.startsWith(TOOL_PREFIX)) return { ...hook, kind: "other" };
      const use = toolUseOf(tool, input, cwd);
      return { ...hook, kind: "permission_dialog", use, print: printOf(tool, input), id: given.id || undefined };
    }
    case "PermissionDenied":
      return { ...hook, kind: "refused", use: toolUseOf(tool, input, cwd), reason: given.reason };
    case "Stop":
      return { ...hook, kind: "turn_ended", said: given.said };
    default:
      return { ...hook, kind: "other" };
  }
}

export async function answerHook(args: unknown, answer: (hook: Hook) => Promise<HookReply>): Promise<string> {
  const given = fields.parse(args);
  const reply = await answer(hookOf(given));
  return hookOutput(given.event, { ...standingReply(given.event, given.tool), ...reply }, given.input);
}

const payload = z.object({
  session_id: field,
  cwd: field,
  tool_name: field,
  tool_input: z.unknown(),
  tool_use_id: field,
  agent_id: field,
});

/** What a PreToolUse command hook reads on stdin, as the link would have been given it. */
export function hookArgumentsOf(given: unknown): Record<string, string> {
  const {
    session_id: session,
    cwd,
    tool_name: tool,
    tool_input: input,
    tool_use_id: call,
    agent_id: agent,
  } = payload.parse(given);
  return { event: "PreToolUse", session, cwd, tool, input: JSON.stringify(input), call, agent };
}
