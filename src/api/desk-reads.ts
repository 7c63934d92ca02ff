// What the desk's page reads on demand, because it comes from the history or from git. None of it is public.

import type { Exchange, JobRow } from "./desk-views.ts";

/** `next` is the highest position that it leaves out, from which to go on. It is null at the end. */
export type Page<Item> = { items: readonly Item[]; next: number | null };

export type Tone = "good" | "warn" | "bad" | null;

/** Where there is more. A change goes by its report, as `R7`, or by the question that would approve its push, as `Q3`. */
export type Link = { kind: "card" | "job" | "change"; id: string; comment?: string };

/** What a member wrote may be Markdown. The owner's words and ours are shown exactly. */
export type Quote = { text: string; isMarkdown: boolean };

/** A line of the history. */
export type Moment = { seq: number; at: number; text: string; tone: Tone; quote: Quote | null; link: Link | null };

/** One side's turn in a conversation. */
export type Turn = Pick<Moment, "seq" | "at" | "link"> & {
  isOwn: boolean;
  label: string;
  quote: Quote;
  /** The line of code that it is about. */
  code: string | null;
  images: readonly string[];
  /** How far the owner's words have come, unless they were typed in that very chat. */
  journey: Exchange | null;
  /** The messages that this replies to, if it has not been seen yet. */
  unseen: readonly string[];
};

/** A check's result or a reported file. `route` gives the output or the content, as text unless it `isImage`. */
export type Exhibit = { label: string; tone: Tone; route: string; isImage: boolean };

export type Review = { headline: string; tone: Tone; summary: string; notes: readonly string[]; at: number };

/** All that has been established of one commit, or of work that has none. */
export type Evidence = {
  checks: readonly Exhibit[];
  files: readonly Exhibit[];
  reviews: readonly Review[];
  isSentBack: boolean;
};

export type DoneRow = {
  id: string;
  by: string;
  at: number;
  summary: string;
  established: string;
  tone: Tone;
  isNew: boolean;
  stage: string | null;
  job: string | null;
  hasCommits: boolean;
  hasEvidence: boolean;
  images: readonly Exhibit[];
};

/** Only so many are kept, and with `hasLostNew` the oldest of those has not been seen either. */
export type Finished = { items: readonly DoneRow[]; hasLostNew: boolean };

export type JobStory = {
  job: JobRow;
  /** `context` is what the owner's list said besides its items. */
  words: { label: string; at: number; text: string; context: string | null; images: readonly string[] };
  /** Oldest first. */
  moments: readonly Moment[];
  spent: string | null;
};

export type SpendingDay = {
  /** As `2026-01-05`, where the service runs. */
  date: string;
  amount: number;
  short: string;
  total: string;
  members: readonly { name: string; amount: number; text: string }[];
  jobs: readonly { id: string; what: string; text: string }[];
};

/** The amounts are all in one unit, which is the budget's if there is one. */
export type SpendingWeek = {
  days: readonly SpendingDay[];
  members: readonly string[];
  budget: { amount: number; text: string } | null;
  hasEarlier: boolean;
  caveat: string;
};

export type LineComment = { path: string; number: number; isRemoved: boolean; exchange: Exchange };

export type CommitView = Evidence & {
  id: string;
  subject: string;
  body: string;
  by: string;
  at: number;
  isMerge: boolean;
  /** Who gets a comment on one of its lines. */
  commentsTo: string;
  comments: readonly LineComment[];
};

export type Change = {
  title: string;
  /** For reported work. Work without a commit has its evidence here. `faults` say why its proof failed. */
  work:
    | (Pick<DoneRow, "by" | "at" | "summary" | "established" | "tone" | "job"> & {
        evidence: Evidence | null;
        faults: readonly string[];
      })
    | null;
  /** Newest first. `omitted` counts the older ones that are left out. */
  commits: readonly CommitView[];
  omitted: number;
  /** The subjects of the commits that a forced push would take off the remote. */
  overwritten: readonly string[];
  overwrittenInAll: number;
};

export type FileView = {
  path: string;
  from: string | null;
  change: "added" | "removed" | "changed" | "moved";
  /** Null if git does not count them, as in a picture. */
  lines: { added: number; removed: number } | null;
  isImage: boolean;
};

/** Each line begins with `+`, `-` or a space. `keys` are the places in `lines` of those that add what looks like a key. */
export type HunkView = { oldStart: number; newStart: number; lines: readonly string[]; keys: readonly number[] };

export type LinesView = { hunks: readonly HunkView[] | "binary" | "too_large" };

/** The files that look like secrets, and the commits that bring them. Unless the search `isWhole`, there may be others. */
export type Secrets = { files: readonly string[]; commits: readonly string[]; isWhole: boolean };
