import * as z from "zod";
import { commandArguments } from "./commands.ts";

// What the service and the desk's page say to each other. The page comes from the same build, so none of it is public.

const number = z.int().positive();

const { act, allow, restart, restoreCharter, start, tell, signIn, share, revokeDevice, phoneOn, phoneOff, phoneTest } =
  commandArguments;

/** The desk's share of the owner's commands. */
export const sharedCommands = {
  act,
  allow,
  restart,
  restoreCharter,
  moveJob: commandArguments.moveJob,
  dropJobs: commandArguments.dropJobs,
  start,
  signIn,
  share,
  revokeDevice,
  phoneOn,
  phoneOff,
  phoneTest,
};

export const deskCommands = {
  tell,
  addJob: commandArguments.addJob,
  /** Each gives its lines. They read the history, so they are no part of the live view. */
  tellMe: z.object({ about: z.enum(["cost", "recap"]) }),
  answer: z.object({
    number,
    /** A listed choice goes by its position. With `text` the note is the whole answer. */
    pick: z.union([z.enum(["yes", "no", "always", "if_reviewed", "text"]), z.int().nonnegative()]),
    note: z.string(),
    /** The id of the answer that the card showed, if it showed one. */
    replaces: z.string().nullable(),
  }),
  askBack: z.object({ number, text: z.string() }),
  park: z.object({ number, isParked: z.boolean() }),
  tick: z.object({ number, step: z.int().min(0).max(999), isDone: z.boolean() }),
  /** The owner has had the team's status in front of them, or the activity up to a line of the journal. */
  looked: z.object({ upTo: z.int().nullable() }),
};

type Commands = typeof sharedCommands & typeof deskCommands;
export type DeskCommand = keyof Commands;
export type DeskArguments<Name extends DeskCommand> = z.infer<Commands[Name]>;

/** The owner's words on their way to a member, and what came back. */
export type Exchange = {
  id: string;
  to: string;
  text: string;
  at: number;
  state: "queued" | "sent" | "read" | "dropped";
  why: string | null;
  /** The text for the owner to deliver by hand, where we cannot. */
  paste: string | null;
  reply: string | null;
};

export type CardView = {
  number: number;
  kind: "decision" | "task" | "approval";
  /** Null for the service. */
  from: string | null;
  askedAt: number;
  text: string;
  /** A member wrote it, and may have used Markdown. The service's own wording is plain. */
  isMarkdown: boolean;
  /** What an approval would let run. It is not whole if `isCut`. */
  call: { text: string; isCut: boolean } | null;
  /** Shell commands in the text, to be copied. */
  snippets: readonly string[];
  prompt: string | null;
  recommended: string | null;
  blocks: string | null;
  choices: readonly string[];
  explanation: string | null;
  isUrgent: boolean;
  /** The higher comes first, as in the chat's round. An answer does not change it. */
  importance: number;
  /** The labels of its plain answers, where it has them. */
  buttons: { yes: string | null; no: string | null };
  /** "Always" would make a standing permission. */
  canStand: boolean;
  canStandIfReviewed: boolean;
  isParked: boolean;
  /** When its recommendation is taken, if nobody has answered. */
  assumedAt: number | null;
  ticks: readonly number[];
  /** Who gets it when the owner asks back. */
  explainer: string;
  thread: readonly Exchange[];
  outcome:
    | null
    | { kind: "withdrawn"; why: string | null }
    | { kind: "assumed"; at: number }
    | {
        kind: "answered";
        words: string;
        verdict: "yes" | "no" | "choice" | "always" | "text";
        text: string;
        at: number;
        where: string;
        isChangeable: boolean;
        /** Null where the service itself acts on the answer. */
        journey: Exchange | null;
        grant: { state: "waiting" | "used" | "worked" | "failed"; at: number } | { state: "unused" } | null;
      };
};

