// Tokens, what they cost, and who used them.

import { z } from "zod";
import { count } from "./fields.ts";

export const Tokens = z.object({ input: count, output: count, cacheRead: count, cacheWrite: count });
export type Tokens = z.infer<typeof Tokens>;

/** `longCacheWrite` is the part of `cacheWrite` that is kept for longer, at a higher price. */
export const Usage = Tokens.extend({ longCacheWrite: count });
export type Usage = z.infer<typeof Usage>;

/** In dollars for a million tokens. */
export const Price = z.record(Usage.keyof(), z.number());
export type Price = z.infer<typeof Price>;

/** What one reply of a model used, or what a later line of that reply adds. It counts once for its `key`, in any session. */
export type Charge = { key: string; at: number; model: string; usage: Usage };
