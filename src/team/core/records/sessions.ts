// A session: how it stands from outside, what its transcript shows, and what the rules note about it.

import * as z from "zod";
import { count, flag, lastTime, listOrEmpty, orNull, time } from "./fields.ts";
import { forJob } from "./jobs.ts";

export const HaltReason = z.enum([
  "usage_limit",
  "billing",
  "api_error",
  "auth",
  "context_full",
  "bad_request",
  "interrupted",
  "unknown",
]);
export type HaltReason = z.infer<typeof HaltReason>;

export const StopReason = z.enum([
  ...HaltReason.options,
  "hung",
  "loop",
  "exited",
  "asleep",
  "idle_chat",
  "not_started",
]);
export type StopReason = z.infer<typeof StopReason>;

/** A turn that ended before the model had finished. */
export const Halt = z.object({
  reason: HaltReason,
  at: time,
  resetsAt: orNull(time),
  /** The start of the error's own words, where the reason alone does not tell what went wrong. */
  why: z.string().exactOptional(),
  /** The model's service turned the request down for what was in it. Twice running, that is a `bad_request`. */
  wasRejected: z.literal(true).exactOptional(),
});
export type Halt = z.infer<typeof Halt>;

export const ShellCommand = z.object({ text: z.string(), folder: z.string(), shell: z.enum(["bash", "powershell"]) });
export type ShellCommand = z.infer<typeof ShellCommand>;

/** A subagent or a background command that has ended: by finishing, or by an error, a limit or being stopped. */
export const EndedTask = z.object({ id: z.string(), hasFinished: z.boolean() });
export type EndedTask = z.infer<typeof EndedTask>;

/** A tool call in a transcript. */
export const Call = z.object({
  id: z.string(),
  doing: z.string(),
  /** A hash of the tool and its arguments. */
  print: z.string(),
  /** It sleeps or polls, and so is meant to be repeated. */
  waits: flag,
  /** It has no result until the session's user answers it. */
  asksUser: z.literal(true).exactOptional(),
  command: orNull(ShellCommand),
  /** The files that it changes, as far as its arguments tell. */
  edits: listOrEmpty(z.string()),
  /** Set for a message to another session. */
  send: orNull(z.object({ to: z.string(), text: z.string() })),
});
export type Call = z.infer<typeof Call>;

/** Where a session stands, going by its transcript alone. */
export const Progress = z.object({
  inTurn: flag,
  /** The model's last step was its closing one. A turn that was cut off has none. */
  finished: flag,
  /** The tool calls that have no result yet. */
  calls: listOrEmpty(Call.extend({ at: time })),
  /** The commands that have their result, and run on in the background. */
  background: listOrEmpty(z.object({ task: z.string(), call: z.string(), text: z.string(), at: time })),
  /** The latest calls of this turn, each with its result, for telling a loop. */
  trail: listOrEmpty(z.string()),
  /** The start of what it last wrote: as one line, and as it was laid out. */
  lastMessage: orNull(z.string()),
  lastWords: orNull(z.string()),
  tokens: orNull(z.number()),
  model: orNull(z.string()),
  halt: orNull(Halt),
  /** When the last turn began, and when the last prompt came, which may have been within it. */
  turnAt: lastTime,
  promptedAt: lastTime,
  calledAt: lastTime,
  /** When the model last really answered. */
  repliedAt: lastTime,
  lastAt: lastTime,
});
export type Progress = z.infer<typeof Progress>;

export const Running = z.object({
  state: z.literal("running"),
  /** Names this run of the session, such as a pid with its start time. Resuming changes it and keeps the session. */
  process: z.string(),
  launchedAt: time,
  activity: z.enum(["busy", "idle", "dialog"]),
  /** When the activity began. */
  since: time,
  /** It is idle, but a command of its own is still running and will wake it. */
  hasBackgroundWork: flag,
  /** Someone has this background session open in a terminal. */
  isWatched: flag,
  linked: flag,
  /** Its folder has been moved or removed since it was started, and it can run no command there. */
  isLeftBehind: z.literal(true).exactOptional(),
  /** Whether mail can be posted to it. `holds` and `refuses` are the owner's own settings. */
  inbox: z.enum(["open", "none", "holds", "refuses"]),
});
export type Running = z.infer<typeof Running>;

const Ended = z.object({
  state: z.enum(["asleep", "exited"]),
  since: time,
  /** When its last run began. */
  launchedAt: time.exactOptional(),
  /** It was ended in good order, though in the middle of a turn. */
  wasClosed: z.literal(true).exactOptional(),
  /**
   * A chat in the desktop app that was ended for being idle. To the owner it is still there, and using it starts it
   * again.
   */
  wasIdle: z.literal(true).exactOptional(),
});
export type Ended = z.infer<typeof Ended>;

