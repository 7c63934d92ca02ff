import type { StatementSyncInstance } from "@photostructure/sqlite";
import type { Database } from "./database.ts";

type Cell = string | number | null;

/** A query gives only the columns that it names. */
export type Row = {
  rowid: number;
  at: number;
  key: string;
  kind: string;
  id: string;
  value: string;
  result: string | null;
};

/** Runs SQL, preparing each statement once. */
export class Statements {
  readonly #database: Database;
  readonly #prepared = new Map<string, StatementSyncInstance>();

  constructor(database: Database) {
    this.#database = database;
  }

  all<Columns = Row>(sql: string, ...cells: Cell[]): Columns[] {
    return this.#prepare(sql).all(...cells) as Columns[];
  }

  /** Returns the id of the row that was inserted last. */
  run(sql: string, ...cells: Cell[]): number {
    return Number(this.#prepare(sql).run(...cells).lastInsertRowid);
  }

  #prepare(sql: string): StatementSyncInstance {
    const statement = this.#prepared.get(sql) ?? this.#database.prepare(sql);
    this.#prepared.set(sql, statement);
    return statement;
  }
}
