// A team that is being set up.
import * as z from "zod";
import { Charter, Member } from "./charter.ts";
import { list, time } from "./fields.ts";

export const Topic = z.enum([
  "team",
  "chief",
  "restarts",
  "permissions",
  "notify",
  "desk",
  "gate",
  "resume",
  "checks",
  "commit",
  "worker_line",
  "phone",
]);
export type Topic = z.infer<typeof Topic>;

/** A charter with the one round of questions that confirms it. Setup numbers its questions apart from the team's. */
export const Proposal = z.object({
  charter: Charter,
  /** The running session that each member would start with. */
  seats: list(z.object({ member: z.string(), session: z.string() })),
  /** The questions, in order. */
  topics: list(Topic),
  unanswered: list(Topic),
  commit: z.boolean(),
  sendWorkerLine: z.boolean(),
  /** The ntfy server that the owner asked for. Only their own word sets it, never a recommendation. */
  phone: z.string().exactOptional(),
});
export type Proposal = z.infer<typeof Proposal>;

/** Setup as it stands in a chat. It stays afterwards, so that the chat can still fetch the hand-over. */
export const ChatSetup = z.object({
  session: z.string(),
  proposedAt: time,
  proposal: Proposal,
  /** The job and model of a member whom the owner names and no more. */
  newcomer: Member.omit({ name: true }),
});
export type ChatSetup = z.infer<typeof ChatSetup>;