/** Every look at a running session renews these, so a member keeps its seat whatever becomes of them. */
const fromOutside = z.object({
  id: z.string(),
  /** What other sessions call it. */
  name: z.string().default(""),
  /** What reaches this session and no other, whatever its name. */
  address: orNull(z.string()),
  /**
   * The desktop app's id for its chat, and its address there. It stays when the conversation goes on in the background.
   */
  appChat: orNull(z.string()),
  folder: z.string().default(""),
  inMainCheckout: flag,
  kind: z.enum(["terminal", "background", "desktop"]).default("terminal"),
  /** `new` has no past, `resumed` has its own, and `fork` has a copy of another session's. */
  origin: z.enum(["new", "resumed", "fork"]).default("resumed"),
  startedAt: lastTime,
  /** The model that it was launched with, and whether that, its name and its mode were all the options that it had. */
  launch: z
    .object({
      model: orNull(z.string()),
      isPlain: flag,
      /** The id by which the owner attaches to a background session. */
      job: z.string().exactOptional(),
    })
    .prefault({}),
});

/** A running session in the project, as its agent lists it. */
export type LiveSession = z.infer<typeof fromOutside> & { presence: Running };

export const Session = fromOutside.extend({
  presence: z.discriminatedUnion("state", [Running, Ended]).default({ state: "asleep", since: 0 }),
  /** Null for a guest. */
  member: z.string().nullable(),
  /** What was typed there before this was not said to the team. */
  memberSince: lastTime,
  /** A session that lost its seat does not get it back by its name alone. */
  unseated: flag,
  /**
   * The join command in its chat. A hook has seen it `asked`, the transcript has shown that the owner `typed` it, and
   * then the chat is `seated`, and has yet to take the member's name.
   */
  join: orNull(z.object({ member: z.string(), at: time, step: z.enum(["asked", "typed", "seated"]) })),
  brief: z.enum(["due", "changed", "given", "withheld"]).default("due"),
  progress: Progress.prefault({}),
  window: orNull(z.number()),
  permissionMode: orNull(z.string()),
  /** The latest files that it changed. */
  edited: listOrEmpty(z.string()),
  /** We begin a restart by ourselves only once for a process. */
  wasOfferedRestart: flag,
  /** What it is called once a restart has replaced it. */
  retiredAs: orNull(z.string()),
  /** The session whose seat it has just taken, until the restart rules have seen that. */
  predecessor: orNull(z.string()),
  /** How far its transcript has been read. Only its agent knows what this means. */
  bookmark: orNull(z.string()),
  latestWords: orNull(z.string()),
  /** When mail was last posted to it, for pacing. */
  postedAt: listOrEmpty(time),
  /** When it was given its current work. */
  assignedAt: lastTime,
  /** What it was last given work for. It stays through the rest of the turn that finishes that work. */
  job: forJob,
  /** Its last turn began with our news or our reminder. */
  wasWoken: flag,
  /** Its latest hand-off to each member, until a report has accounted for it. */
  lastSent: listOrEmpty(z.object({ to: z.string(), at: time, handoff: z.string() })),
  /** Other sessions' messages that it has, and that no sender's transcript has accounted for yet. */
  arrivals: listOrEmpty(z.object({ token: z.string(), at: time })),
  /** The approvals for which the gate last refused it a call. */
  refusals: listOrEmpty(z.object({ number: z.number(), at: time })),
  /** It had a link in this process, and has lost it. */
  lostLink: flag,
  /** Our tries to wake it from a halt that have failed. */
  resumes: count,
  /** When the owner last said to carry on. */
  urgedAt: lastTime,
  /** When the owner said that its usage limit no longer holds. */
  liftedAt: lastTime,
  /** It has made a commit that no report has named yet. */
  hasUnreportedCommit: flag,
  /** Those that have ended since its last report that held, and whether a PASS has been turned down because they died. */
  subagents: listOrEmpty(EndedTask),
  wasWarnedOfSubagents: flag,
});
export type Session = z.infer<typeof Session>;

export type MemberSession = Session & { member: string };

/** What outlives a member's sessions. Its id is the member's name. */
export const Lineage = z.object({
  id: z.string(),
  firstSession: z.string(),
  /** A second note of who was seated last. Should that session's record be lost, it must not go on as an ungated guest. */
  seat: orNull(z.object({ session: z.string(), since: time })),
  /** The first prompt that the member was ever given. */
  originalPrompt: orNull(z.string()),
  /** The first of the owner's words that it got. A member that was started by mail has no other first prompt. */
  firstWords: orNull(z.string()),
  lastHandover: orNull(z.object({ text: z.string(), at: time })),
  /** The ids of the owner's latest words to it. */
  words: listOrEmpty(z.string()),
  retired: count,
  /** How often in a row reviewers have sent its work back. */
  fixes: count,
});
export type Lineage = z.infer<typeof Lineage>;

/** Where the project is, and where it was before. Sessions go on naming the folder that they were started in. */
export const Roots = z.object({ root: orNull(z.string()), former: listOrEmpty(z.string()) });
