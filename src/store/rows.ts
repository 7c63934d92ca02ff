// Turns stored JSON into what the rules work on. A row that does not fit its schema is noted, and never thrown.
import type * as z from "zod";
import type { Row, Statements } from "./statements.ts";

/** A row that could not be read whole. `json` is null for one that is gone, and `mended` is what takes its place. */
export type Unreadable = {
  name: string;
  why: string;
  table: "team_values" | "records" | "journal" | "outbox";
  rowid: number;
  json: string | null;
  mended: unknown;
};

type Source = Pick<Unreadable, "table" | "name"> & { mayMend?: boolean };

/** With a `why`, `value` is what could be made of the row all the same. */
type Parsed<Value> = { value: Value | undefined; why: string | null };

/** With `mayMend`, faulty fields of the top level are left out, so that those with a default get that. */
export function parseRow<Value>(schema: z.ZodType<Value>, json: string, mayMend = false): Parsed<Value> {
  let stored: unknown;
  try {
    stored = JSON.parse(json);
  } catch {
    // The parser's own message would quote the row, which may hold a secret.
    return { value: undefined, why: "It is not JSON" };
  }
  const { success, data, error } = schema.safeParse(stored);
  if (success) return { value: data, why: null };
  const [first] = error.issues;
  const why = [first?.path.join("."), first?.message].filter(Boolean).join(": ");
  if (!mayMend) return { value: undefined, why };
  const faulty = new Set(error.issues.map(({ path }) => path[0]));
  const sound = Object.entries(stored ?? {}).filter(([field]) => !faulty.has(field));
  return { value: schema.safeParse(Object.fromEntries(sound)).data, why };
}

/** Reads rows, and remembers the unreadable ones until a transaction sets them aside. */
export class RowReader {
  readonly #sql: Statements;
  readonly #unreadable = new Map<string, Unreadable>();

  constructor(sql: Statements) {
    this.#sql = sql;
  }

  get unreadable(): Unreadable[] {
    return [...this.#unreadable.values()];
  }

  read<Value>(schema: z.ZodType<Value>, { table, name, mayMend = false }: Source, row: Row): Value | undefined {
    const { value, why } = parseRow(schema, row.value, mayMend);
    if (why) this.note({ name, why, table, rowid: row.rowid, json: row.value, mended: value });
    return value;
  }

  note(row: Unreadable): void {
    if (!this.#unreadable.has(row.name)) this.#unreadable.set(row.name, row);
  }

  /** One that is missing because it was set aside has been shown already. */
  noteMissing(name: string): void {
    if (this.#sql.all("SELECT at FROM set_aside WHERE name = ?", name).length > 0) return;
    this.note({ name, why: "It is missing", table: "records", rowid: 0, json: null, mended: undefined });
  }

  /** Keeps a copy of the row as it was found. If it has been written anew since then, the new one stays. */
  setAside({ name, why, table, rowid, json, mended }: Unreadable, now: number): void {
    const unchanged = "WHERE rowid = ? AND value = ?";
    this.#sql.run("INSERT INTO set_aside VALUES (?, ?, ?, ?)", name, now, why, json);
    if (mended === undefined) this.#sql.run(`DELETE FROM ${table} ${unchanged}`, rowid, json);
    else this.#sql.run(`UPDATE ${table} SET value = ? ${unchanged}`, JSON.stringify(mended), rowid, json);
  }

  /** Their transaction has been committed. */
  forget(rows: readonly Unreadable[]): void {
    for (const { name } of rows) this.#unreadable.delete(name);
  }
}
