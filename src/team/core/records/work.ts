// Work: what a member owes, hands on and reports, what was found of its proof, and the chief's plan.
import * as z from "zod";
import { count, flag, lastTime, list, listOrEmpty, ofKind, orNull, time } from "./fields.ts";

/** Work that a member owes. Only an open one is ever resumed, or worth a reminder. */
export const Assignment = z.object({
  id: z.string(),
  member: z.string(),
  /** The owner, the member that handed it over, or the service for a failed proof. */
  from: z.string(),
  /** The id of the words, message or hand-off that has the whole of it. */
  source: z.string(),
  what: z.string(),
  /** The unit of work that it is part of, which goes by the name of the member who began it. */
  unit: z.string(),
  openedAt: time,
  /** All that the member has said since it read the owner's message. It becomes the reply. */
  said: z.string().default(""),
  /** False for what only informs, such as a reply. The turn that it begins is resumed if cut off, but nobody waits for it. */
  isOwed: z.boolean().default(true),
  /** The member has replied or handed on, and it closes when the turn ends. */
  answered: flag,
  remindedAt: orNull(time),
  /** The reminder did not help, and the owner has been shown. */
  hasStalled: flag,
  closedAt: time.nullable(),
});
export type Assignment = z.infer<typeof Assignment>;

/** One member's words to another. Members send these themselves: we watch, and step in only if one does not get there. */
export const Handoff = z.object({
  id: z.string(),
  from: z.string(),
  to: z.string(),
  text: z.string(),
  at: time,
  unit: z.string(),
  /** The report whose summary this is, if we made the hand-off. */
  report: orNull(z.string()),
  /** The receiver owes something for it. A plain reply asks for nothing. */
  asks: z.boolean().default(true),
  route: z.discriminatedUnion("kind", [
    ofKind("sent", { token: z.string(), process: z.string() }),
    /** It is in this session's transcript, and no reply has followed yet. */
    ofKind("arrived", { session: z.string() }),
    ofKind("forwarded", { message: z.string() }),
    ofKind("done"),
  ]),
});
export type Handoff = z.infer<typeof Handoff>;

/** A commit is pinned to its id when it is reported, since `HEAD` moves. `id` is null if there is no such commit. */
export const Claim = z.discriminatedUnion("kind", [
  ofKind("commit", { revision: z.string(), id: z.string().nullable() }),
  ofKind("file", { path: z.string() }),
  ofKind("check", { name: z.string() }),
]);
export type Claim = z.infer<typeof Claim>;

/** What the service established about one claim. `fault` is null if it holds. */
export const Finding = z.discriminatedUnion("kind", [
  ofKind("commit", {
    commit: z.string(),
    branch: orNull(z.string()),
    fault: z.enum(["missing", "on_no_branch", "too_old"]).nullable(),
  }),
  ofKind("file", { path: z.string(), fault: z.enum(["missing", "empty", "outside"]).nullable() }),
  ofKind("check", {
    name: z.string(),
    commit: orNull(z.string()),
    log: z.string(),
    apart: flag,
    tail: z.string().default(""),
    fault: z.enum(["failed", "timed_out"]).nullable(),
  }),
  ofKind("review", { fault: z.enum(["no_commit", "own_work"]).nullable(), author: orNull(z.string()) }),
]);
export type Finding = z.infer<typeof Finding>;

/** A member's claim that a unit of work is finished. */
export const Report = z.object({
  id: z.string(),
  by: z.string(),
  at: time,
  summary: z.string(),
  claims: list(Claim),
  /** Where the reporter works, and the commit that the report is about. */
  folder: z.string(),
  commit: z.string().nullable(),
  /** When the reporter was given the work, and by which member. */
  assignedAt: time,
  handedBy: orNull(z.string()),
  unit: z.string(),
  next: orNull(z.string()),
  verdict: z.enum(["PASS", "FIX", "STOP"]).nullable(),
  notes: listOrEmpty(z.string()),
  /** `claimed` had nothing that we could check. `void` is a PASS that a newer commit has overtaken. `rejected` did not pass review. */
  state: z.enum(["checking", "verified", "failed", "claimed", "void", "rejected"]),
  findings: list(Finding),
  /** When the turn in which it was made began. */
  turnAt: lastTime,
  /** It names a next member, who may yet have to be told. */
  isHandingOn: z.boolean(),
  chiefKnows: flag,
  /** The owner is known to have looked, or to have typed in the chief's chat since the chief had it. */
  shown: flag,
});
export type Report = z.infer<typeof Report>;

/** A commit belongs to the first member that reports it as its work. */
export const Commit = z.object({ id: z.string(), author: z.string() });
export type Commit = z.infer<typeof Commit>;

/** Where one author's current work stands with its reviewers. */
export const ReviewState = z.object({
  author: z.string(),
  fixes: count,
  /** Each holds for its commit for as long as that is the tip of its branch. */
  passes: listOrEmpty(z.object({ report: z.string(), commit: z.string(), branch: orNull(z.string()) })),
});
export type ReviewState = z.infer<typeof ReviewState>;

/** Verified work that is announced when the last hand-off of its unit is over. */
export const Unit = z.object({ name: z.string(), report: z.string() });

export const NextAction = z.object({ who: z.string(), what: z.string() });
export type NextAction = z.infer<typeof NextAction>;

/** What the chief keeps on disk. `notes` are its own, and stay off the status page. */
export const Plan = z.object({ summary: orNull(z.string()), next: listOrEmpty(NextAction), notes: orNull(z.string()) });

export const Stage = z.object({
  stage: z.string(),
  items: listOrEmpty(z.object({ what: z.string(), state: z.enum(["done", "now", "next", "later"]) })),
});
export type Stage = z.infer<typeof Stage>;
