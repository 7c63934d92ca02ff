import { existsSync } from "node:fs";
import { DatabaseSync } from "@photostructure/sqlite";
import { Store } from "../../src/store/store.ts";

/** Opens a database for `work` alone. */
export function inDatabase(path: string, work) {
  const database = new DatabaseSync(path, { timeout: 5000 });
  try {
    return work(database);
  } finally {
    database.close();
  }
}

/** Reads every row of a team's database, history included, and returns those that do not fit their schema. */
export function unreadableRows(path: string) {
  if (!existsSync(path)) return [];
  const store = new Store(path);
  try {
    const { history } = store.load();
    for (const { kind, id } of inDatabase(path, (it) => it.prepare("SELECT kind, id FROM records").all()))
      history.find(kind, id);
    store.journal({ limit: -1 });
    store.outbox();
    return store.unreadable.map(({ name, why }) => `${name}: ${why}`);
  } finally {
    store.close();
  }
}
