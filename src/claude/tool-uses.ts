// What a call of each of Claude Code's tools means to us.
import { homedir } from "node:os";
import { resolve } from "node:path";
import * as z from "zod";
import type { ToolUse } from "../agent/hook.ts";
import type { Where } from "../gate/index.ts";
import type { Asked } from "../team/core/records/questions.ts";
import { TOOL_PREFIX } from "./hook-replies.ts";

const shells = new Map<string, Where["shell"]>([
  ["Bash", "bash"],
  ["Monitor", "bash"],
  ["PowerShell", "powershell"],
]);
const editors = ["Edit", "MultiEdit", "Write", "NotebookEdit"];
/** ToolSearch is how a session loads the team's tools. */
const readers = ["Read", "Grep", "Glob", "LSP", "ToolSearch", "TaskGet", "TaskList", "TaskOutput"];

export function toolUseOf(tool: string, input: Record<string, unknown>, folder: string): ToolUse {
  const shell = shells.get(tool);
  if (shell && typeof input.command === "string")
    return { kind: "command", shell, tool, input, folder, text: input.command, paths: [] };
  const named = [input.file_path, input.notebook_path, input.path, tool === "Glob" && input.pattern];
  const paths = named.flatMap((it) =>
    typeof it === "string" ? resolve(folder, it.replace(/^~(?=\/|$)/, homedir())) : [],
  );
  const use = { tool, input, folder, text: JSON.stringify(input), paths };
  if (tool.startsWith(TOOL_PREFIX)) return { ...use, kind: "team_tool" };
  if (readers.includes(tool)) return { ...use, kind: "read" };
  if (tool === "AskUserQuestion") return { ...use, kind: "questions", questions: questionsInDialog(input) };
  if (editors.includes(tool)) {
    const file = input.file_path ?? input.notebook_path;
    return { ...use, kind: "edit", file: typeof file === "string" ? resolve(folder, file) : null };
  }
  const sent = messageInCall(tool, input);
  return sent ? { ...use, kind: "message", to: sent.to } : { ...use, kind: "other" };
}

const dialog = z.object({
  questions: z.array(
    z.object({
      question: z.string(),
      multiSelect: z.boolean().catch(false),
      options: z.array(z.object({ label: z.string(), description: z.string().catch("") })).catch([]),
    }),
  ),
});

const recommendation = /\s*[(（](?:recommended|建議|推薦)[)）]/i;

/** The questions of an AskUserQuestion call. By that tool's custom, the option to recommend is marked or comes first. */
function questionsInDialog(input: unknown): Omit<Asked, "blocks">[] {
  return (dialog.safeParse(input).data?.questions ?? []).map(({ question, options }) => {
    const label = (option: { label: string }) => option.label.replace(recommendation, "");
    const favourite = options.find((option) => recommendation.test(option.label)) ?? options[0];
    const notes = options.flatMap((option) => (option.description ? `${label(option)}: ${option.description}` : []));
    return {
      kind: "decision",
      text: [question, ...notes].join("\n"),
      recommended: favourite ? label(favourite) : null,
      risk: false,
      choices: options.map(label),
    };
  });
}

const peerMessage = z.object({ to: z.string(), message: z.string() });

const appMessage = z
  .object({ session_id: z.string().startsWith("local_"), message: z.string() })
  .transform(({ session_id: to, message }) => ({ to, message }));

/** A message to another session, by Claude Code's tool or by the desktop app's. */
export function messageInCall(tool: string, input: unknown) {
  if (tool === "mcp__ccd_session_mgmt__send_message") return appMessage.safeParse(input).data;
  return tool === "SendMessage" ? peerMessage.safeParse(input).data : undefined;
}
