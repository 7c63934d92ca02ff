// Questions to the owner, the calls that an approval is about, and the grants that a yes makes.

import * as z from "zod";
import { CharterChange } from "./charter.ts";
import { flag, list, listOrEmpty, ofKind, orNull, time } from "./fields.ts";
import { forJob } from "./jobs.ts";
import { Answer } from "./mail.ts";
import { ByHand } from "./restarts.ts";

/** What a member asks, in its own words. */
export const Asked = ofKind(["decision", "task"], {
  text: z.string(),
  recommended: orNull(z.string()),
  /** Null: the question is optional. */
  blocks: orNull(z.string()),
  choices: listOrEmpty(z.string()),
  /** Data, devices, accounts or money are at risk. */
  risk: flag,
});
export type Asked = z.infer<typeof Asked>;

/** One gated thing that a call would do. `words` are the simple command that does it, or a tool's name. */
export const Act = z.object({
  kind: z.string(),
  effect: z.string(),
  words: list(z.string()),
  /** False if some word is only known when the command runs. */
  exact: flag,
});
export type Act = z.infer<typeof Act>;

/** What makes two calls the same. `text` is the exact command, or the tool's arguments. */
const exactCall = { tool: z.string(), text: z.string(), folder: z.string() };

/** What a push would do to one branch or tag of a remote. */
export const Outgoing = z.object({
  remote: z.string(),
  /** Where that remote leads, with any secret masked. */
  address: z.string(),
  /** In full, as `refs/heads/main`. */
  ref: z.string(),
  /** Null: it would delete the ref. */
  tip: orNull(z.string()),
  count: z.number(),
  /** The newest of those `count`, newest first. `isOurs`: it changes nothing but the team's own two files. */
  commits: list(z.object({ id: z.string(), subject: z.string(), isOurs: flag })),
  /** The remote's tip, if it would be lost, and how many commits with it. Null where we have not fetched them. */
  overwrites: orNull(z.object({ tip: z.string(), count: orNull(z.number()) })),
  /** The remote could not be asked, so this goes by the last fetch. */
  isFromMemory: flag,
  /** The checkout that it would be pushed from. */
  folder: z.string().exactOptional(),
  /** The files in those commits that look like secrets, if there are any. */
  secrets: list(z.string()).exactOptional(),
  isPartlySearched: z.boolean().exactOptional(),
});
export type Outgoing = z.infer<typeof Outgoing>;

/** A tool call that needs the owner. */
export const GatedCall = z.object({
  ...exactCall,
  acts: list(Act),
  /** The acts' words mean what they would in the project: the command changes neither folder, machine nor environment. */
  isPlain: flag,
  /** The command is one act and nothing else. */
  isBare: flag,
  /** It holds what looks like a secret, which must not be copied into the charter. */
  hasSecret: z.boolean().exactOptional(),
  /** The files, folders, branches and stashes that it would destroy and git could not bring back. */
  loses: list(z.string()).exactOptional(),
  /** Left out if it pushes nothing, or in a way that we cannot follow. */
  pushes: list(Outgoing).exactOptional(),
  /** What it would push depends on an earlier part of the same command, so it cannot be shown. */
  isUnsettled: z.boolean().exactOptional(),
});
export type GatedCall = z.infer<typeof GatedCall>;

/** The owner's yes to one call, by one session, once. */
export const Grant = z.object({
  ...exactCall,
  question: z.number(),
  session: z.string(),
  expiresAt: time,
  /** The id of the call that used it. That call may be asked about again: by the backup hook, or after a crash. */
  spentOn: z.string().exactOptional(),
});

export type Grant = z.infer<typeof Grant>;

/** A permission dialog of the agent's own. `print` is that of its tool call. */
export const Dialog = ofKind("dialog", { session: z.string(), process: z.string(), ...exactCall, print: z.string() });
export type Dialog = z.infer<typeof Dialog>;

/** Why a call comes before the owner, if not because the gate held it: its member asked, or the agent refused it. */
export const Plea = z.object({ from: z.enum(["member", "agent"]), text: z.string(), risk: flag });
export type Plea = z.infer<typeof Plea>;

/** Why the service closed a question that nobody had answered. Only the last can happen to one that is no approval. */
export const Lapse = z.enum(["session_replaced", "target_gone", "effect_grew", "now_allowed", "asker_left"]);
export type Lapse = z.infer<typeof Lapse>;

/** What a question that the service raises is about. Only the service makes an approval. */
export const Subject = z.discriminatedUnion("kind", [
  /** `words` are the owner's message of which the chief has made these changes. */
  ofKind("charter", {
    source: z.enum(["file", "chief"]),
    changes: list(CharterChange),
    words: z.string().exactOptional(),
  }),
  ofKind("call", { session: z.string(), call: GatedCall, plea: Plea.exactOptional() }),
  Dialog,
  ofKind("bind", { member: z.string(), to: z.string() }),
  ofKind("restart", { restart: z.string(), byHand: orNull(ByHand) }),
  /** `files` were not committed when it was asked. */
  ofKind("restart_anyway", { restart: z.string(), files: list(z.string()).exactOptional() }),
  ofKind("thaw"),
  ofKind("phone_test"),
  ofKind("move_page"),
  ofKind("review", { report: z.string() }),
  /** An earlier version asked whether to leave the note for later. Its questions keep that meaning, and lack `asksToAct`. */
  ofKind("review_note", { report: z.string(), index: z.number(), asksToAct: flag }),
]);
export type Subject = z.infer<typeof Subject>;

export const Raised = ofKind(["approval", "decision", "task"], { subject: Subject });
export type Raised = z.infer<typeof Raised>;

const Answered = ofKind("answered", Answer.shape);
/** Its time ran out, and its recommendation was taken. That is no word of the owner's. */
const Assumed = ofKind("assumed", { at: time });

export const Question = z.object({
  id: z.string(),
  number: z.number(),
  from: z.string(),
  askedAt: time,
  job: forJob,
  body: z.union([Asked, Raised]),
  /** The chief and the alerts know of it. */
  announced: z.boolean().default(true),
  /** The chief's plain words for the owner. */
  explanation: orNull(z.string()),
  /** The chief told the asker a fact that may settle it. */
  lookedUp: flag,
  outcome: z
    .discriminatedUnion("kind", [
      Answered,
      Assumed,
      ofKind("withdrawn", { why: z.string().exactOptional(), lapse: Lapse.exactOptional() }),
    ])
    .nullable(),
  /** The outcomes that the owner has changed since, oldest first. */
  earlier: list(z.discriminatedUnion("kind", [Answered, Assumed])).exactOptional(),
});
export type Question = z.infer<typeof Question>;

/** What the desk keeps beside a question, under its number. None of it answers the question. */
export const Card = z.object({
  id: z.string(),
  /** It stays in every round, but is out of the way on the desk and raises no further alert. */
  isParked: flag,
  /** The steps of a task that the owner has ticked, counted from 0. */
  ticks: listOrEmpty(z.number()),
  /** The messages in which the owner asked back. */
  thread: listOrEmpty(z.string()),
  /** When the call that it approved was let through. */
  usedAt: orNull(time),
  /** Whether that call then worked, once its result is known. */
  worked: orNull(z.boolean()),
});
export type Card = z.infer<typeof Card>;

/** The questions that were put before the owner at one time. */
export const Round = z.object({ at: time, inChat: z.boolean(), numbers: list(z.number()) });
export type Round = z.infer<typeof Round>;
