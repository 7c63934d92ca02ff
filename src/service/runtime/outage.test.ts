import { expect, onTestFinished, test, vi } from "vitest";
import { Stall } from "./outage.ts";

function makeStall() {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const [stall, warnings] = [new Stall(), []];
  stall.onWarning((cause) => warnings.push(cause));
  const failFor = (seconds, cause) => {
    for (let second = 0; second < seconds; second++) {
      stall.failed("look", cause);
      vi.advanceTimersByTime(1000);
    }
    stall.succeeded("look");
  };
  return { stall, warnings, failFor };
}

test("one failure is no stall, and one that lasts is told every two hours", () => {
  const { warnings, failFor } = makeStall();
  failFor(1, "a hiccup");
  failFor(5 * 3600, "full");
  expect(warnings).toEqual(["full", "full", "full"]);
});

test("a disk that fills again is told again, but not within ten minutes", () => {
  const { warnings, failFor } = makeStall();
  for (let round = 0; round < 15; round++) failFor(60, `round ${round}`);
  expect(warnings).toEqual(["round 0", "round 10"]);
});

test("other work that succeeds does not end a stall", () => {
  const { stall, warnings } = makeStall();
  stall.failed("a check", "full");
  stall.succeeded("look");
  vi.advanceTimersByTime(5000);
  expect([stall.cause, warnings]).toEqual(["full", ["full"]]);
  stall.succeeded("a check");
  expect(stall.cause).toBeUndefined();
});
