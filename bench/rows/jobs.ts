import { expect } from "vitest";
import { databasePath } from "../../src/api/address.ts";
import { openDatabase } from "../../src/store/database.ts";
import { DAY, MINUTE } from "../../src/team/core/time.ts";
import { startRig } from "../../test/rig/index.ts";
import { buildWeek } from "../../test/simulation/build.ts";
import { BUILDERS, REVIEWERS } from "../../test/simulation/week/cast.ts";
import { inTurn } from "../../test/support/jobs.ts";
import { inDatabase } from "../../test/support/stored.ts";
import { makeWorld, step } from "../../test/support/world.ts";
import { inTurns, median, ms, ratio, row, timed, times } from "../measure.ts";

/** What counts as no growth. */
const NOISE = 1.2;
const RULES_LIMIT = 9;
const WEEKS = 50;
const PERIOD = 5 * MINUTE;
const MEMBERS = [...BUILDERS, ...REVIEWERS];

/** What a simulated week with 200 jobs leaves in the store. */
async function simulatedWeek(path: string) {
  (await buildWeek())(1, { path });
  return inDatabase(path, (it) => ({
    records: it.prepare("SELECT * FROM records WHERE open = 0 AND kind NOT IN ('sessions', 'lineages')").all(),
    journal: it.prepare("SELECT * FROM journal").all(),
    counters: JSON.parse(it.prepare("SELECT value FROM team_values WHERE key = 'counters'").get().value),
  }));
}

const seriesOf = { J: "jobs", R: "reports", W: "words", M: "messages", A: "assignments", H: "handoffs", S: "restarts" };

/** That week's records and journal again and again under new ids, and spending in every period of the last seven days. */
function addHistory(path: string, { records, journal, counters }) {
  const database = openDatabase(path);
  const insert = database.prepare("INSERT OR REPLACE INTO records VALUES (?, ?, 0, ?)");
  const note = database.prepare("INSERT INTO journal VALUES (NULL, ?, ?, ?, ?)");
  const set = database.prepare("INSERT OR REPLACE INTO team_values VALUES (?, ?)");
  database.exec("BEGIN");
  for (let week = 0; week < WEEKS; week++) {
    const renamed = (json: string) =>
      json
        .replace(/"([JRWMAHS])(\d+)"/g, (_, letter, n) => `"${letter}${+n + week * counters[seriesOf[letter]]}"`)
        .replace(/"(c\d+)"/g, `"$1-${week}"`);
    for (const { kind, value } of records.filter((it) => it.kind !== "periods"))
      insert.run(kind, JSON.parse(renamed(value)).id, renamed(value));
    for (const { at, kind, member, value } of journal) note.run(at, kind, member, renamed(value));
  }
  const periods = records.filter(({ kind }) => kind === "periods").map(({ value }) => JSON.parse(value));
  const [first, last] = [Date.now() - 7 * DAY, Date.now()].map((time) => Math.floor(time / PERIOD));
  for (let id = first; id <= last; id++)
    insert.run("periods", String(id), JSON.stringify({ id: String(id), spent: periods[id % periods.length].spent }));
  set.run("firstPeriod", String(first));
  const counted = Object.entries(counters).map(([series, count]) => [series, count * WEEKS]);
  set.run("counters", JSON.stringify(Object.fromEntries(counted)));
  database.exec("COMMIT");
  expect(
    database.prepare("SELECT count(*) AS count FROM records WHERE kind = 'jobs'").get().count,
  ).toBeGreaterThanOrEqual(10_000);
  database.close();
}

async function team({ hasHistory }) {
  const rig = await startRig();
  await rig.team(MEMBERS);
  const [stateDir] = rig.stateDirs();
  const chief = (...args: string[]) => rig.run("chief", args, { check: true });
  await chief("service", "stop");
  if (hasHistory) addHistory(databasePath({ stateDir }), await simulatedWeek(`${stateDir}/week.db`));
  const statuses: number[] = [];
  async function start() {
    const time = await timed(() => chief("service", "start"));
    for (let run = 0; run < 4; run++) statuses.push(await timed(() => chief("status")));
    await chief("service", "stop");
    return time;
  }
  return { start, statuses };
}

row("10,000 finished jobs", async () => {
  const [fresh, old] = [await team({ hasHistory: false }), await team({ hasHistory: true })];
  const starts = await inTurns({ fresh: fresh.start, old: old.start }, { rounds: 7, warmUp: 1 });
  const growth = (what: string, ...samples: number[][]) => {
    const [none, ours] = samples.map(median);
    return {
      what: `${what}, 10,000 finished jobs`,
      baseline: `${ms(none)} with none`,
      ours: `${ms(ours)} (${times(ours, none)})`,
      target: `no growth (≤ ${NOISE} ×)`,
      isHeld: ours <= NOISE * none,
    };
  };
  return [growth("Start", starts.fresh, starts.old), growth("Status", fresh.statuses, old.statuses)];
});

/** Each builder is at its first job. Half of the lists are in a strict order. */
function busyTeam(jobs: number) {
  const world = makeWorld({ members: MEMBERS });
  for (const [index, name] of BUILDERS.entries()) {
    const lines = Array.from({ length: Math.floor((jobs + index) / BUILDERS.length) }, (_, line) => `Part ${line}`);
    world.addJobs(name, lines.join("\n"), { inOrder: index % 2 === 0 });
    inTurn(world, name, () => world.report(name, { commit: `commit-${index}` }));
  }
  expect(world.team.open("jobs")).toHaveLength(jobs);
  const billed = { model: "m", usage: { input: 1, output: 1, cacheRead: 0, cacheWrite: 0, longCacheWrite: 0 } };
  return () => timed(async () => world.write(REVIEWERS[0], "busy", step("", { billed })));
}

row("many open jobs", async () => {
  const samples = await inTurns(
    { 8: busyTeam(8), 200: busyTeam(200), 500: busyTeam(500) },
    { rounds: 500, warmUp: 200 },
  );
  return [200, 500].map((jobs) => {
    const [few, ours] = [samples[8], samples[jobs]].map(median);
    return ratio(`The rules for one input, ${jobs} open jobs`, {
      ours,
      baseline: few,
      of: "with 8",
      limit: RULES_LIMIT,
    });
  });
});
