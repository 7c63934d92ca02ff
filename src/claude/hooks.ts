import * as z from "zod";
import type { Asked } from "../team/questions/questions.ts";

/** In an `mcp_tool` hook every value arrives as a string: an object as JSON, and an absent field as "". */
const field = z.string().catch("");

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The fields that plugin/hooks/hooks.json asks for. */
const hook = z.object({
  event: field,
  session: field,
  prompt: field,
  tool: field,
  input: field.transform(parseJson).pipe(z.record(z.string(), z.unknown()).catch({})),
  /** Set when a subagent makes the call. */
  agent: field,
  window: z.coerce.number().catch(0),
  said: field,
  mode: field,
  cwd: field,
  /** The rule for which reads meet a hook in this session. Empty in one that hooks them all. */
  reads: field,
  /** Claude Code's id for the tool call. */
  call: field,
  /** From the link, for a hook that it may pass on twice. */
  id: field,
});
export type Hook = z.infer<typeof hook>;

export const parseHook = (args: unknown): Hook => hook.parse(args);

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
export function questionsInDialog(input: unknown, blocks: string): Asked[] {
  return (dialog.safeParse(input).data?.questions ?? []).map(({ question, options }) => {
    const label = (option: { label: string }) => option.label.replace(recommendation, "");
    const favourite = options.find((option) => recommendation.test(option.label)) ?? options[0];
    const notes = options.flatMap((option) => (option.description ? `${label(option)}: ${option.description}` : []));
    return {
      kind: "decision",
      text: [question, ...notes].join("\n"),
      recommended: favourite ? label(favourite) : null,
      blocks,
      risk: false,
      choices: options.map(label),
    };
  });
}

const peerMessage = z.object({ to: z.string(), message: z.string() });

export const messageInCall = (input: unknown) => peerMessage.safeParse(input).data;
