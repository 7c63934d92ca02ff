// The draft that one input's rule and the duties work on, and the read-only view of it.
import type { Effect } from "./effects.ts";
import type { Event } from "./events.ts";
import type { Charter } from "./records/charter.ts";
import type { SetAside } from "./records/faults.ts";
import { refuse } from "./refusal.ts";
import type { Kind, Records, Values } from "./schema.ts";
import { blankTables, type Changes, isOpen, type State } from "./state.ts";
import { DAY, MINUTE } from "./time.ts";
import type { Traits } from "./traits.ts";

/** The team at one moment, for reading. */
export type Team = Pick<
  Draft,
  | "now"
  | "traits"
  | "today"
  | "minuteOfDay"
  | "dayAt"
  | "startOfDay"
  | "values"
  | "charter"
  | "open"
  | "derived"
  | "find"
  | "get"
>;

/** What the rules are told of the world around them. */
export type Surroundings = {
  now: number;
  /** How far the owner's local time is ahead of UTC, in milliseconds. */
  utcOffset: number;
  /** When this service started. It cannot know whether the computer slept before that. */
  upSince: number;
  traits: Traits;
};

type List<K extends Kind> = { asOf: Values; records: readonly Records[K][]; derivations: Map<unknown, unknown> };

/** A night's finished work must fit, until the owner has seen it. */
export const LATELY = { words: 10, exchanges: 10, reports: 10, done: 50 };

/** What a rule works on: the state, with the rule's own changes laid over it. The state itself is never touched. */
export class Draft {
  readonly now: number;
  readonly upSince: number;
  readonly traits: Traits;
  /** The local day, counted from 1970, and the time within it. */
  readonly today: number;
  readonly minuteOfDay: number;
  readonly effects: Effect[] = [];
  readonly events: Event[] = [];
  readonly newlySetAside: (Pick<SetAside, "kind" | "name"> & { cause: unknown })[] = [];
  /** The earliest moment at which some duty has something to do. */
  nextLook: number | null = null;
  values: Readonly<Values>;

  readonly #state: State;
  readonly #utcOffset: number;
  #values: Partial<Values> = {};
  readonly #records = blankTables();
  readonly #seen = new Set<string>();
  /** How to take back each change to a record or to what has been seen, oldest first. */
  readonly #undo: (() => void)[] = [];
  /** A reader may keep a draft while other inputs are stored. Each of those gives the state new values, which date a list. */
  readonly #lists: { [K in Kind]?: List<K> | undefined } = {};

  constructor(state: State, { now, utcOffset, upSince, traits }: Surroundings) {
    this.#state = state;
    this.values = state.values;
    this.now = now;
    this.upSince = upSince;
    this.traits = traits;
    this.#utcOffset = utcOffset;
    this.today = this.dayAt(now);
    this.minuteOfDay = Math.floor(((now + utcOffset) % DAY) / MINUTE);
  }

  get charter(): Charter {
    return this.values.charter ?? refuse({ code: "no_team" });
  }

