// What the service streams to the desk's page. The page comes from the same build, so none of it is public.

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
  /** The reply counts as new until it has been on the screen. */
  isUnseen: boolean;
};

/** An answer as the owner gave it. `decided` says what it means, and `words` are what they wrote besides. */
export type GivenAnswer = { id: string; at: number; where: string; decided: string | null; words: string | null };

/** One of the things that an act would end or leave undone. */
export type Consequence = { id: string; text: string };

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
  /** All that it would destroy, where the text has room for only some. */
  losses: readonly string[];
  /** It is a push whose commits can be opened. */
  hasChange: boolean;
  /** The lines of the text that tell of something being lost, or of secrets. */
  warnings: readonly string[];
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
  /** That permission would be for destroying something, or for spending money. */
  isDestructive: boolean;
  isParked: boolean;
  /** When its recommendation is taken, if nobody has answered. */
  assumedAt: number | null;
  ticks: readonly number[];
  /** Who gets it when the owner asks back. */
  explainer: string;
  thread: readonly Exchange[];
  /** What the owner has changed since, oldest first. Of an assumption there is only the time. */
  earlier: readonly (GivenAnswer | { at: number })[];
  outcome:
    | null
    | { kind: "withdrawn"; why: string | null }
    | { kind: "assumed"; at: number }
    | (GivenAnswer & {
        kind: "answered";
        isChangeable: boolean;
        /** Of the standing permission that it made, if it made one. */
        permission: "stands" | "revoked" | null;
        /** Null where the service itself acts on the answer. */
        journey: Exchange | null;
        grant:
          | { state: "waiting" | "used" | "worked" | "failed"; at: number }
          | { state: "unused" }
          | { state: "outgrown"; number: number }
          | null;
      });
};

export type MemberRow = {
  name: string;
  /** Null for the chief. */
  job: string | null;
  state: "working" | "waiting" | "idle" | "stopped";
  /** It has no running session. */
  isAway: boolean;
  isFrozen: boolean;
  hasUnseenReply: boolean;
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
  /** What dropping its work would end, and what removing it from the team would. */
  work: readonly Consequence[];
  goingWithIt: readonly Consequence[];
};

export type JobRow = {
  id: string;
  member: string;
  text: string;
  state: "queued" | "working" | "in_review" | "blocked" | "done" | "dropped";
  /** Its member has read it, so its place in the list no longer matters. */
  isBegun: boolean;
  /** The state in a word, and what that leaves unsaid. */
  label: string;
  why: string | null;
  /** The question that it waits for. */
  card: number | null;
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

/** How the test of this computer's notifications stands. */
export type AlertsJson = {
  state: "untested" | "sent" | "seen" | "missed" | "failed";
  /** The owner saw it, or has the phone instead. */
  settled: boolean;
  text: string;
  /** The steps for this system, if it did not appear. */
  fix: readonly string[];
  /** Why the last real alert could not be shown. */
  problem: string | null;
};

export type PhoneJson = {
  on: boolean;
  server: string | null;
  /** Null for anyone but the owner. */
  topic: string | null;
  protected: boolean;
  titlesOnly: boolean;
  approvals: boolean;
  /** Null until the owner has told us. */
  kind: "iphone" | "android" | null;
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
    /** A pause or a spent budget, either of which keeps the whole team from work. */
    holds: readonly string[];
    /** The names of all that carrying on would lift. */
    liftable: readonly string[];
    /** `exceptions` name the sessions that the freeze does not reach. */
    freeze: { members: string[]; exceptions: string[]; details: string[] } | null;
    next: readonly { who: string; what: string }[];
  };
  roadmap: readonly { stage: string; items: readonly { what: string; state: "done" | "now" | "next" | "later" }[] }[];
  /** The unfinished ones, in their order. */
  jobs: readonly JobRow[];
  spentToday: string;
  /** The latest daily one. */
  recap: { at: number; lines: readonly string[] } | null;
  /** When the owner left, if they have been away for long enough to want a recap. */
  absentSince: number | null;
  /** They are back, and have yet to put that recap away. */
  hasRecap: boolean;
  activity: { latest: number; lookedUpTo: number };
  /** The journal's last line. What is read on demand is read again when this moves. */
  journaled: number;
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
    /** `enforced` is what code makes of it. */
    permissions: readonly { key: string; line: string; enforced: string }[];
    /** The kinds of command that a permission can cover. */
    kinds: readonly { value: string; label: string }[];
    canRestore: boolean;
  };
  alerts: AlertsJson;
  access: {
    desk: DeskJson;
    phone: PhoneJson;
    /** What turning the phone on starts from. */
    phoneChoices: { server: string; titlesOnly: boolean };
    leaves: string;
    iphoneNotes: readonly string[];
    remoteControl: string;
    unencrypted: string;
  };
};

/** One event of the live stream: the parts that have changed, and the service's clock. */
export type Frame = Partial<Snapshot> & { now: number };
