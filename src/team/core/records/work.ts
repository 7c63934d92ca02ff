// Work: what a member owes, hands on and reports, what was found of its proof, and the chief's plan.

import * as z from "zod";
import { RemoteBranch, ReviewVerdict } from "./facts.ts";
import { flag, lastTime, list, listOrEmpty, ofKind, orNull, time } from "./fields.ts";
import { forJob } from "./jobs.ts";

/** Work that a member owes. Only an open one is ever resumed, or worth a reminder. */
export const Assignment = z.object({
  id: z.string(),
  member: z.string(),
  /** The owner, the member that handed it over, or the service for a failed proof. */
  from: z.string(),
  /** The id of the words, message or hand-off that has the whole of it. */
  source: z.string(),
  what: z.string(),
  job: forJob,
  openedAt: time,
  /** What the member has said since it read the owner's message. It becomes the reply. */
  said: z.string().default(""),
  /** Its last words, which follow `said` unless they turn out to have led up to a tool call. */
  lastSaid: z.string().default(""),
  /** The member has reported, asked or handed on since, so what came of the work reaches the owner that way. */
  hasOutlet: flag,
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
  /** The report whose summary this is, if we made the hand-off. */
  report: orNull(z.string()),
  job: forJob,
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

/** `commit` is set if the file is in the report's commit, and `copy` is where we keep one that was on disk. */
export const FileFinding = ofKind("file", {
  path: z.string(),
  commit: orNull(z.string()),
  copy: orNull(z.string()),
  fault: z.enum(["missing", "empty", "outside"]).nullable(),
});
export type FileFinding = z.infer<typeof FileFinding>;

/** A commit and a file are pinned when they are reported. `id` is null if there is no such commit. */
export const Claim = z.discriminatedUnion("kind", [
  /** `isImplied`: the report named only checks, and its reporter has uncommitted work that they do not cover. */
  ofKind("commit", { revision: z.string(), id: z.string().nullable(), isImplied: z.boolean().exactOptional() }),
  ofKind("pushed", { revision: z.string(), id: z.string().nullable() }),
  ofKind("file", { path: z.string(), seen: orNull(FileFinding) }),
  ofKind("check", { name: z.string() }),
]);
export type Claim = z.infer<typeof Claim>;

/** What the service found of one claim. `fault` is null if it holds, and `unknown` or `unprepared` if we could not look. */
export const Finding = z.discriminatedUnion("kind", [
  ofKind("commit", {
    commit: z.string(),
    branch: orNull(z.string()),
    /** Whose it is, if it is not the reporter's. */
    authors: listOrEmpty(z.string()),
    fault: z.enum(["missing", "on_no_branch", "too_old", "not_theirs"]).nullable(),
  }),
  ofKind("pushed", {
    commit: z.string(),
    on: list(RemoteBranch),
    why: orNull(z.string()),
    fault: z.enum(["missing", "not_there", "unknown"]).nullable(),
  }),
  FileFinding,
  ofKind("check", {
    name: z.string(),
    commit: orNull(z.string()),
    log: z.string(),
    /** The end of a failure's output, or why our checkout could not be prepared. */
    tail: z.string().default(""),
    tests: orNull(z.number()),
    fault: z.enum(["failed", "timed_out", "removed", "unprepared"]).nullable(),
  }),
  ofKind("review", {
    fault: z.enum(["no_commit", "own_work", "subagent_died"]).nullable(),
    author: orNull(z.string()),
  }),
]);
export type Finding = z.infer<typeof Finding>;

/** A member's claim that a piece of work is finished, or its verdict on another's. */
export const Report = z.object({
  id: z.string(),
  by: z.string(),
  at: time,
  summary: z.string(),
  claims: list(Claim),
  /** Where the reporter works, and the commit that the report is about. */
  folder: z.string(),
  commit: z.string().nullable(),
  /** The id of its work's facts, where that is not its commit's: the work that it judges or has merged, or its own. */
  about: orNull(z.string()),
  job: forJob,
  /** When the reporter was given the work, and by which member. */
  assignedAt: time,
  handedBy: orNull(z.string()),
  /** The job's earlier commits that lack a PASS. Its reviewer is shown them, and a verdict's are those that it was shown. */
  covers: listOrEmpty(z.string()),
  next: orNull(z.string()),
  verdict: ReviewVerdict.nullable(),
  /** Whether subagents of the reporter's died during this work. A PASS does not count with `all`. */
  lostSubagents: z.enum(["none", "some", "all"]).default("none"),
  notes: listOrEmpty(z.string()),
  /** A `claimed` one has not failed, but what we could check does not show that its reporter did the work. */
  state: z.enum(["checking", "verified", "failed", "claimed"]),
  findings: list(Finding),
  /** When the turn in which it was made began. */
  turnAt: lastTime,
  /** It names a next member, who may yet have to be told. */
  isHandingOn: z.boolean(),
  /** Its work is yet to be announced as finished. `latest` is the last report on it, and `holders` have had it in hand. */
  finishing: orNull(z.object({ latest: z.string(), holders: list(z.string()) })),
  /** What was established of its work when that was last made news. */
  stage: orNull(z.string()),
  chiefKnows: flag,
  /** The chief has had it at some stage, so its whole summary need not be told again. */
  wasTold: flag,
  /** The owner is known to have looked at it. */
  shown: flag,
});
export type Report = z.infer<typeof Report>;

export const NextAction = z.object({ who: z.string(), what: z.string() });
export type NextAction = z.infer<typeof NextAction>;

/** What the chief keeps on disk. `notes` are its own, and stay off the status page. */
export const Plan = z.object({ summary: orNull(z.string()), next: listOrEmpty(NextAction), notes: orNull(z.string()) });

export const Stage = z.object({
  stage: z.string(),
  items: listOrEmpty(z.object({ what: z.string(), state: z.enum(["done", "now", "next", "later"]) })),
});
export type Stage = z.infer<typeof Stage>;