  dayAt(time: number): number {
    return Math.floor((time + this.#utcOffset) / DAY);
  }

  startOfDay(day: number): number {
    return day * DAY - this.#utcOffset;
  }

  get changes(): Changes {
    return { values: this.#values, records: this.#records, seen: this.#seen };
  }

  /** Open records, in the order in which they were opened. */
  open<K extends Kind>(kind: K): Records[K][] {
    return this.#listOf(kind).records.slice();
  }

  /** What `derive` makes of the open records. It is worked out once for as long as none of them changes. */
  derived<K extends Kind, Value>(kind: K, derive: (records: readonly Records[K][]) => Value): Value {
    const { records, derivations } = this.#listOf(kind);
    if (!derivations.has(derive)) derivations.set(derive, derive(records));
    return derivations.get(derive) as Value;
  }

  find<K extends Kind>(kind: K, id: string): Records[K] | undefined {
    return this.#records[kind].get(id) ?? this.#state.open[kind].get(id) ?? this.#state.history.find(kind, id);
  }

  /** For ids that the team itself stored. An id from outside goes through `find`. */
  get<K extends Kind>(kind: K, id: string): Records[K] {
    return this.find(kind, id) ?? this.#state.history.standInFor(kind, id);
  }

  /** Whether this input made the record. */
  isNew(kind: Kind, id: string): boolean {
    return !this.#state.open[kind].has(id) && !this.#state.history.find(kind, id);
  }

  put<K extends Kind>(kind: K, record: Records[K]): Records[K] {
    const before = this.#records[kind].get(record.id);
    this.#undo.push(() => this.#lay(kind, record.id, before));
    this.#lay(kind, record.id, record);
    return record;
  }

  /** A record that is lost stays so: its stand-in must never come to pass for it. */
  update<K extends Kind>(kind: K, id: string, fields: Partial<Records[K]>): Records[K] {
    const record = this.find(kind, id);
    return record ? this.put(kind, { ...record, ...fields }) : this.get(kind, id);
  }

  set(values: Partial<Values>): void {
    this.#values = { ...this.#values, ...values };
    this.values = { ...this.values, ...values };
  }

  /** The next number of a series. No number is given twice. */
  count(series: Kind | "posts"): number {
    const number = (this.values.counters[series] ?? 0) + 1;
    this.set({ counters: { ...this.values.counters, [series]: number } });
    return number;
  }

  keepLately(list: keyof Values["lately"], id: string): void {
    const { lately } = this.values;
    this.set({ lately: { ...lately, [list]: [...lately[list].filter((it) => it !== id), id].slice(-LATELY[list]) } });
  }

  /** True once for each key. */
  firstSight(key: string): boolean {
    if (this.#seen.has(key) || this.#state.history.hasSeen(key)) return false;
    this.#seen.add(key);
    this.#undo.push(() => this.#seen.delete(key));
    return true;
  }

  /**
   * Whether `time` has come. If it has not, the duties are run again then. This is the only timer:
   * deadlines follow from stored times, so they survive a crash or a sleeping laptop and fire once.
   */
  reached(time: number): boolean {
    if (time <= this.now) return true;
    this.nextLook = Math.min(this.nextLook ?? time, time);
    return false;
  }

  journal(event: Event): void {
    this.events.push(event);
    this.markPageStale();
  }

  markPageStale(): void {
    const { page } = this.values;
    // A time that lies ahead is how `followClockBack` knows, so only that may bring it back.
    this.set({ page: { ...page, revision: page.revision + 1, changedAt: Math.max(page.changedAt, this.now) } });
  }

  /** Runs `step`. If it throws, the draft is left as it was before. */
  allOrNothing(step: () => void): void {
    const [values, changed] = [this.values, this.#values];
    const [effects, events, changes] = [this.effects.length, this.events.length, this.#undo.length];
    try {
      step();
    } catch (error) {
      for (const undo of this.#undo.splice(changes).reverse()) undo();
      [this.values, this.#values] = [values, changed];
      [this.effects.length, this.events.length] = [effects, events];
      throw error;
    }
  }

  #lay<K extends Kind>(kind: K, id: string, record: Records[K] | undefined): void {
    if (record) this.#records[kind].set(id, record);
    else this.#records[kind].delete(id);
    this.#lists[kind] = undefined;
  }

  #listOf<K extends Kind>(kind: K): List<K> {
    const { values: asOf, open } = this.#state;
    const lists: { [Key in K]?: List<Key> | undefined } = this.#lists;
    const known = lists[kind];
    if (known?.asOf === asOf) return known;
    const [stored, changed] = [open[kind], this.#records[kind]];
    const records =
      changed.size === 0 ? [...stored.values()] : [...new Map([...stored, ...changed]).values()].filter(isOpen[kind]);
    const list = { asOf, records, derivations: new Map() };
    lists[kind] = list;
    return list;
  }
}
