// The state in memory: the values and the open records, with a way to look up the rest.
import type { Kind, Records, Values } from "./schema.ts";

/** Open records stay in memory and are looked at after every input. The rest is history. */
export const isOpen: { [K in Kind]: (record: Records[K]) => boolean } = {
  sessions: (session) => session.member !== null || session.presence.state === "running",
  words: () => false,
  messages: (message) => message.end === null,
  questions: (question) => question.outcome === null,
  assignments: (assignment) => assignment.closedAt === null,
  handoffs: (handoff) => handoff.route.kind !== "done",
  reports: (report) => report.state === "checking" || report.isHandingOn || report.finishing !== null,
  facts: () => false,
  restarts: (restart) => restart.step !== "done" && restart.step !== "cancelled",
  lineages: () => false,
  cards: () => false,
  comments: () => false,
  jobs: (job) => job.closedAt === null,
  periods: () => false,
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
    facts: new Map(),
    restarts: new Map(),
    lineages: new Map(),
    cards: new Map(),
    comments: new Map(),
    jobs: new Map(),
    periods: new Map(),
  };
}

export const kinds = Object.keys(isOpen) as Kind[];

/** Read-only look-ups of what is no longer open. */
export type History = {
  find<K extends Kind>(kind: K, id: string): Records[K] | undefined;
  /** For a record that something stored names, and that cannot be read or is gone. */
  standInFor<K extends Kind>(kind: K, id: string): Records[K];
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
