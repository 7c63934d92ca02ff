import { readdirSync, rmSync, truncateSync } from "node:fs";
import { basename, dirname, join } from "node:path";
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

const KEPT_BACKUPS = 3;

/** Opens a database in the current format. An older one is copied aside first, and a newer one is refused. */
export function openDatabase(path: string, steps = migrations): Database {
  const database = new DatabaseSync(path, { timeout: 5000 });
  try {
    const { user_version: format } = database.prepare("PRAGMA user_version").get() as { user_version: number };
    if (format > steps.length) {
      const message = `${path} has format ${format}, and this version knows up to ${steps.length}`;
      throw Object.assign(new Error(message), { code: "NEWER_FORMAT", path });
    }
    // Without it, macOS leaves a commit in the drive's cache, where a power cut loses it. Other systems ignore it.
    database.exec("PRAGMA fullfsync = ON");
    database.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = ${2 ** 23}`);
    if (format < steps.length) migrate(database, path, format, steps);
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

function migrate(database: Database, path: string, format: number, steps: readonly string[]): void {
  const backup = `${path}.format-${format}.${Date.now()}.backup`;
  try {
    if (format > 0) database.prepare("VACUUM INTO ?").run(backup);
    transaction(database, () =>
      database.exec(`${steps.slice(format).join(";")}; PRAGMA user_version = ${steps.length}`),
    );
  } catch (error) {
    // The database is as it was, and every new try would leave one more copy.
    rmSync(backup, { force: true });
    throw error;
  }
  if (format === 0) return;
  const oldestFirst = readdirSync(dirname(path))
    .filter((name) => name.startsWith(`${basename(path)}.format-`) && name.endsWith(".backup"))
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  for (const name of oldestFirst.slice(0, -KEPT_BACKUPS)) {
    if (name !== basename(backup)) rmSync(join(dirname(path), name));
  }
}

/** A lock that the system releases when its holder dies, however it dies. Null if another process holds it. */
export function takeLock(path: string): Database | null {
  const lock = new DatabaseSync(path, { timeout: 300 });
  try {
    // With no journal file it can be taken on a full disk too.
    lock.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    return lock;
  } catch (error) {
    lock.close();
    if (/locked|busy/i.test((error as Error).message)) return null;
    if (!/not a database|malformed/.test((error as Error).message)) throw error;
    // The file holds nothing, so damage to it loses nothing.
    truncateSync(path);
    return takeLock(path);
  }
}
