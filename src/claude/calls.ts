import { createHash } from "node:crypto";
import { editsOf } from "../policy/judge.ts";
import type { Call } from "../team/core/records/sessions.ts";
import type { SendResult } from "../team/sessions/progress.ts";
import { messageInCall, toolUseOf } from "./tool-uses.ts";
import type { ContentBlock, Entry } from "./transcript/entries.ts";

const hash = (value: unknown): string =>
  createHash("sha256")
    .update(JSON.stringify(value) ?? "")
    .digest("base64url")
    .slice(0, 10);

/** A call's description is the model's own remark, and may differ between calls that do the same. */
export const printOf = (tool: string, { description: _, ...input }: Record<string, unknown>): string =>
  hash([tool, input]);

const telling = [
  "description",
  "command",
  "file_path",
  "notebook_path",
  "pattern",
  "url",
  "query",
  "skill",
  "to",
  "question",
];

const waitingTools = /^(TaskOutput|BashOutput|Monitor|Sleep|ScheduleWakeup)$|wait/i;
const waitingCommands = /\b(sleep|wait|watch|Start-Sleep)\b/;

export function callOf({ id = "", name = "tool", input = {} }: ContentBlock, cwd: string): Call {
  const detail = telling.map((field) => input[field]).find((value) => typeof value === "string");
  const tool = name.replace(/^mcp__.*__/, "");
  const sent = messageInCall(name, input);
  const use = toolUseOf(name, input, cwd);
  return {
    id,
    doing: detail ? `${tool}: ${detail}` : tool,
    print: printOf(name, input),
    waits: waitingTools.test(name) || (typeof input.command === "string" && waitingCommands.test(input.command)),
    command: use.kind === "command" ? { text: use.text, folder: use.folder, shell: use.shell } : null,
    edits: editsOf(use),
    send: sent ? { to: sent.to, text: sent.message } : null,
  };
}

const APP_SENT = /^Message (?:sent|queued|delivered)\b|\(delivery: (?:queued|delivered);/;
const APP_NOT_SENT =
  /^Message not delivered\b|^Session local_\S+ (?:not found|is )|\(delivery: (?:undelivered|refused);/;
const LONGEST_RECEIPT = 2000;

/** The desktop app answers in prose. Where we cannot read that, we neither follow the message nor send it again. */
function sentThroughApp(call: string, content: unknown): SendResult | null {
  const said: unknown = Array.isArray(content) ? content[0]?.text : content;
  if (typeof said !== "string" || said.length > LONGEST_RECEIPT) return null;
  if (APP_NOT_SENT.test(said)) return { ok: false };
  // Its receiver's transcript names no id, so any token will do that no other message has.
  return APP_SENT.test(said) ? { ok: true, token: call } : null;
}

/** A call that the owner or a hook refused has no result of its own, and is no failed send. */
export function resultsIn({ message, toolUseResult: outcome, toolDenialKind }: Entry) {
  const sent: SendResult | null =
    outcome?.success === false ? { ok: false } : outcome?.msg_id ? { ok: true, token: outcome.msg_id } : null;
  return (message?.content ?? []).flatMap(({ type, tool_use_id: call = "", content, is_error: hasFailed }) =>
    type === "tool_result"
      ? {
          call,
          print: hash(content),
          sent: sent ?? sentThroughApp(call, content),
          ...(toolDenialKind && { wasRefused: true }),
          ...(hasFailed && { hasFailed }),
          ...(outcome?.backgroundTaskId && { task: outcome.backgroundTaskId }),
        }
      : [],
  );
}
