import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../test/support/scratch.ts";
import { Message } from "../team/core/records/mail.ts";
import { blankTables } from "../team/core/state.ts";
import { DAY } from "../team/core/time.ts";
import { openDatabase, takeLock } from "./database.ts";
import { migrations } from "./migrations.ts";
import { Store } from "./store.ts";

function scratch() {
  const folder = scratchFolder();
  return { folder, path: join(folder, "team.db") };
}

const message = (id, end = null, text = "Hello") =>
  Message.parse({ id, from: "chief", to: "builder", content: { kind: "from_chief", text }, at: 1, end });

function outcome(messages, events = [], seen = ["entry"]) {
  const records = { ...blankTables(), messages: new Map(messages.map((it) => [it.id, it])) };
  return {
    changes: { values: { paused: true }, records, seen: new Set(seen) },
    events,
    effects: [{ kind: "write_page" }],
  };
}

test("a restart loads open records and the outbox, and leaves history on disk", () => {
  const { path } = scratch();
  const [open, read] = [message("M2", null, "a\0b\ud800"), message("M1", "read")];
  const before = new Store(path);
  before.commit(outcome([read, open]), 1, { input: { id: "input", result: 7 } });
  before.close();

  const store = new Store(path);
  const { values, open: tables, history } = store.load();
  expect([...tables.messages.values()]).toEqual([open]);
  expect([history.find("messages", "M1"), history.hasSeen("entry"), values.paused]).toEqual([read, true, true]);
  expect([store.resultOf("input"), store.id]).toEqual([{ result: 7 }, before.id]);
  expect(store.outbox()).toEqual([{ seq: 1, effect: { kind: "write_page" } }]);
});

test("a record that opens again is loaded last, where it stood in memory", () => {
  const store = new Store(scratch().path);
  const put = (id, end = null) => store.commit(outcome([message(id, end)], [], []), 1);
  put("M1", "read");
  for (const id of ["M2", "M3", "M1", "M2"]) put(id);
  expect([...store.load().open.messages.keys()]).toEqual(["M2", "M3", "M1"]);
});

test("changes, journal and effects go in together or not at all", () => {
  const store = new Store(scratch().path);
  expect(() => store.commit(outcome([message("M1")], [{ kind: null, member: null }]), 1)).toThrow();
  expect([store.load().open.messages.size, store.load().values.paused, store.outbox()]).toEqual([0, false, []]);
});

const later = (count) => [...migrations, ...Array.from({ length: count }, (_, it) => `CREATE TABLE later${it} (a)`)];
const backupsIn = (folder) => readdirSync(folder).filter((name) => name.endsWith(".backup"));

test("an older database is copied aside before it is migrated, and the copy opens in the older version", () => {
  const { folder, path } = scratch();
  const store = new Store(path);
  store.commit(outcome([message("M1")]), 1);
  // Left open, as by a crash: what was committed is still in the write-ahead log.
  openDatabase(path, [...migrations, "DELETE FROM records"]).close();
  expect(backupsIn(folder)).toHaveLength(1);
  expect([...new Store(join(folder, backupsIn(folder)[0])).load().open.messages.keys()]).toEqual(["M1"]);
  store.close();
});

test("a newer database is refused and not touched", () => {
  const { path } = scratch();
  openDatabase(path, later(1)).close();
  const before = readFileSync(path);
  expect(() => openDatabase(path)).toThrow(expect.objectContaining({ code: "NEWER_FORMAT", path }));
  expect(readFileSync(path).equals(before)).toBe(true);
});

test("a migration that fails changes nothing and leaves no copy, and only the last three copies are kept", () => {
  const { folder, path } = scratch();
  openDatabase(path).close();
  expect(() => openDatabase(path, [...later(1), "NONSENSE"])).toThrow(/syntax/);
  expect(backupsIn(folder)).toEqual([]);
  for (let count = 1; count <= 12; count++) openDatabase(path, later(count)).close();
  const formats = backupsIn(folder).map((name) => Number(/format-(\d+)/.exec(name)[1]) - migrations.length);
  expect(formats.sort((a, b) => a - b)).toEqual([9, 10, 11]);
});

test("the lock has one holder, whatever its file held before", () => {
  const { path } = scratch();
  writeFileSync(path, "damage".repeat(100));
  const lock = takeLock(path);
  expect(takeLock(path)).toBeNull();
  lock.close();
  expect(takeLock(path)).not.toBeNull();
});

test("ids that have been seen are forgotten after a month, while the service runs", () => {
  const store = new Store(scratch().path);
  const { history } = store.load();
  const seeOn = (day) => store.commit(outcome([], [], [`day ${day}`]), day * DAY);
  for (const day of [1, 2, 31.5]) seeOn(day);
  expect([1, 2, 31.5].map((day) => history.hasSeen(`day ${day}`))).toEqual([false, true, true]);
});

test("a commit is flushed past the drive's cache, which macOS does only when asked", () => {
  const database = openDatabase(join(scratchFolder(), "team.db"));
  expect(database.prepare("PRAGMA fullfsync").get().fullfsync).toBe(1);
  database.close();
});
