import { expect } from "vitest";
import { startRig } from "../../test/rig/index.ts";
import { mB, median, memory, ratio, row, timed } from "../measure.ts";
import { sampleSession, standIn } from "../stand-ins.ts";

const ROUNDS = 3;
const LIMIT = 3.55;
/** What counts as flat. */
const NOISE_BYTES = 10e6;

/** From a session's appearing until `chief status` has printed its last words, and the new service's peak memory by then. */
async function adopt(sample, bytes: number) {
  const rig = await startRig();
  await rig.team(["builder"]);
  const session = standIn(rig, sample, "builder", bytes);
  const time = await timed(async () => {
    session.appear();
    const builder = (await rig.status()).sessions.find((it) => it.name === "builder");
    expect(builder).toMatchObject({ state: "idle", lastMessage: "That is done." });
  });
  const peak = memory((await rig.json("service", "status")).pid, "VmHWM");
  await rig.json("service", "stop");
  return { time, peak };
}

row("adopting a session with a long transcript", async () => {
  const sample = await sampleSession();
  const [short, long] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    short.push(await adopt(sample, 5e6));
    long.push(await adopt(sample, 500e6));
  }
  const [[timeBefore, time], [peakBefore, peak]] = ["time", "peak"].map((field) =>
    [short, long].map((samples) => median(samples.map((it) => it[field]))),
  );
  return [
    ratio("Adopting a 500 MB transcript: its state", {
      ours: time,
      baseline: timeBefore,
      of: "for 5 MB",
      limit: LIMIT,
    }),
    {
      what: "Adopting: the service's peak memory",
      baseline: `${mB(peakBefore)} for 5 MB`,
      ours: mB(peak),
      target: `flat (≤ ${mB(NOISE_BYTES)} more)`,
      isHeld: peak - peakBefore <= NOISE_BYTES,
    },
  ];
});
