import { DatabaseSync, type DatabaseSyncInstance } from "@photostructure/sqlite";
import { migrations } from "./migrations.ts";

export type Database = DatabaseSyncInstance;

export function transaction<Result>(database: Database, work: () => Result): Result {
  database.exec("BEGIN IMMEDIATE");
  try {
    const result = work();
    database.exec("COMMIT");
    return result;
  } catch (error) {
    if (database.isTransaction) database.exec("ROLLBACK");
    throw error;
  }
}

/** Opens a database in the current format. An older one is copied aside first, and a newer one is refused. */
export function openDatabase(path: string, steps = migrations): Database {
  const database = new DatabaseSync(path, { timeout: 5000 });
  try {
    const { user_version: format } = database.prepare("PRAGMA user_version").get() as { user_version: number };
    if (format > steps.length) {
      throw new Error(`it has format ${format}, and this version knows up to ${steps.length}. Upgrade chief-of-staff`);
    }
    database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
    if (format === steps.length) return database;
    if (format > 0) database.prepare("VACUUM INTO ?").run(`${path}.format-${format}.${Date.now()}.backup`);
    transaction(database, () =>
      database.exec(`${steps.slice(format).join(";")}; PRAGMA user_version = ${steps.length}`),
    );
    return database;
  } catch (error) {
    database.close();
    throw new Error(`Cannot open ${path}: ${(error as Error).message}.`, { cause: error });
  }
}

/** A lock that the system releases when its holder dies, however it dies. Null if another process holds it. */
export function takeLock(path: string): Database | null {
  const lock = new DatabaseSync(path, { timeout: 300 });
  try {
    lock.exec("BEGIN EXCLUSIVE");
    return lock;
  } catch (error) {
    lock.close();
    if (/locked|busy/i.test((error as Error).message)) return null;
    throw error;
  }
}
