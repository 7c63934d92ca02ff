// Tokens, what they cost, and who used them.

import * as z from "zod";
import { count, flag, listOrEmpty, time } from "./fields.ts";
import { forJob } from "./jobs.ts";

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

/** `isWakeUp`: in a turn that began with our news or our reminder. */
export const Spending = z.object({
  member: z.string(),
  job: forJob,
  isWakeUp: flag,
  model: z.string(),
  usage: Usage,
});
export type Spending = z.infer<typeof Spending>;

export const Budget = z.object({ amount: z.number(), unit: z.enum(["usd", "tokens"]) });
export type Budget = z.infer<typeof Budget>;

/** How one day stands against the budget that was in force. A lifted one no longer stops anyone on that day. */
export const BudgetState = z.object({
  day: z.number(),
  budget: Budget,
  level: z.enum(["near", "spent", "lifted"]),
  at: time,
});
export type BudgetState = z.infer<typeof BudgetState>;

/** A few minutes of the team's history, so that a view of any period reads just that period. Its id counts them from 1970. */
export const Period = z.object({
  id: z.string(),
  spent: listOrEmpty(Spending),
  finished: listOrEmpty(z.object({ at: time, report: z.string(), job: forJob })),
  assumed: listOrEmpty(z.object({ at: time, number: z.number() })),
});
export type Period = z.infer<typeof Period>;
