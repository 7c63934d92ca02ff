import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { DatabaseSync } from "@photostructure/sqlite";
import { migrations } from "./migrations.ts";

export type DatabaseHealth = { state: "sound" } | { state: "newer" } | { state: "damaged"; why: string };

/** Reads a database through, and writes nothing to it or beside it. A service may have it open. */
export function inspectDatabase(path: string): DatabaseHealth {
  // A reader would leave a log and its index beside a database that has none.
  const location = `${pathToFileURL(path)}${existsSync(`${path}-wal`) ? "" : "?immutable=1"}`;
  try {
    const database = new DatabaseSync(location, { readOnly: true, timeout: 5000 });
    try {
      const read = (pragma: string) => Object.values(database.prepare(`PRAGMA ${pragma}`).get() ?? {})[0];
      const [format, verdict] = [Number(read("user_version")), String(read("quick_check(1)"))];
      if (format > migrations.length) return { state: "newer" };
      if (format === 0) return { state: "damaged", why: "it has no tables" };
      return verdict === "ok" ? { state: "sound" } : { state: "damaged", why: verdict };
    } finally {
      database.close();
    }
  } catch (error) {
    return { state: "damaged", why: (error as Error).message };
  }
}
