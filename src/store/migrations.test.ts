import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../test/support/scratch.ts";
import { openDatabase } from "./database.ts";
import { migrations } from "./migrations.ts";
import { Store } from "./store.ts";

/** One record of each shape that the simulation of the release with format 1 stored, as `[kind, record]` on each line. */
const samples = readFileSync(new URL("../../test/formats/records-1.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

/** Stores rows in format 1, and opens them in the current one. A string is stored as it is. */
function migrated({ values = {}, records = [] }) {
  const path = join(scratchFolder(), "team.db");
  const database = openDatabase(path, migrations.slice(0, 1));
  const json = (value) => (typeof value === "string" ? value : JSON.stringify(value));
  database.exec("BEGIN");
  for (const [key, value] of Object.entries(values))
    database.prepare("INSERT INTO facts VALUES (?, ?)").run(key, json(value));
  for (const [kind, record] of records)
    database.prepare("INSERT INTO records VALUES (?, ?, 1, ?)").run(kind, record.id ?? "bad", json(record));
  database.exec("COMMIT");
  database.close();
  const store = new Store(path);
  return { store, ...store.load() };
}

/** What each step of a restart has to keep, besides what all steps have. */
const kept = {
  handing_over: ["message"],
  checking: [],
  held: ["inspection", "inspectedUpTo", "message", "question", "triedAt"],
  by_owner: ["inspection", "inspectedUpTo", "question", "byHand"],
  stopping: ["inspection", "inspectedUpTo", "tries", "triedAt"],
  starting: ["inspection", "inspectedUpTo", "tries", "triedAt"],
  in_app: ["inspection", "inspectedUpTo", "message"],
  briefing: ["inspection", "message", "question"],
  done: ["inspection"],
  cancelled: ["inspection"],
};
const atAnyStep = ["id", "member", "old", "step", "cause", "at", "steppedAt", "handover", "hindrance", "isForced"];

function inNewNames(kind, record) {
  const renamed = JSON.stringify(record)
    .replace('"deed":', '"call":')
    .replace('"kind":"prompt"', '"kind":"dialog"')
    .replace('"told":', '"chiefKnows":');
  if (kind !== "restarts") return JSON.parse(renamed);
  const fields = { ...record, inspection: record.findings };
  return Object.fromEntries([...atAnyStep, ...kept[record.step]].map((field) => [field, fields[field]]));
}

test("every shape of record in format 1 opens whole, and a restart at any step", () => {
  const { store, history } = migrated({ records: samples });
  for (const [kind, record] of samples) expect(history.find(kind, record.id)).toMatchObject(inNewNames(kind, record));
  expect(store.unreadable).toEqual([]);
  expect(new Set(samples.flatMap(([, { step }]) => step ?? []))).toEqual(new Set(Object.keys(kept)));
});

test("a restart's task still says why it is by hand, and a command keeps its every character", () => {
  const sample = (kind, isIt) => samples.find((it) => it[0] === kind && isIt(it[1]))[1];
  const restart = { ...sample("restarts", (it) => it.step === "done"), byHand: "too_often" };
  const task = sample("questions", ({ body }) => body.subject?.kind === "restart");
  const approval = structuredClone(sample("questions", ({ body }) => body.subject?.kind === "call"));
  approval.body.subject.deed.text = 'echo "\0 \ud800 推送 \\"';
  const subject = { kind: "restart", restart: restart.id };
  const records = [
    ["restarts", restart],
    ["questions", { ...task, body: { kind: "task", subject } }],
    ["questions", approval],
  ];
  const { history } = migrated({ records });
  expect(history.find("questions", task.id).body.subject).toEqual({ ...subject, byHand: "too_often" });
  expect(history.find("questions", approval.id).body.subject.call).toEqual(approval.body.subject.deed);
});

test("a member's lineage learns which session has its seat", () => {
  const [, session] = samples.find(([kind]) => kind === "sessions");
  const lineages = ["builder", "absent"].map((id) => ["lineages", { id, firstSession: "first" }]);
  const { history } = migrated({
    records: [["sessions", { ...session, member: "builder", memberSince: 7 }], ...lineages],
  });
  const seats = ["builder", "absent"].map((id) => history.find("lineages", id).seat);
  expect(seats).toEqual([{ session: session.id, since: 7 }, null]);
});

test("the values of format 1 open under their new names", () => {
  const [roots, reviews] = [{ root: "/shop", former: ["/old"] }, [{ author: "builder", fixes: 1, passes: [] }]];
  const device = { id: "abc", name: 'Chrome "digest": 1', signedInAt: 1, seenAt: 2 };
  const { store, values } = migrated({
    values: {
      places: roots,
      steps: reviews,
      devices: [{ ...device, digest: "abcdef" }],
      tickets: [{ digest: "123456", expiresAt: 3 }],
      page: { changedAt: 900, writtenAt: 900, committedAt: 800, triedAt: 850 },
      failures: { commit_page: "git commit: no signer" },
    },
  });
  expect(values).toMatchObject({
    roots,
    reviews,
    devices: [{ ...device, hash: "abcdef" }],
    tickets: [{ hash: "123456", expiresAt: 3 }],
    page: { revision: 1, changedAt: 900, written: 1, committed: 0, triedAt: 850 },
    failedEffects: [{ effect: { kind: "commit_page" }, why: "git commit: no signer" }],
  });
  expect(store.unreadable).toEqual([]);
});

test("a page's time that had run ahead is brought back, so that it is not taken for a clock set back", () => {
  const ahead = Date.now() + 60_000;
  const { values } = migrated({ values: { page: { changedAt: ahead, writtenAt: ahead, committedAt: 0, triedAt: 0 } } });
  expect(values.page.changedAt).toBeLessThanOrEqual(Date.now());
});

test("rows that are no JSON do not stop the migration", () => {
  const records = ["reports", "questions", "restarts"].map((kind) => [kind, "{"]);
  const { store } = migrated({ values: { page: "{", failures: "{" }, records });
  expect(store.unreadable.map((it) => it.name)).toEqual(["reports bad", "questions bad", "restarts bad", "page"]);
});
