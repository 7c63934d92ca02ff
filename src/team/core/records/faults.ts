// What has gone wrong in the service itself, while the rest of it runs on.
import * as z from "zod";
import { Effect } from "../effects.ts";
import { Tries } from "./fields.ts";

/** A duty and a transcript are tried again at every input. A record and an entry of a transcript are left behind. */
export const SetAside = z.object({
  kind: z.enum(["record", "duty", "transcript", "entry"]),
  /** That of the record or the duty, or of the member whose transcript it is. */
  name: z.string(),
  why: z.string(),
});
export type SetAside = z.infer<typeof SetAside>;

export const FailedEffect = Tries.extend({ effect: Effect, why: z.string() });
export type FailedEffect = z.infer<typeof FailedEffect>;
