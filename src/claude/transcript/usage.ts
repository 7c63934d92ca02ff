// What one line of a transcript says that the model used.
import * as z from "zod";
import { parseJson } from "../../project/files.ts";
import type { Usage } from "../../team/core/records/spending.ts";
import { billedName } from "../prices.ts";
import { loose } from "./entries.ts";

const text = loose(z.string());
const count = z.int().nonnegative().catch(0);

const tokens = z.object({
  input_tokens: count,
  output_tokens: count,
  cache_read_input_tokens: count,
  cache_creation_input_tokens: count,
  cache_creation: loose(z.object({ ephemeral_1h_input_tokens: count })),
});
const iteration = tokens.extend({ type: text, model: text });
type Iteration = z.infer<typeof iteration>;
const apiUsage = tokens.extend({ speed: text, inference_geo: text, iterations: loose(z.array(iteration)) });
type ApiUsage = z.infer<typeof apiUsage>;

const line = z.object({
  type: z.enum(["assistant", "attachment"]),
  uuid: text,
  timestamp: text,
  isApiErrorMessage: loose(z.boolean()),
  message: loose(z.object({ id: text, model: text, usage: loose(apiUsage) })),
  /** A call of Claude Code's own, such as a compaction: one entry as it is `sent`, and one when its answer `came`. */
  attachment: loose(
    z.object({
      type: z.literal("model_call"),
      source: z.string(),
      sent: loose(z.object({ model: z.string() })),
      came: loose(z.object({ usage: apiUsage })),
    }),
  ),
});
export type UsageLine = z.infer<typeof line>;

const ofInterest = /"usage": ?\{|"type": ?"model_call"/;

/** Null for a damaged line too. Unlike `parseEntry` it takes a subagent's entries. */
export const parseUsageLine = (text: string): UsageLine | null =>
  ofInterest.test(text) ? (line.safeParse(parseJson(text.replace(/^\ufeff/, ""))).data ?? null) : null;

/** A share of a reply that has a price of its own. `id` is the same on each line of the reply. */
export type Part = { id: string; model: string; usage: Usage };

/** The reply itself comes last, after the iterations that its top-level counts leave out. */
export function partsOf(id: string, model: string, reply: ApiUsage): Part[] {
  const iterations = reply.iterations ?? [];
  const fallback = iterations.findLast((it) => it.type === "fallback_message");
  const isUsOnly = reply.inference_geo === "us";
  const replier = fallback?.model ?? model;
  const part = (id: string, model: string, counts: z.infer<typeof tokens>): Part => {
    const usage = usageOf(counts);
    const promptTokens = usage.input + usage.cacheRead + usage.cacheWrite;
    const isFast = reply.speed === "fast" && model === replier;
    return { id, model: billedName(model, { isFast, isUsOnly, promptTokens }), usage };
  };
  const apart = iterations.flatMap((it, index) =>
    isBilledApart(it, fallback !== undefined) ? part(`${id}#${index}`, it.model ?? model, it) : [],
  );
  return [...apart, part(id, replier, reply)];
}

function isBilledApart({ type = "message", output_tokens: output }: Iteration, hasFallenBack: boolean): boolean {
  // Before a fallback, a message is an attempt that its model declined. Most that wrote nothing are free.
  if (type === "message") return hasFallenBack && output > 0;
  return type !== "fallback_message";
}

const usageOf = (counts: z.infer<typeof tokens>): Usage => ({
  input: counts.input_tokens,
  output: counts.output_tokens,
  cacheRead: counts.cache_read_input_tokens,
  cacheWrite: counts.cache_creation_input_tokens,
  longCacheWrite: Math.min(counts.cache_creation?.ephemeral_1h_input_tokens ?? 0, counts.cache_creation_input_tokens),
});
