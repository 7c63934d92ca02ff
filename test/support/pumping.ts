import { runInNewContext } from "node:vm";
import fc from "fast-check";

/** `FUZZ` multiplies the number of inputs, for the long mode. */
export const fuzzing = (numRuns) => ({
  seed: Number(process.env.SEED ?? 1),
  numRuns: numRuns * Number(process.env.FUZZ ?? 1),
});

export const textsOf = (pieces, maxLength, minLength = 0) =>
  fc.array(fc.constantFrom(...pieces), { minLength, maxLength, size: "max" }).map((it) => it.join(""));

/** Slow inputs are nearly always one short piece many times over, between a start and an end. */
export const pumped = (pieces) => fc.tuple(textsOf(pieces, 2), textsOf(pieces, 3, 1), textsOf(pieces, 2));

const HANG_MS = 30_000;
/** Below this much processor time there is nothing to complain of, and too little to compare. */
const TRIFLE_MS = 100;

function processorTime() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

function costOf(work) {
  const before = processorTime();
  // Unlike a test's own time limit, this can stop a regular expression.
  runInNewContext("work()", { work }, { timeout: HANG_MS });
  return processorTime() - before;
}

/**
 * Whether `read` takes time in proportion to its input. Sixteen times the text may cost 80 times the processor
 * time, where a square would cost 256 times. A compiler or a collection can spoil one measurement, but not three.
 */
export function growsInProportion(read, [start, unit, end], size) {
  const costAt = (length) => {
    const text = start + unit.repeat(Math.ceil(length / unit.length)) + end;
    return costOf(() => read(text));
  };
  return [1, 2, 3].some(() => {
    const cost = costAt(size);
    return cost < TRIFLE_MS || cost < 80 * costAt(size / 16);
  });
}
