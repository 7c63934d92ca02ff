// Work outside the store that a decision calls for. It is stored with the decision and run afterwards.
import * as z from "zod";
import { list, ofKind } from "./records/fields.ts";
import { News } from "./records/mail.ts";

export const Effect = z.discriminatedUnion("kind", [
  ofKind("post", { post: z.number(), session: z.string() }),
  ofKind("verify", { report: z.string() }),
  ofKind("look_at_remotes", { targets: list(z.string()).nullable() }),
  ofKind("inspect", { restart: z.string() }),
  ofKind(["launch", "stop"], { member: z.string() }),
  /** Only earlier versions stored these three. They do nothing, since the rules ask for whatever is still needed. */
  ofKind(["stop_old", "start_new"], { restart: z.string() }),
  ofKind("revive", { session: z.string() }),
  ofKind("write_recap"),
  ofKind("alert", { about: list(News) }),
  ofKind("push", { push: z.string() }),
  ofKind(["write_charter", "write_page", "commit_docs", "commit_page", "move_page", "take_stock"]),
]);
export type Effect = z.infer<typeof Effect>;
