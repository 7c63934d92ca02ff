// Reads a team's state at start-up: its values and its open records.

import type * as z from "zod";
import { CharterWithUsualSettings } from "../team/core/records/charter.ts";
import type { Kind } from "../team/core/schema.ts";
import { blankValues, Records, Values } from "../team/core/schema.ts";
import { standIn } from "../team/core/stand-ins.ts";
import type { History, State } from "../team/core/state.ts";
import { blankTables, isOpen } from "../team/core/state.ts";
import { parseRow, type RowReader } from "./rows.ts";
import type { Row, Statements } from "./statements.ts";

const isKeyOf = <Shape extends object>(shape: Shape, key: string): key is keyof Shape & string =>
  Object.hasOwn(shape, key);

/** These must outlast a faulty field, since they hold the seats. In any other, a default could undo what has happened. */
const mendable: readonly Kind[] = ["sessions", "lineages"];

export function loadState(sql: Statements, reader: RowReader): State {
  function recordIn<K extends Kind>(kind: K, row: Row): Records[K] | undefined {
    const schema: z.ZodType = Records.shape[kind];
    return reader.read(
      schema,
      { table: "records", name: `${kind} ${row.id}`, mayMend: mendable.includes(kind) },
      row,
    ) as Records[K] | undefined;
  }

  const open = blankTables();
  function add<K extends Kind>(kind: K, row: Row): void {
    const record = recordIn(kind, row);
    if (record && isOpen[kind](record)) open[kind].set(record.id, record);
  }
  for (const row of sql.all("SELECT rowid, kind, id, value FROM records WHERE open = 1 ORDER BY rowid"))
    if (isKeyOf(Records.shape, row.kind)) add(row.kind, row);

  const history: History = {
    find(kind, id) {
      const [row] = sql.all("SELECT rowid, id, value FROM records WHERE kind = ? AND id = ?", kind, id);
      return row && recordIn(kind, row);
    },
    standInFor(kind, id) {
      // A stand-in's own references are empty.
      if (id !== "") reader.noteMissing(`${kind} ${id}`);
      return standIn(kind, id);
    },
    hasSeen: (key) => sql.all("SELECT key FROM seen WHERE key = ?", key).length > 0,
  };
  return { values: loadValues(sql, reader), open, history };
}

function loadValues(sql: Statements, reader: RowReader): Values {
  const entries = sql.all("SELECT rowid, key, value FROM team_values").flatMap(({ rowid, key, value: json }) => {
    if (!isKeyOf(Values.shape, key)) return [];
    const { value, why } = parseRow<unknown>(Values.shape[key], json);
    if (why === null) return [[key, value]];
    const mended = inPlaceOf(sql, key, json, why);
    reader.note({ name: key, why, table: "team_values", rowid, json, mended });
    return mended === undefined ? [] : [[key, mended]];
  });
  return { ...blankValues, ...Object.fromEntries(entries) };
}

/** What an unreadable value goes on as. Undefined: it starts afresh. */
function inPlaceOf(sql: Statements, key: keyof Values, json: string, why: string): unknown {
  // Only the owner ends a pause or a freeze, and this may have been one.
  if (key === "paused") return true;
  if (key === "frozen") return [{ member: null, at: 0, hasStock: true }];
  // Counting from one again would overwrite the team's history.
  if (key === "counters") return highestNumbers(sql);
  if (key !== "charter") return undefined;
  const { value: charter } = parseRow(CharterWithUsualSettings, json);
  // Without a charter there would be no team, and so no gate. While the service is down, the gate stays shut.
  if (!charter) throw Object.assign(new Error(`The stored charter: ${why}`), { sqliteCodeName: "SQLITE_CORRUPT" });
  return charter;
}

/** A numbered record's id is its number, after at most one capital. Posts are numbered within their messages. */
function highestNumbers(sql: Statements): Values["counters"] {
  const rows = sql.all<{ series: string; highest: number }>(`
    SELECT kind AS series, max(CAST(ltrim(id, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ') AS INTEGER)) AS highest FROM records
    WHERE kind NOT IN ('sessions', 'facts', 'lineages', 'cards', 'comments', 'periods') GROUP BY kind
    UNION ALL SELECT 'posts', ifnull(max(field.atom), 0)
    FROM records, json_tree(iif(json_valid(records.value), records.value, '{}')) AS field
    WHERE kind = 'messages' AND field.key = 'post' AND field.type = 'integer'`);
  return Object.fromEntries(rows.map(({ series, highest }) => [series, highest]));
}