export type MemberRow = {
  name: string;
  /** Null for the chief. */
  job: string | null;
  state: "working" | "waiting" | "idle" | "stopped";
  /** It has no running session. */
  isAway: boolean;
  /** The command that opens its session, if that runs in the background. */
  attach: string | null;
  condition: string;
  /** A member, or "owner". */
  waitingFor: string | null;
  doing: string | null;
  lastMessage: string | null;
  context: { text: string; tokens: number; window: number | null; line: number } | null;
  isAtLimit: boolean;
  resetsAt: number | null;
  restartDue: string | null;
  restarting: string | null;
  canRestart: boolean;
  hasWork: boolean;
};

export type DoneRow = {
  id: string;
  by: string;
  at: number;
  summary: string;
  isVerified: boolean;
  /** By a check or a review, and not just found to exist. */
  isTested: boolean;
  established: string;
  /** `detail` is the route to what stands behind a finding. */
  proof: readonly { text: string; hasDetail: boolean; detail: string }[];
};

export type JobRow = {
  id: string;
  member: string;
  text: string;
  state: "queued" | "working" | "in_review" | "blocked" | "done" | "dropped";
  /** The state in words, with why. */
  standing: string;
};

export type DeskJson = {
  on: boolean;
  /** On this computer, and for other devices. */
  address: string | null;
  shared: string | null;
  isEncrypted: boolean;
  problem: string | null;
  /** This computer's network addresses, at which it could be shared. */
  addresses: readonly string[];
  devices: readonly { id: string; name: string; signedInAt: string; seenAt: string }[];
};

export type PhoneJson = {
  on: boolean;
  server: string | null;
  /** Null for anyone but the owner. */
  topic: string | null;
  protected: boolean;
  titlesOnly: boolean;
  approvals: boolean;
  problem: string | null;
  test: { number: number; state: "waiting" | "answered_on_phone" | "closed" } | null;
};

export type Snapshot = {
  team: { project: string; build: string; language: "en" | "zh-TW" };
  /** The id of the device that is looking. */
  device: string;
  /** Why the service cannot keep up with the team, in which case the other parts are out of date. */
  outage: string | null;
  /** Open cards, most important first, then the latest that were closed. `asked` is the highest number so far. */
  needs: { cards: readonly CardView[]; incidents: readonly string[]; allClear: string; asked: number };
  status: {
    summary: string | null;
    members: readonly MemberRow[];
    guests: readonly { id: string; name: string }[];
    problems: readonly string[];
    isPaused: boolean;
    freeze: { details: string[]; members: string[] } | null;
    exchanges: readonly Exchange[];
    done: readonly DoneRow[];
    next: readonly { who: string; what: string }[];
  };
  roadmap: readonly { stage: string; items: readonly { what: string; state: "done" | "now" | "next" | "later" }[] }[];
  jobs: readonly JobRow[];
  spentToday: string;
  /** The latest daily one. */
  recap: { at: number; lines: readonly string[] } | null;
  activity: { latest: number; lookedUpTo: number };
  charter: {
    settings: readonly {
      name: string;
      label: string;
      value: string;
      options: readonly string[];
      expects: string;
      /** The value that an emptied field stands for, if it may be left empty. */
      blank: string | null;
    }[];
    checks: readonly { name: string; command: string }[];
    permissions: readonly string[];
    /** What code makes of each. */
    enforced: readonly string[];
    /** The kinds of command that a permission can cover. */
    kinds: readonly { value: string; label: string }[];
    canRestore: boolean;
  };
  access: {
    desk: DeskJson;
    phone: PhoneJson;
    /** What turning the phone on starts from. */
    phoneChoices: { server: string; titlesOnly: boolean };
    leaves: string;
    unencrypted: string;
  };
};

/** One event of the live stream: the parts that have changed, and the service's clock. */
export type Frame = Partial<Snapshot> & { now: number };

export type Moment = {
  seq: number;
  at: number;
  member: string | null;
  text: string;
  quote: string | null;
  card: number | null;
};

/** `next` is where to go on from, or null at the end. */
export type Page<Item> = { items: readonly Item[]; next: number | null };
