import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { blankTables } from "../team/state.ts";
import { openDatabase, takeLock } from "./database.ts";
import { migrations } from "./migrations.ts";
import { Store } from "./store.ts";

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "store-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return { folder, path: join(folder, "team.db") };
}

function outcome(messages, events = []) {
  const records = { ...blankTables(), messages: new Map(messages.map((it) => [it.id, it])) };
  return {
    changes: { facts: { paused: true }, records, seen: new Set(["entry"]) },
    events,
    effects: [{ kind: "write_page" }],
  };
}

test("a restart loads open records and the outbox, and leaves history on disk", () => {
  const { path } = scratch();
  const [open, read] = [
    { id: "M2", end: null, text: "a\0b\ud800" },
    { id: "M1", end: "read" },
  ];
  const before = new Store(path);
  before.commit(outcome([read, open]), 1, { id: "input", result: 7 });
  before.close();

  const store = new Store(path);
  const { facts, open: tables, history } = store.load();
  expect([...tables.messages.values()]).toEqual([open]);
  expect([history.find("messages", "M1"), history.hasSeen("entry"), facts.paused]).toEqual([read, true, true]);
  expect([store.resultOf("input"), store.id]).toEqual([{ result: 7 }, before.id]);
  expect(store.outbox()).toEqual([{ seq: 1, effect: { kind: "write_page" } }]);
});

test("changes, journal and effects go in together or not at all", () => {
  const store = new Store(scratch().path);
  expect(() => store.commit(outcome([{ id: "M1", end: null }], [{ kind: null, member: null }]), 1)).toThrow();
  expect([store.load().open.messages.size, store.load().facts.paused, store.outbox()]).toEqual([0, false, []]);
});

test("an older database is copied aside before it is migrated, and a newer one is refused", () => {
  const { folder, path } = scratch();
  openDatabase(path).close();
  openDatabase(path, [...migrations, "CREATE TABLE later (value TEXT)"]).close();
  expect(readdirSync(folder).filter((name) => name.endsWith(".backup"))).toHaveLength(1);
  expect(() => openDatabase(path)).toThrow(/Upgrade chief-of-staff/);
});

test("the lock has one holder", () => {
  const { path } = scratch();
  const lock = takeLock(path);
  expect(takeLock(path)).toBeNull();
  lock.close();
  expect(takeLock(path)).not.toBeNull();
});
