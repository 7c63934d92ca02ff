import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../test/support/scratch.ts";
import { surroundingsAt } from "../../test/support/world.ts";
import { Draft } from "../team/core/draft.ts";
import { unseenWork } from "../team/owner/finished-work.ts";
import { statusJson } from "../writing/owner/status-json.ts";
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
  stopping: ["inspection", "inspectedUpTo"],
  starting: ["inspection", "inspectedUpTo"],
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
  if (kind !== "restarts") {
    const {
      unit: _,
      revivedAt: _revived,
      launches: _launches,
      ...fields
    } = JSON.parse(renamed.replaceAll(/"(?:apart|commits)":\w+,/g, ""));
    return ["void", "rejected"].includes(fields.state) ? { ...fields, state: expect.any(String) } : fields;
  }
  const fields = { ...record, inspection: record.findings };
  return Object.fromEntries([...atAnyStep, ...kept[record.step]].map((field) => [field, fields[field]]));
}

test("every shape of record in format 1 opens whole, and a restart at any step", () => {
  const { store, history } = migrated({ records: samples });
  for (const [kind, record] of samples.filter(([kind]) => kind !== "commits"))
    expect(history.find(kind, record.id)).toMatchObject(inNewNames(kind, record));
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
  const roots = { root: "/shop", former: ["/old"] };
  const device = { id: "abc", name: 'Chrome "digest": 1', signedInAt: 1, seenAt: 2 };
  const { store, values } = migrated({
    values: {
      places: roots,
      charterFile: { state: "behind" },
      devices: [{ ...device, digest: "abcdef" }],
      tickets: [{ digest: "123456", expiresAt: 3 }],
      page: { changedAt: 900, writtenAt: 900, committedAt: 800, triedAt: 850 },
      failures: { commit_page: "git commit: no signer" },
    },
  });
  expect(values).toMatchObject({
    roots,
    charterFile: { state: "confirmed" },
    charterDue: { inFile: null },
    devices: [{ ...device, hash: "abcdef" }],
    tickets: [{ hash: "123456", expiresAt: 3 }],
    page: { revision: 1, changedAt: 900, written: 1, committed: 0, triedAt: 850 },
    failedEffects: [{ effect: { kind: "commit_page" }, why: "git commit: no signer" }],
  });
  expect(store.unreadable).toEqual([]);
});

test("units, steps and voided passes become facts about commits, with one line for each piece of work", () => {
  const [, sample] = samples.find(([kind]) => kind === "reports");
  const check = (commit, fault, apart = false) => ({ kind: "check", name: "test", commit, log: "", apart, fault });
  const reports = [
    { by: "builder", commit: "passed", state: "verified", findings: [check("passed", null)] },
    { by: "reviewer", commit: "passed", state: "void", verdict: "PASS" },
    { by: "builder", commit: "returned", state: "rejected" },
    { by: "reviewer", commit: "returned", state: "verified", verdict: "FIX" },
    { by: "builder", commit: "latest", state: "failed", findings: [check("latest", "failed", true)] },
    { by: "builder", commit: "latest", state: "verified" },
    { by: "reviewer", commit: "latest", state: "verified", verdict: "PASS", shown: false },
  ].map((it, at) => ({
    ...sample,
    id: `R${at + 1}`,
    at,
    verdict: null,
    findings: [],
    isHandingOn: false,
    shown: true,
    ...it,
  }));
  const { store, ...state } = migrated({
    values: {
      charter: { members: [], settings: {} },
      lately: { done: ["R1", "R2", "R3", "R6", "R7"] },
      units: [{ name: "builder", report: "R7" }],
      steps: [{ author: "builder", fixes: 1, passes: [] }],
    },
    records: [
      ...reports.map((it) => ["reports", it]),
      ...["passed", "returned", "latest"].map((id) => ["commits", { id, author: "builder" }]),
      ["lineages", { id: "builder", firstSession: "first" }],
    ],
  });
  const team = new Draft(state, surroundingsAt(0));
  expect(statusJson(team).done).toMatchObject([
    { id: "R1", by: "builder", verified: true, tested: true, reviewed: true, pushed: false },
    { id: "R6", by: "builder", verified: true, tested: false, reviewed: true, pushed: false },
  ]);
  expect(unseenWork(team).map(({ id }) => id)).toEqual(["R6"]);
  expect(team.open("reports")).toMatchObject([{ id: "R7", finishing: { holders: ["builder", "reviewer"] } }]);
  expect([team.get("lineages", "builder").fixes, team.values.awaitingPush]).toEqual([
    1,
    ["passed", "returned", "latest"],
  ]);
  expect(store.unreadable).toEqual([]);
});

test("a page's time that had run ahead is brought back, so that it is not taken for a clock set back", () => {
  const ahead = Date.now() + 60_000;
  const { values } = migrated({ values: { page: { changedAt: ahead, writtenAt: ahead, committedAt: 0, triedAt: 0 } } });
  expect(values.page.changedAt).toBeLessThanOrEqual(Date.now());
});

test("rows that are no JSON do not stop the migration", () => {
  const records = ["reports", "questions", "restarts", "commits"].map((kind) => [kind, "{"]);
  const { store } = migrated({ values: { page: "{", failures: "{", units: "{", steps: "[1]" }, records });
  expect(store.unreadable.map((it) => it.name)).toEqual(["reports bad", "questions bad", "restarts bad", "page"]);
});
