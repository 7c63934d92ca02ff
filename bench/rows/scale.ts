import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { databasePath } from "../../src/api/address.ts";
import { openDatabase } from "../../src/store/database.ts";
import { startRig } from "../../test/rig/index.ts";
import { inTurns, median, ms, ratio, row, timed, times } from "../measure.ts";
import { sampleSession, standIn } from "../stand-ins.ts";

/** What counts as no growth. */
const NOISE = 1.2;
/** Times the start of a Node that does nothing. */
const START_LIMIT = 23;

/** Repeats the journal that the team really has. Each entry brings an id that was taken, and every tenth a closed record. */
function addHistory(path: string, entries: number) {
  const database = openDatabase(path);
  const series = (length: number) => `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT ${length})`;
  const { own } = database.prepare("SELECT count(*) AS own FROM journal").get();
  database.exec(`BEGIN;
    ${series(entries - own)} INSERT INTO journal
      SELECT NULL, at, kind, member, value FROM n CROSS JOIN journal ON seq = i % ${own} + 1;
    ${series(entries)} INSERT INTO seen SELECT printf('%072d', i), ${Date.now()}, NULL FROM n;
    ${series(entries / 10)} INSERT INTO records
      SELECT kind, 'old-' || i, 0, value FROM n, (SELECT * FROM records WHERE kind = 'questions' LIMIT 1);
    COMMIT`);
  expect(database.prepare("SELECT count(*) AS count FROM journal").get().count).toBe(entries);
  database.close();
}

/** Every member runs and is linked, and every fourth has a question open. */
async function team(sample, members: number, entries: number) {
  const rig = await startRig();
  const names = Array.from({ length: members }, (_, index) => `member-${index + 1}`);
  await rig.team(names);
  const [stateDir] = rig.stateDirs();
  const sessions = names.map((name) => standIn(rig, sample, name));
  for (const session of sessions) session.appear();
  const linkAll = () => Promise.all(sessions.map((session) => session.link(stateDir)));
  for (const link of (await linkAll()).slice(0, members / 4)) {
    const args = { question: "Use Postgres?", recommended: "Yes" };
    await link.request("tool", { id: randomUUID(), name: "ask", args });
  }
  const status = await rig.status();
  expect([status.sessions.filter((it) => it.linked).length, status.questions.length]).toEqual([members, members / 4]);
  const chief = (...args: string[]) => rig.run("chief", args, { check: true });
  await chief("service", "stop");
  addHistory(databasePath({ stateDir }), entries);

  const statuses: number[] = [];
  const node = () => timed(() => rig.run("node", ["-e", "0"], { check: true }));
  async function start() {
    const time = await timed(() => Promise.all([chief("service", "start"), linkAll()]));
    for (let run = 0; run < 4; run++) statuses.push(await timed(() => chief("status")));
    await chief("service", "stop");
    return time;
  }
  return { start, statuses, node };
}

row("a large team with a long history", async () => {
  const sample = await sampleSession();
  const tenth = await team(sample, 20, 100_000);
  const young = await team(sample, 200, 100_000);
  const whole = await team(sample, 200, 1_000_000);
  const starts = await inTurns(
    { tenth: tenth.start, young: young.start, whole: whole.start, node: whole.node },
    { rounds: 7, warmUp: 1 },
  );
  const statuses = { tenth: tenth.statuses, young: young.statuses, whole: whole.statuses };

  const growth = (what: string, samples: typeof statuses) => {
    const [small, short, ours] = [samples.tenth, samples.young, samples.whole].map(median);
    return [
      ratio(`${what}, 200 members and 1,000,000 entries`, {
        ours,
        baseline: small,
        of: "with a tenth of both",
        limit: 10,
      }),
      {
        what: `${what}, by history alone`,
        baseline: `${ms(short)} with a tenth of the entries`,
        ours: times(ours, short),
        target: `no growth (≤ ${NOISE} ×)`,
        isHeld: ours <= NOISE * short,
      },
    ];
  };
  const [ours, baseline] = [starts.whole, starts.node].map(median);
  const besideNode = ratio("Start of that team, beside a bare Node", {
    ours,
    baseline,
    of: "for `node -e 0`",
    limit: START_LIMIT,
  });
  return [...growth("Start", starts), besideNode, ...growth("Status", statuses)];
});
