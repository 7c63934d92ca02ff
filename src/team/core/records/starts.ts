// How far we have come with having a member run in the background.
import * as z from "zod";
import { PermissionMode } from "./charter.ts";
import { count, flag, lastTime, listOrEmpty, orNull, time } from "./fields.ts";

export const Start = z.object({
  member: z.string(),
  /** The owner has had us start it, so we bring it back whenever work waits for it. */
  isKept: flag,
  /** When the owner asked for it to be started. Zero once it runs, or once its launch has failed. */
  askedAt: lastTime,
  /** The charter's permission mode as this member was last found to be under it. Null: the owner has chosen anew for it. */
  mode: PermissionMode.nullable().default("own"),
  /** The launch under way. `hasBegun` is stored before the agent is called: after a crash it means "perhaps launched". */
  launch: orNull(z.object({ at: time, resumes: z.boolean(), hasBegun: flag })),
  /** When the first launch was tried since it last ran. A session that was begun after that is never begun again. */
  since: lastTime,
  /** The launches of the last hour. */
  triedAt: listOrEmpty(time),
  /** Our tries at stopping a session. `of` is the restart that replaces it or, where it is only stuck, the session. */
  stops: orNull(z.object({ of: z.string(), count, at: time })),
  /** Why the last launch failed, in the agent's own words. */
  failure: orNull(z.string()),
  /** It should be running, and the hour's launches are used up. */
  isBlocked: flag,
  /** A session whose conversation could not be resumed. */
  lost: orNull(z.string()),
  /** It was in a window of the owner's until we launched it unasked. They are told once it has arrived. */
  move: orNull(z.object({ at: time, hasArrived: flag })),
});
export type Start = z.infer<typeof Start>;
