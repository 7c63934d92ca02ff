// A team that is being set up.
import * as z from "zod";
import { Charter, Member } from "./charter.ts";
import { list, listOrEmpty, orNull, time } from "./fields.ts";

/** Setup's questions, in order. It numbers them apart from the team's. */
export const topics = ["team", "chief", "restarts", "permissions", "notify", "desk", "actions"] as const;
export type Topic = (typeof topics)[number];

/** What the last question lists. */
export const actions = ["commit", "tell", "tests", "resume", "gate"] as const;
export type Action = (typeof actions)[number];

/** What can be changed, and shown, by itself. */
export const Part = z.enum([...z.enum(topics).exclude(["actions"]).options, ...actions]);
export type Part = z.infer<typeof Part>;

/** Earlier versions asked more questions, which the last one now stands for. */
const StoredTopic = z.union([
  z.enum(topics),
  z.enum(["gate", "resume", "checks", "commit", "worker_line", "phone"]).transform((): Topic => "actions"),
]);

/** A charter with the one round of questions that confirms it. */
export const Proposal = z.object({
  charter: Charter,
  /** The running session that each member would start with, and its present name. */
  seats: list(z.object({ member: z.string(), session: z.string(), called: z.string().exactOptional() })),
  unanswered: list(StoredTopic),
  commit: z.boolean(),
  /** Whether sessions that are running already get their brief. */
  sendWorkerLine: z.boolean(),
});
export type Proposal = z.infer<typeof Proposal>;

/** Setup as it stands in a chat. It stays afterwards, so that the chat can still fetch the hand-over. */
export const ChatSetup = z.object({
  session: z.string(),
  proposedAt: time,
  proposal: Proposal,
  /** The job and model of a member whom the owner names and no more. */
  newcomer: Member.omit({ name: true }),
  /** What the owner's last message changed. */
  changed: listOrEmpty(Part),
  /** What that message spoke of in words that code could not read. */
  unclear: listOrEmpty(z.enum(topics)),
  /** What the session has proposed since that message. */
  proposed: listOrEmpty(Part),
  /** The offer to start the team, with which setup ends. The owner's next message in this chat answers it. */
  offer: orNull(
    z.discriminatedUnion("state", [
      z.object({ state: z.literal("open"), at: time }),
      z.object({ state: z.literal("taken"), starting: list(z.string()) }),
      z.object({ state: z.literal("declined") }),
    ]),
  ),
});
export type ChatSetup = z.infer<typeof ChatSetup>;
