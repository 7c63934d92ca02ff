import type { CharterFile } from "../authority/amendments.ts";
import type { Grant } from "../authority/approvals.ts";
import type { Charter } from "../charter/charter.ts";
import type { Chatter } from "../mail/chatter.ts";
import type { Cost } from "../mail/cost.ts";
import type { Message } from "../mail/messages.ts";
import type { News } from "../mail/news.ts";
import type { Words } from "../mail/words.ts";
import type { Alert } from "../owner/alerts.ts";
import type { Desk, Device, Ticket } from "../owner/desk.ts";
import type { PageTimes } from "../owner/page.ts";
import type { Phone, Push } from "../owner/phone.ts";
import type { Card } from "../questions/cards.ts";
import type { Question } from "../questions/questions.ts";
import type { Round } from "../questions/rounds.ts";
import type { Incident } from "../recovery/incidents.ts";
import type { Lineage, Restart } from "../recovery/restarts.ts";
import type { Roots } from "../sessions/relocation.ts";
import type { Session } from "../sessions/roster.ts";
import type { ChatSetup } from "../setup/setup.ts";
import type { Assignment } from "../work/assignments.ts";
import type { Handoff } from "../work/handoffs.ts";
import type { Plan, Stage } from "../work/plan.ts";
import type { Unit } from "../work/proof.ts";
import type { Report } from "../work/reports.ts";
import type { Commit, ReviewState } from "../work/reviews.ts";
import type { Chore } from "./effects.ts";

/** Things of which there are many. Each has an `id` and is replaced whole when it changes. */
export type Records = {
  sessions: Session;
  words: Words;
  messages: Message;
  questions: Question;
  assignments: Assignment;
  handoffs: Handoff;
  reports: Report;
  commits: Commit;
  restarts: Restart;
  lineages: Lineage;
  cards: Card;
};
export type Kind = keyof Records;

/** Open records stay in memory and are looked at after every input. The rest is history. */
export const isOpen: { [K in Kind]: (record: Records[K]) => boolean } = {
  sessions: (session) => session.member !== null || session.presence.state === "running",
  words: () => false,
  messages: (message) => message.end === null,
  questions: (question) => question.outcome === null,
  assignments: (assignment) => assignment.closedAt === null,
  handoffs: (handoff) => handoff.route.kind !== "done",
  reports: (report) => report.state === "checking" || report.isHandingOn,
  commits: () => false,
  restarts: (restart) => restart.step !== "done" && restart.step !== "cancelled",
  lineages: () => false,
  cards: () => false,
};

/** Things of which there is one. */
export type Values = {
  /** The last version that the owner confirmed. Null until setup is done. */
  charter: Charter | null;
  charterFile: CharterFile;
  setup: ChatSetup | null;
  places: Roots;
  counters: Readonly<Record<string, number>>;
  news: readonly { at: number; item: News }[];
  rounds: readonly Round[];
  /** Questions for which something that the owner did not type had the form of an answer. */
  unverified: readonly number[];
  /** The owner has stopped all automatic waking. */
  paused: boolean;
  awakeSince: number;
  grants: readonly Grant[];
  chatter: readonly Chatter[];
  incidents: readonly Incident[];
  units: readonly Unit[];
  steps: readonly ReviewState[];
  alerts: readonly Alert[];
  /** Why the last alert reached no channel. */
  alertFailure: string | null;
  cost: Cost;
  plan: Plan;
  roadmap: readonly Stage[];
  /** The numbers of the questions that were closed last, oldest first. */
  decided: readonly number[];
  /** The latest messages in which the owner told a member something, oldest first. */
  told: readonly string[];
  desk: Desk;
  devices: readonly Device[];
  tickets: readonly Ticket[];
  /** The last line of the journal that the owner has seen on the desk. */
  lookedUpTo: number;
  phone: Phone | null;
  /** These outlive turning it off, so that turning it on again sends no more than before, and to nobody else. */
  phoneChoices: Pick<Phone, "server" | "titlesOnly"> | null;
  pushes: readonly Push[];
  /** Why the phone's server could not be reached at the last try. */
  phoneFailures: Readonly<Record<"push" | "replies", string | null>>;
  /** The number of the last test question. */
  phoneTest: number | null;
  page: PageTimes;
  /** What went wrong at the last try, for each chore that is failing. */
  failures: Partial<Record<Chore, string>>;
  /** The ids of the latest few of each, oldest first, so that no view has to search the history. */
  lately: Readonly<Record<"words" | "exchanges" | "reports" | "done", readonly string[]>>;
};

export const blankValues: Values = {
  charter: null,
  charterFile: { state: "confirmed" },
  setup: null,
  places: { root: null, former: [] },
  counters: {},
  news: [],
  rounds: [],
  unverified: [],
  paused: false,
  awakeSince: 0,
  grants: [],
  chatter: [],
  incidents: [],
  units: [],
  steps: [],
  alerts: [],
  alertFailure: null,
  cost: { day: 0, turns: 0, resends: [] },
  plan: { summary: null, next: [], notes: null },
  roadmap: [],
  decided: [],
  told: [],
  desk: { usualPort: null, port: null, sharing: null, failure: null },
  devices: [],
  tickets: [],
  lookedUpTo: 0,
  phone: null,
  phoneChoices: null,
  pushes: [],
  phoneFailures: { push: null, replies: null },
  phoneTest: null,
  page: { changedAt: 0, writtenAt: 0, committedAt: 0, triedAt: 0 },
  failures: {},
  lately: { words: [], exchanges: [], reports: [], done: [] },
};

export type Tables = { [K in Kind]: Map<string, Records[K]> };

export function blankTables(): Tables {
  return {
    sessions: new Map(),
    words: new Map(),
    messages: new Map(),
    questions: new Map(),
    assignments: new Map(),
    handoffs: new Map(),
    reports: new Map(),
    commits: new Map(),
    restarts: new Map(),
    lineages: new Map(),
    cards: new Map(),
  };
}

export const kinds = Object.keys(isOpen) as Kind[];

/** Read-only look-ups of what is no longer open. */
export type History = {
  find<K extends Kind>(kind: K, id: string): Records[K] | undefined;
  hasSeen(key: string): boolean;
};

export type State = { values: Values; open: Tables; history: History };

export type Changes = { values: Partial<Values>; records: Tables; seen: ReadonlySet<string> };

/** Brings the state in memory up to date with changes that have been stored. */
export function applyChanges(state: State, changes: Changes): void {
  state.values = { ...state.values, ...changes.values };
  const apply = <K extends Kind>(kind: K) => {
    for (const [id, record] of changes.records[kind]) {
      if (isOpen[kind](record)) state.open[kind].set(id, record);
      else state.open[kind].delete(id);
    }
  };
  kinds.forEach(apply);
}
