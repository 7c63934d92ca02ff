// One team's database. Its records, values, journal and outbox are checked against the schemas in team/core as they are read.

import { Effect } from "../team/core/effects.ts";
import { Event } from "../team/core/events.ts";
import type { Kind, Records } from "../team/core/schema.ts";
import { isOpen, kinds, type State } from "../team/core/state.ts";
import { DAY, HOUR } from "../team/core/time.ts";
import type { Outcome } from "../team/decide.ts";
import { type Database, openDatabase, transaction } from "./database.ts";
import { loadState } from "./load.ts";
import type { Unreadable } from "./rows.ts";
import { RowReader } from "./rows.ts";
import { Statements } from "./statements.ts";

export type Pending = { seq: number; effect: Effect };
export type JournalLine = { seq: number; at: number; event: Event };
export type JournalFilter = {
  member?: string | undefined;
  /** Also the lines about other members that `member` was at either end of, such as a hand-off to it. */
  isEitherEnd?: boolean;
  /** Part of a kind's name. */
  kind?: string | undefined;
  only?: readonly Event["kind"][];
  except?: readonly Event["kind"][];
  since?: number | undefined;
  until?: number | undefined;
  /** These two go by `seq`. */
  after?: number | undefined;
  before?: number | undefined;
  limit: number;
};

/** `input` is for one with an id. `unreadable` are the rows that the decision has shown to the owner. */
type Alongside = { input?: { id: string; result: unknown } | undefined; unreadable?: readonly Unreadable[] };

/** Ids are needed only for as long as a retry or a re-read can come. */
const SEEN_FOR = 30 * DAY;

const AT_OTHER_END = `kind IN ('handed_off', 'answered', 'message_queued')
  AND iif(json_valid(value), ?1 IN (value ->> 'to', value ->> 'from'), 0)`;

/** Everything is stored as JSON, since SQLite's text would end at a NUL. */
export class Store {
  /** Random, and fixed when the database is made. */
  readonly id: string;
  /** Goes up with every change, so that a view can tell whether to look again. */
  revision = 0;
  readonly #database: Database;
  readonly #sql: Statements;
  readonly #reader: RowReader;
  #prunedAt = 0;

  constructor(path: string) {
    this.#database = openDatabase(path);
    this.#sql = new Statements(this.#database);
    this.#reader = new RowReader(this.#sql);
    this.id = this.#sql.all("SELECT value FROM identity")[0]?.value ?? "";
  }

  /** What reading has come across, and no commit has set aside yet. */
  get unreadable(): Unreadable[] {
    return this.#reader.unreadable;
  }

  /** The values and the open records. History stays on disk until a rule asks for a piece of it. */
  load(): State {
    return loadState(this.#sql, this.#reader);
  }

  /** What the input with this id gave, if it has been taken. */
  resultOf(id: string): { result: unknown } | undefined {
    const [row] = this.#sql.all("SELECT result FROM seen WHERE key = ?", id);
    return row && { result: JSON.parse(row.result ?? "null") };
  }

  /** Changes, journal and effects go in together or not at all. Returns the effects as they stand in the outbox. */
  commit({ changes, events, effects }: Outcome, now: number, { input, unreadable = [] }: Alongside = {}): Pending[] {
    this.revision++;
    const pending = transaction(this.#database, () => {
      for (const row of unreadable) this.#reader.setAside(row, now);
      for (const [key, value] of Object.entries(changes.values))
        this.#sql.run("INSERT OR REPLACE INTO team_values VALUES (?, ?)", key, JSON.stringify(value));
      for (const kind of kinds) this.#putRecords(kind, changes.records[kind].values());
      for (const event of events) {
        const { kind, member } = event;
        this.#sql.run("INSERT INTO journal VALUES (NULL, ?, ?, ?, ?)", now, kind, member, JSON.stringify(event));
      }
      for (const key of changes.seen) this.#sql.run("INSERT INTO seen VALUES (?, ?, NULL)", key, now);
      if (input)
        this.#sql.run("INSERT INTO seen VALUES (?, ?, ?)", input.id, now, JSON.stringify(input.result ?? null));
      this.#pruneSeen(now);
      return effects.map((effect) => ({
        seq: this.#sql.run("INSERT INTO outbox VALUES (NULL, ?)", JSON.stringify(effect)),
        effect,
      }));
    });
    this.#reader.forget(unreadable);
    return pending;
  }

  outbox(): Pending[] {
    return this.#sql.all("SELECT seq AS rowid, value FROM outbox ORDER BY seq").flatMap((row) => {
      const effect = this.#reader.read(Effect, { table: "outbox", name: `outbox ${row.rowid}` }, row);
      return effect ? { seq: row.rowid, effect } : [];
    });
  }

  finish({ seq }: Pending): void {
    this.#sql.run("DELETE FROM outbox WHERE seq = ?", seq);
  }

  /** The last `limit` lines that match, oldest first. */
  journal(filter: JournalFilter): JournalLine[] {
    const { member, isEitherEnd, kind = "", only, except = [], limit } = filter;
    const { since = 0, until = Number.MAX_SAFE_INTEGER, after = 0, before = Number.MAX_SAFE_INTEGER } = filter;
    const whose =
      member === undefined ? "?1 IS NULL" : isEitherEnd ? `(member = ?1 OR ${AT_OTHER_END})` : "member = ?1";
    const sql = `SELECT seq AS rowid, at, value FROM journal
      WHERE seq > ?2 AND seq < ?3 AND at BETWEEN ?4 AND ?5 AND instr(kind, ?6) > 0
      AND kind ${only ? "IN" : "NOT IN"} (SELECT value FROM json_each(?7)) AND ${whose} ORDER BY seq DESC LIMIT ?8`;
    const named = JSON.stringify(only ?? except);
    const rows = this.#sql.all(sql, member ?? null, after, before, since, until, kind, named, limit);
    return rows.reverse().flatMap((row) => {
      const event = this.#reader.read(Event, { table: "journal", name: `journal ${row.rowid}` }, row);
      return event ? { seq: row.rowid, at: row.at, event } : [];
    });
  }

  close(): void {
    this.#database.close();
  }

  #pruneSeen(now: number): void {
    if (Math.abs(now - this.#prunedAt) < HOUR) return;
    this.#sql.run("DELETE FROM seen WHERE at < ?", now - SEEN_FOR);
    this.#prunedAt = now;
  }

  #putRecords<K extends Kind>(kind: K, records: Iterable<Records[K]>): void {
    const sql =
      "INSERT INTO records VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET open = excluded.open, value = excluded.value";
    for (const record of records) {
      const open = isOpen[kind](record);
      // One that opens again goes last in memory, so it needs a new row to be loaded in the same place.
      if (open) this.#sql.run("DELETE FROM records WHERE kind = ? AND id = ? AND open = 0", kind, record.id);
      this.#sql.run(sql, kind, record.id, Number(open), JSON.stringify(record));
    }
  }
}
