// A freeze, and what the owner wants to know when they call one: what still runs, and what has gone out.
import * as z from "zod";
import { flag, orNull, time } from "./fields.ts";

export const Freeze = z.object({
  /** Null: everyone, also whoever joins later. */
  member: orNull(z.string()),
  at: time,
  /** The commands that were already running have been noted. */
  hasStock: flag,
});
export type Freeze = z.infer<typeof Freeze>;

/** A command that a member is running. Of one that a subagent left in the background we know neither the call nor the text. */
export const RunningCommand = z.object({ member: z.string(), call: orNull(z.string()), text: orNull(z.string()) });
export type RunningCommand = z.infer<typeof RunningCommand>;

/** A gated call that was let through, by the approval of `question` or else by a standing permission. */
export const WentOut = z.object({
  at: time,
  member: z.string(),
  call: orNull(z.string()),
  text: z.string(),
  question: orNull(z.number()),
  /** Null until its result is in a transcript, which that of a subagent never is. */
  worked: orNull(z.boolean()),
});
export type WentOut = z.infer<typeof WentOut>;
