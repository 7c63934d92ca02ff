import { readdirSync, readFileSync } from "node:fs";
import { test } from "vitest";

/** One line of the table. */
export type Figure = { what: string; baseline: string; ours: string; target: string; isHeld: boolean };

export function row(name: string, measure: () => Promise<Figure[]>) {
  test(name, async ({ task }) => {
    task.meta.figures = await measure();
  });
}

export function median(values: readonly number[]) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** The typical difference within a round, which a machine that slows down or speeds up between rounds does not move. */
export const excess = (subject: readonly number[], baseline: readonly number[]) =>
  median(subject.map((value, round) => value - baseline[round]));

/** Takes one sample of each in every round, and starts each round with the next. The `warmUp` rounds do not count. */
export async function inTurns<Name extends string>(
  samplers: Record<Name, () => Promise<number>>,
  { rounds, warmUp }: { rounds: number; warmUp: number },
) {
  const names = Object.keys(samplers) as Name[];
  const samples = Object.fromEntries(names.map((name) => [name, []])) as Record<Name, number[]>;
  for (let round = 0; round < warmUp + rounds; round++) {
    for (const index of names.keys()) {
      const name = names[(round + index) % names.length];
      const sample = await samplers[name]();
      if (round >= warmUp) samples[name].push(sample);
    }
  }
  return samples;
}

export async function timed(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** In milliseconds, over all of a process's threads. The scheduler counts nanoseconds, where `stat` has ticks of 10 ms. */
export const cpuTime = (pid: number) =>
  readdirSync(`/proc/${pid}/task`)
    .map((task) => Number.parseInt(readFileSync(`/proc/${pid}/task/${task}/schedstat`, "utf8"), 10) / 1e6)
    .reduce((sum, time) => sum + time);

/** In bytes: resident now, or at its peak. */
export const memory = (pid: number, field: "VmRSS" | "VmHWM" = "VmRSS") =>
  1024 * Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]);

export const ms = (time: number) => `${time.toFixed(Math.abs(time) < 20 ? 1 : 0)} ms`;
export const kB = (bytes: number) => `${(bytes / 1e3).toFixed(1)} KB`;
export const mB = (bytes: number) => `${(bytes / 1e6).toFixed(0)} MB`;
export const times = (ours: number, baseline: number) => `${(ours / baseline).toFixed(2)} ×`;

/** Every target for speed is a ratio to a baseline of the same run, so that it means the same on a slower machine. */
export function ratio(
  what: string,
  { ours, baseline, of, limit }: { ours: number; baseline: number; of: string; limit: number },
  format = ms,
): Figure {
  return {
    what,
    baseline: `${format(baseline)} ${of}`,
    ours: `${format(ours)} (${times(ours, baseline)})`,
    target: `≤ ${limit} ×`,
    isHeld: ours <= limit * baseline,
  };
}
