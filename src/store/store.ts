import type { StatementSyncInstance } from "@photostructure/sqlite";
import { defaultSettings } from "../team/core/default-settings.ts";
import type { Effect } from "../team/core/effects.ts";
import type { Event } from "../team/core/events.ts";
import {
  blankTables,
  blankValues,
  isOpen,
  type Kind,
  kinds,
  type Records,
  type State,
  type Values,
} from "../team/core/state.ts";
import type { Outcome } from "../team/decide.ts";
import { type Database, openDatabase, transaction } from "./database.ts";

export type Pending = { seq: number; effect: Effect };
export type JournalLine = { seq: number; at: number; event: Event };
export type JournalFilter = {
  member?: string | undefined;
  kind?: string | undefined;
  since?: number | undefined;
  /** Only lines before this `seq`. */
  before?: number | undefined;
  except?: readonly string[];
  limit: number;
};

type Value = string | number | null;
type Row = { seq: number; at: number; key: string; kind: Kind; value: string; result: string | null };

const SEEN_FOR_MS = 30 * 24 * 3_600_000;

/** One team's database. Values are stored as JSON, since SQLite's text would end at a NUL. */
export class Store {
  /** Random, and fixed when the database is made. */
  readonly id: string;
  /** Goes up with every change, so that a view can tell whether to look again. */
  revision = 0;
  readonly #database: Database;
  readonly #statements = new Map<string, StatementSyncInstance>();

  constructor(path: string) {
    this.#database = openDatabase(path);
    this.id = this.#all("SELECT value FROM identity")[0]?.value ?? "";
  }

  /** The values and the open records. History stays on disk until a rule asks for a piece of it. */
  load(): State {
    const stored = Object.fromEntries(
      this.#all("SELECT key, value FROM facts").map((row) => [row.key, JSON.parse(row.value)]),
    );
    const values: Values = { ...blankValues, ...stored };
    if (values.charter)
      values.charter = { ...values.charter, settings: { ...defaultSettings, ...values.charter.settings } };
    const open = blankTables();
    for (const { kind, value } of this.#all("SELECT kind, value FROM records WHERE open = 1 ORDER BY rowid")) {
      const record = JSON.parse(value);
      open[kind].set(record.id, record);
    }
    const find = <K extends Kind>(kind: K, id: string): Records[K] | undefined => {
      const [row] = this.#all("SELECT value FROM records WHERE kind = ? AND id = ?", kind, id);
      return row && JSON.parse(row.value);
    };
    return { values, open, history: { find, hasSeen: (key) => this.resultOf(key) !== undefined } };
  }

  /** What the input with this id gave, if it has been taken. */
  resultOf(id: string): { result: unknown } | undefined {
    const [row] = this.#all("SELECT result FROM seen WHERE key = ?", id);
    return row && { result: JSON.parse(row.result ?? "null") };
  }

  /** Changes, journal and effects go in together or not at all. Returns the effects as they stand in the outbox. */
  commit({ changes, events, effects }: Outcome, now: number, input?: { id: string; result: unknown }): Pending[] {
    this.revision++;
    return transaction(this.#database, () => {
      for (const [key, value] of Object.entries(changes.values)) {
        this.#run("INSERT OR REPLACE INTO facts VALUES (?, ?)", key, JSON.stringify(value));
      }
      for (const kind of kinds) this.#putRecords(kind, changes.records[kind].values());
      for (const event of events) {
        this.#run(
          "INSERT INTO journal VALUES (NULL, ?, ?, ?, ?)",
          now,
          event.kind,
          event.member,
          JSON.stringify(event),
        );
      }
      for (const key of changes.seen) this.#run("INSERT INTO seen VALUES (?, ?, NULL)", key, now);
      if (input) this.#run("INSERT INTO seen VALUES (?, ?, ?)", input.id, now, JSON.stringify(input.result ?? null));
      return effects.map((effect) => ({
        seq: this.#run("INSERT INTO outbox VALUES (NULL, ?)", JSON.stringify(effect)),
        effect,
      }));
    });
  }

  outbox(): Pending[] {
    return this.#all("SELECT seq, value FROM outbox ORDER BY seq").map(({ seq, value }) => ({
      seq,
      effect: JSON.parse(value),
    }));
  }

  finish({ seq }: Pending): void {
    this.#run("DELETE FROM outbox WHERE seq = ?", seq);
  }

  /** The last `limit` lines that match, oldest first. */
  journal(filter: JournalFilter): JournalLine[] {
    const { member, kind = "", since = 0, before = Number.MAX_SAFE_INTEGER, except = [], limit } = filter;
    const sql = `SELECT seq, at, value FROM journal
      WHERE ${member === undefined ? "? IS NULL" : "member = ?"} AND seq < ? AND instr(kind, ?) > 0
      AND kind NOT IN (SELECT value FROM json_each(?)) AND at >= ? ORDER BY seq DESC LIMIT ?`;
    const rows = this.#all(sql, member ?? null, before, kind, JSON.stringify(except), since, limit);
    return rows.reverse().map(({ seq, at, value }) => ({ seq, at, event: JSON.parse(value) }));
  }

  /** Ids are needed only for as long as a retry or a re-read can come. */
  forgetOldIds(now: number): void {
    this.#run("DELETE FROM seen WHERE at < ?", now - SEEN_FOR_MS);
  }

  close(): void {
    this.#database.close();
  }

  #putRecords<K extends Kind>(kind: K, records: Iterable<Records[K]>): void {
    const sql =
      "INSERT INTO records VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET open = excluded.open, value = excluded.value";
    for (const record of records) {
      const open = isOpen[kind](record);
      // One that opens again goes last in memory, so it needs a new row to be loaded in the same place.
      if (open) this.#run("DELETE FROM records WHERE kind = ? AND id = ? AND open = 0", kind, record.id);
      this.#run(sql, kind, record.id, Number(open), JSON.stringify(record));
    }
  }

  #prepared(sql: string): StatementSyncInstance {
    const statement = this.#statements.get(sql) ?? this.#database.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #all(sql: string, ...values: Value[]): Row[] {
    return this.#prepared(sql).all(...values) as Row[];
  }

  #run(sql: string, ...values: Value[]): number {
    return Number(this.#prepared(sql).run(...values).lastInsertRowid);
  }
}
