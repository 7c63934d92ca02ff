import fc from "fast-check";
import { expect, test } from "vitest";
import { buildPlay } from "./build.ts";
import { history, seed } from "./histories.ts";

const numRuns = Number(process.env.RUNS ?? 40);

/** A promise about something that never came up would hold for nothing. */
const situations = [
  ...["crash", "disk", "link"].map((kind) => `fault: ${kind}`),
  ...["held", "by_owner", "stopping", "in_app", "done", "cancelled"].map((step) => `restart: ${step}`),
  ...["message_stuck", "replied", "answered", "answer_unverified", "withdrawn", "handed_off", "alerted", "trouble"],
  ...["a grant was used", "a standing permission was used", "a condition held", "work was verified"],
  ...["frozen", "unmet"].map((kind) => `ruling: ${kind}`),
];

/** Histories that once broke a promise, and are too rare to count on. */
const examples = [
  ["owner", "restart 1 0", "relay 0 1", "clear 1 0"],
  ["owner", "tell 0 0", "clear 0 0"],
  ["owner", "fault 3 2", "tell 0 0", "clear 0 0"],
  ["owner", "tell 0 0", "sleep 0 0"],
  ["owner", "tell 0 0", "sleep 0 1"],
  ["chief", "handOver 400 309", "pause 0 0", "handOver 166 0", "clockBack 0 0", "handOff 9 0", "close 0 0"],
].map(([restarts, ...moves]) => {
  const steps = moves.map((it) => it.split(" ")).map(([name, a, b]) => [name, Number(a), Number(b), name === "clear"]);
  return [{ restarts, kinds: ["terminal", "terminal", "terminal"], steps }];
});

test("the promises hold through duplicates, reordering, crashes and clock jumps", { timeout: 0 }, async () => {
  const [play, seen] = [await buildPlay(), new Map()];
  await fc.assert(
    fc.asyncProperty(history, (it) => play(it, seen)),
    { seed, numRuns, examples },
  );
  expect([...seen.keys()]).toEqual(expect.arrayContaining(situations));
});
