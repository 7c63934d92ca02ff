// One team's database. All that is read from it is checked against the schemas in team/core.
import type { StatementSyncInstance } from "@photostructure/sqlite";
import type * as z from "zod";
import { Effect } from "../team/core/effects.ts";
import { Event } from "../team/core/events.ts";
import { blankValues, type Kind, Records, Values } from "../team/core/schema.ts";
import { standIn } from "../team/core/stand-ins.ts";
import { blankTables, type History, isOpen, kinds, type State } from "../team/core/state.ts";
import { DAY, HOUR } from "../team/core/time.ts";
import type { Outcome } from "../team/decide.ts";
import { type Database, openDatabase, transaction } from "./database.ts";
import { parseRow } from "./rows.ts";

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

/** A row that could not be read whole. `json` is null for one that is gone, and `mended` is what takes its place. */
export type Unreadable = {
  name: string;
  why: string;
  table: "facts" | "records" | "journal" | "outbox";
  rowid: number;
  json: string | null;
  mended: unknown;
};

/** `input` is for one with an id. `unreadable` are the rows that the decision has shown to the owner. */
type Alongside = { input?: { id: string; result: unknown } | undefined; unreadable?: readonly Unreadable[] };

type Cell = string | number | null;
type Row = { rowid: number; at: number; key: string; kind: string; id: string; value: string; result: string | null };

/** Ids are needed only for as long as a retry or a re-read can come. */
const SEEN_FOR = 30 * DAY;

const isKeyOf = <Shape extends object>(shape: Shape, key: string): key is keyof Shape & string =>
  Object.hasOwn(shape, key);

/** Everything is stored as JSON, since SQLite's text would end at a NUL. */
export class Store {
  /** Random, and fixed when the database is made. */
  readonly id: string;
  /** Goes up with every change, so that a view can tell whether to look again. */
  revision = 0;
  readonly #database: Database;
  readonly #statements = new Map<string, StatementSyncInstance>();
  readonly #unreadable = new Map<string, Unreadable>();
  #prunedAt = 0;

  constructor(path: string) {
    this.#database = openDatabase(path);
    this.id = this.#all("SELECT value FROM identity")[0]?.value ?? "";
  }

  /** What reading has come across, and no commit has set aside yet. */
  get unreadable(): Unreadable[] {
    return [...this.#unreadable.values()];
  }

  /** The values and the open records. History stays on disk until a rule asks for a piece of it. */
  load(): State {
    const open = blankTables();
    const add = <K extends Kind>(kind: K, row: Row) => {
      const record = this.#recordIn(kind, row);
      if (record && isOpen[kind](record)) open[kind].set(record.id, record);
    };
    for (const row of this.#all("SELECT rowid, kind, id, value FROM records WHERE open = 1 ORDER BY rowid"))
      if (isKeyOf(Records.shape, row.kind)) add(row.kind, row);
    const history: History = {
      find: (kind, id) => {
        const [row] = this.#all("SELECT rowid, id, value FROM records WHERE kind = ? AND id = ?", kind, id);
        return row && this.#recordIn(kind, row);
      },
      standInFor: (kind, id) => {
        this.#noteMissing(kind, id);
        return standIn(kind, id);
      },
      hasSeen: (key) => this.#all("SELECT key FROM seen WHERE key = ?", key).length > 0,
    };
    return { values: this.#loadValues(), open, history };
  }

  /** What the input with this id gave, if it has been taken. */
  resultOf(id: string): { result: unknown } | undefined {
    const [row] = this.#all("SELECT result FROM seen WHERE key = ?", id);
    return row && { result: JSON.parse(row.result ?? "null") };
  }

  /** Changes, journal and effects go in together or not at all. Returns the effects as they stand in the outbox. */
  commit({ changes, events, effects }: Outcome, now: number, { input, unreadable = [] }: Alongside = {}): Pending[] {
    this.revision++;
    const pending = transaction(this.#database, () => {
      for (const row of unreadable) this.#setAside(row, now);
      for (const [key, value] of Object.entries(changes.values))
        this.#run("INSERT OR REPLACE INTO facts VALUES (?, ?)", key, JSON.stringify(value));
      for (const kind of kinds) this.#putRecords(kind, changes.records[kind].values());
      for (const event of events) {
        const { kind, member } = event;
        this.#run("INSERT INTO journal VALUES (NULL, ?, ?, ?, ?)", now, kind, member, JSON.stringify(event));
      }
      for (const key of changes.seen) this.#run("INSERT INTO seen VALUES (?, ?, NULL)", key, now);
      if (input) this.#run("INSERT INTO seen VALUES (?, ?, ?)", input.id, now, JSON.stringify(input.result ?? null));
      this.#pruneSeen(now);
      return effects.map((effect) => ({
        seq: this.#run("INSERT INTO outbox VALUES (NULL, ?)", JSON.stringify(effect)),
        effect,
      }));
    });
    for (const { name } of unreadable) this.#unreadable.delete(name);
    return pending;
  }

  outbox(): Pending[] {
    return this.#all("SELECT seq AS rowid, value FROM outbox ORDER BY seq").flatMap((row) => {
      const effect = this.#read(Effect, "outbox", `outbox ${row.rowid}`, row);
      return effect ? { seq: row.rowid, effect } : [];
    });
  }

