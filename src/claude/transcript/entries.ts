import * as z from "zod";

/** Real transcripts vary from version to version. A field of the wrong shape is absent; it does not spoil its entry. */
export const loose = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);
const text = loose(z.string());
const count = loose(z.number());
const flag = loose(z.boolean());

const block = z.object({
  type: z.string(),
  text,
  id: text,
  tool_use_id: text,
  content: z.unknown().optional(),
  is_error: flag,
  name: text,
  input: loose(z.record(z.string(), z.unknown())),
  source: loose(z.object({ media_type: z.string(), data: z.string() })),
});
export type ContentBlock = z.infer<typeof block>;

const content = z
  .union([
    z.string().transform((it): ContentBlock[] => [{ type: "text", text: it }]),
    z.array(block.catch({ type: "" })),
  ])
  .catch([]);

const tokens = z.object({
  type: text,
  input_tokens: count,
  cache_creation_input_tokens: count,
  cache_read_input_tokens: count,
  output_tokens: count,
});
const usage = tokens.extend({ iterations: loose(z.array(tokens)) });
export type Usage = z.infer<typeof usage>;

/** `members`: over stream-json, one sender's messages that wait for the same turn become one entry, with the id of the first. */
const origin = loose(
  z.object({
    kind: z.string(),
    msg_id: text,
    name: text,
    body: text,
    members: loose(z.array(z.object({ body: z.string() }))),
  }),
);
export type Origin = z.infer<typeof origin>;

const entry = z.object({
  type: z.enum(["user", "assistant", "attachment", "system", "custom-title"]),
  customTitle: text,
  subtype: text,
  uuid: text,
  timestamp: text,
  cwd: text,
  sessionId: text,
  requestSessionId: text,
  forkedFrom: z.unknown().optional(),
  isSidechain: flag,
  isMeta: flag,
  isCompactSummary: flag,
  isApiErrorMessage: flag,
  promptSource: text,
  error: text,
  apiErrorStatus: count,
  origin,
  toolUseResult: loose(
    z.object({
      success: flag,
      msg_id: text,
      agentId: text,
      status: text,
      backgroundTaskId: text,
      task_id: text,
      task_type: text,
      task: loose(z.object({ task_id: text, task_type: text, status: text })),
    }),
  ),
  toolDenialKind: text,
  quotaLimits: loose(z.object({ resetsAt: count })),
  hookErrors: loose(z.array(z.unknown())),
  compactMetadata: loose(z.object({ postTokens: count })),
  message: loose(z.object({ model: text, content, stop_reason: text, usage: loose(usage) })),
  attachment: loose(z.object({ type: z.string(), prompt: content, origin, content: loose(z.array(z.string())) })),
});
export type Entry = z.infer<typeof entry>;

const ofInterest = /"type": ?"(?:user|assistant|attachment|system|custom-title)"/;

/** Null for the thirty-odd kinds of entry that say nothing to us, for a subagent's, and for a damaged line. */
export function parseEntry(line: string): Entry | null {
  if (!ofInterest.test(line)) return null;
  try {
    const parsed = entry.safeParse(JSON.parse(line.replace(/^\ufeff/, ""))).data;
    return parsed && !parsed.isSidechain ? parsed : null;
  } catch {
    return null;
  }
}

export const textsOf = (blocks: readonly ContentBlock[]): string[] =>
  blocks.flatMap((it) => (it.type === "text" ? (it.text ?? "") : []));

export const textOf = (blocks: readonly ContentBlock[]): string => textsOf(blocks).join("\n");
