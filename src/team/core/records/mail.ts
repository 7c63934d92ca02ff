// The owner's words, the messages that carry them and all other mail, and the chief's news.
import * as z from "zod";
import { vouchFor } from "../typed.ts";
import { count, flag, lastTime, list, listOrEmpty, ofKind, orNull, time } from "./fields.ts";

/** Where the owner typed something. */
export const Place = z.discriminatedUnion("kind", [
  ofKind(["command", "desk", "phone"]),
  ofKind("chat", { member: z.string(), chief: z.boolean() }),
]);
export type Place = z.infer<typeof Place>;

export const Words = z
  .object({
    id: z.string(),
    text: z.string(),
    images: listOrEmpty(z.string()),
    place: Place,
    at: time,
    /** The messages that carried these words to a member. */
    relays: listOrEmpty(z.string()),
    /** Set if these are only some sentences of what the owner typed. */
    part: orNull(z.object({ of: z.string(), leftOut: list(z.string()) })),
    /** The parts that have been taken from them. */
    parts: listOrEmpty(z.string()),
  })
  .transform(({ text, images, ...rest }) => ({ ...vouchFor(text, images), ...rest }));
export type Words = z.infer<typeof Words>;

export const Verdict = z.enum(["yes", "no", "choice", "always", "text"]);
export type Verdict = z.infer<typeof Verdict>;

export const Answer = z.object({ words: z.string(), verdict: Verdict, choice: orNull(z.string()) });
export type Answer = z.infer<typeof Answer>;

/** Something that the chief has to look up or tell the owner. Nothing else wakes it. */
export const News = z.discriminatedUnion("kind", [
  ofKind("question", { number: z.number() }),
  /** A question that was closed unanswered after the chief had it. */
  ofKind("withdrawn", { number: z.number() }),
  ofKind("reply", { message: z.string() }),
  /** Finished work, and a step on the way there, such as a hand-off to review. */
  ofKind(["report", "step"], { report: z.string() }),
  ofKind("stuck", { message: z.string() }),
  ofKind("incident", { key: z.string() }),
  ofKind("unverified", { numbers: list(z.number()) }),
  ofKind("not_granted", { numbers: list(z.number()) }),
  /** A member that we have taken from a window to the background. */
  ofKind("moved", { member: z.string() }),
  /** A command that was running when its member was frozen. */
  ofKind("ended", { member: z.string(), command: orNull(z.string()) }),
  /** The list has run dry. */
  ofKind("jobs_done", { count: z.number() }),
  ofKind("budget", { day: z.number(), level: z.enum(["near", "spent"]) }),
  ofKind("assumed", { number: z.number() }),
  ofKind("recap", { at: time }),
]);
export type News = z.infer<typeof News>;

/** What had room in a text for the chief: its news, and the questions that it gives in full. */
export const Given = z.object({ news: list(News), numbers: list(z.number()) });
export type Given = z.infer<typeof Given>;

/** A line of a commit's diff. One that `isRemoved` goes by its number in the file as it was before. */
export const DiffLine = z.object({
  commit: z.string(),
  path: z.string(),
  number: z.number(),
  isRemoved: flag,
  code: z.string(),
});
export type DiffLine = z.infer<typeof DiffLine>;

/** The messages in which the owner has commented on lines of one commit, whose id it has. */
export const Comments = z.object({ id: z.string(), messages: listOrEmpty(z.string()) });

/** The owner's words are only ever held by id, so nothing on the way can reword them. */
export const Content = z.discriminatedUnion("kind", [
  ofKind("words", { words: z.string(), note: orNull(z.string()) }),
  /** `source` names the report or the question under which the owner was shown the line. */
  ofKind("comment", { words: z.string(), line: DiffLine, source: z.string() }),
  ofKind("asked_back", { words: z.string(), number: z.number() }),
  /** `about` is what the words say of this question, where they answer others too. */
  ofKind("answer", { number: z.number(), changed: flag, ...Answer.shape, about: orNull(z.string()) }),
  /** `isAgain`: its member has had it before, and has neither finished it nor asked. */
  ofKind("job", { words: z.string(), job: z.string(), isAgain: flag }),
  /** `to` has it now. Null: it was dropped. */
  ofKind("recalled", { job: z.string(), to: orNull(z.string()) }),
  ofKind("assumed", { number: z.number() }),
  ofKind("from_chief", { text: z.string() }),
  ofKind("fact", { number: z.number(), text: z.string() }),
  ofKind("lapsed", { number: z.number() }),
  ofKind("handoff", { handoff: z.string() }),
  ofKind(["reminder", "resume", "thawed", "within_budget"], { assignments: list(z.string()) }),
  ofKind("enough_talk", { with: z.string() }),
  ofKind("proof_failed", { report: z.string() }),
  ofKind("hand_over"),
  ofKind(["commit_first", "brief", "restart_in_app"], { restart: z.string() }),
  ofKind("worker_line"),
  ofKind("digest", { news: list(News), given: orNull(Given) }),
]);
export type Content = z.infer<typeof Content>;

/** One try at getting a message into a session. Messages that travel together share a post number. */
export const Attempt = z.object({
  post: z.number(),
  session: z.string(),
  process: z.string(),
  at: time,
  /** The session has the text already, and is only pointed to it. */
  nudge: flag,
  /** `leaving` is stored before the write: after a crash it means "perhaps sent". */
  stage: z.enum(["due", "leaving", "posted", "failed"]),
  /** Of the posted text, by which the receiver's hook knows it for ours. */
  fingerprint: orNull(z.string()),
});
export type Attempt = z.infer<typeof Attempt>;

export const Message = z.object({
  id: z.string(),
  from: z.string(),
  to: z.string(),
  content: Content,
  at: time,
  attempts: listOrEmpty(Attempt),
  /** The session whose transcript has it. */
  arrivedIn: orNull(z.string()),
  /** Retries are used up, and the owner has been told. */
  stuck: flag,
  /** Attempts before this no longer count against it. */
  triesFrom: lastTime,
  end: z.enum(["read", "dropped"]).nullable(),
  /** One that `isRoutine` says nothing that the owner would miss. */
  reply: orNull(z.object({ text: z.string(), shown: flag, isRoutine: flag })),
});
export type Message = z.infer<typeof Message>;

/** Messages between two members since either of them last reported, asked or heard from the owner. */
export const Chatter = z.object({
  pair: z.tuple([z.string(), z.string()]).readonly(),
  count,
  last: z.string(),
  at: time,
});

/** What we have caused that costs the owner model turns. */
export const Cost = z.object({ day: count, turns: count });