  finish({ seq }: Pending): void {
    this.#run("DELETE FROM outbox WHERE seq = ?", seq);
  }

  /** The last `limit` lines that match, oldest first. */
  journal(filter: JournalFilter): JournalLine[] {
    const { member, kind = "", since = 0, before = Number.MAX_SAFE_INTEGER, except = [], limit } = filter;
    const sql = `SELECT seq AS rowid, at, value FROM journal
      WHERE ${member === undefined ? "? IS NULL" : "member = ?"} AND seq < ? AND instr(kind, ?) > 0
      AND kind NOT IN (SELECT value FROM json_each(?)) AND at >= ? ORDER BY seq DESC LIMIT ?`;
    const rows = this.#all(sql, member ?? null, before, kind, JSON.stringify(except), since, limit);
    return rows.reverse().flatMap((row) => {
      const event = this.#read(Event, "journal", `journal ${row.rowid}`, row);
      return event ? { seq: row.rowid, at: row.at, event } : [];
    });
  }

  close(): void {
    this.#database.close();
  }

  /** The table is named `facts`. */
  #loadValues(): Values {
    const values = { ...blankValues };
    const load = <Key extends keyof Values>(key: Key, row: Row) => {
      const schema: z.ZodType = Values.shape[key];
      const { value, why } = parseRow(schema, row.value);
      // Without it there would be no team, and so no gate. While the service is down, the gate stays shut.
      if (why && key === "charter")
        throw Object.assign(new Error(`The stored charter: ${why}`), { sqliteCodeName: "SQLITE_CORRUPT" });
      const mended = why && key === "counters" ? this.#highestNumbers() : undefined;
      if (why) this.#note({ name: key, why, table: "facts", rowid: row.rowid, json: row.value, mended });
      if (!why || mended) values[key] = (mended ?? value) as Values[Key];
    };
    for (const row of this.#all("SELECT rowid, key, value FROM facts"))
      if (isKeyOf(Values.shape, row.key)) load(row.key, row);
    return values;
  }

  /** Counting from one again would overwrite the team's history. */
  #highestNumbers(): Values["counters"] {
    const rows = this.#all(`
      SELECT kind, max(CAST(ltrim(id, 'WMAHRS') AS INTEGER)) AS at FROM records
      WHERE kind NOT IN ('sessions', 'commits', 'lineages', 'cards') GROUP BY kind
      UNION ALL SELECT 'posts', ifnull(max(field.atom), 0)
      FROM records, json_tree(iif(json_valid(records.value), records.value, '{}')) AS field
      WHERE kind = 'messages' AND field.key = 'post' AND field.type = 'integer'`);
    return Object.fromEntries(rows.map(({ kind, at: highest }) => [kind, highest]));
  }

  #recordIn<K extends Kind>(kind: K, row: Row): Records[K] | undefined {
    const schema: z.ZodType = Records.shape[kind];
    return this.#read(schema, "records", `${kind} ${row.id}`, row) as Records[K] | undefined;
  }

  #read<Value>(schema: z.ZodType<Value>, table: Unreadable["table"], name: string, row: Row): Value | undefined {
    const { value, why } = parseRow(schema, row.value, table === "records");
    if (why) this.#note({ name, why, table, rowid: row.rowid, json: row.value, mended: value });
    return value;
  }

  /** A stand-in's own references are empty, and one that was set aside has been shown already. */
  #noteMissing(kind: Kind, id: string): void {
    const name = `${kind} ${id}`;
    if (id === "" || this.#all("SELECT at FROM set_aside WHERE name = ?", name).length > 0) return;
    this.#note({ name, why: "It is missing", table: "records", rowid: 0, json: null, mended: undefined });
  }

  #note(row: Unreadable): void {
    if (!this.#unreadable.has(row.name)) this.#unreadable.set(row.name, row);
  }

  /** The row is kept as it was found. It may have been written anew since then, and is then left alone. */
  #setAside({ name, why, table, rowid, json, mended }: Unreadable, now: number): void {
    this.#run("INSERT INTO set_aside VALUES (?, ?, ?, ?)", name, now, why, json);
    if (mended === undefined) this.#run(`DELETE FROM ${table} WHERE rowid = ? AND value = ?`, rowid, json);
    else this.#run(`UPDATE ${table} SET value = ? WHERE rowid = ? AND value = ?`, JSON.stringify(mended), rowid, json);
  }

  #pruneSeen(now: number): void {
    if (Math.abs(now - this.#prunedAt) < HOUR) return;
    this.#run("DELETE FROM seen WHERE at < ?", now - SEEN_FOR);
    this.#prunedAt = now;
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

  #all(sql: string, ...cells: Cell[]): Row[] {
    return this.#prepared(sql).all(...cells) as Row[];
  }

  #run(sql: string, ...cells: Cell[]): number {
    return Number(this.#prepared(sql).run(...cells).lastInsertRowid);
  }
}
