// Other records go on naming one that could not be read. They get a stand-in: closed, empty and good for nothing,
// so that no rule acts on it and every view can still be drawn.
import { type Kind, Records } from "./schema.ts";

const LOST = "…";

const leastOf: Record<Kind, (id: string) => object> = {
  sessions: () => ({ member: null, name: LOST }),
  words: () => ({ text: LOST, place: { kind: "command" }, at: 0 }),
  messages: () => ({ from: LOST, to: LOST, content: { kind: "words", words: "" }, at: 0, end: "dropped" }),
  questions: (id) => ({
    number: Number(id) || 0,
    from: LOST,
    askedAt: 0,
    body: { kind: "decision", text: LOST },
    outcome: { kind: "withdrawn" },
  }),
  assignments: () => ({ member: LOST, from: LOST, source: "", what: LOST, openedAt: 0, closedAt: 0 }),
  handoffs: () => ({ from: LOST, to: LOST, text: LOST, at: 0, asks: false, route: { kind: "done" } }),
  reports: () => ({
    ...{ by: LOST, at: 0, summary: LOST, claims: [], folder: "", commit: null, assignedAt: 0 },
    ...{ verdict: null, findings: [], state: "failed", isHandingOn: false, chiefKnows: true, shown: true },
  }),
  facts: () => ({}),
  restarts: () => ({ member: LOST, old: "", cause: "asked_for", at: 0, steppedAt: 0, step: "cancelled" }),
  lineages: () => ({ firstSession: "" }),
  cards: () => ({}),
  comments: () => ({}),
  jobs: () => ({ member: LOST, words: "", at: 0, place: 0, outcome: "dropped", closedAt: 0 }),
  periods: () => ({}),
};

export const standIn = <K extends Kind>(kind: K, id: string): Records[K] =>
  Records.shape[kind].parse({ id, ...leastOf[kind](id) }) as Records[K];
