import { expect, onTestFinished, test, vi } from "vitest";
import { Outage } from "./outage.ts";

function makeStall() {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const [outage, warnings] = [new Outage(), []];
  outage.onWarning((cause) => warnings.push(cause));
  const failFor = (seconds, cause) => {
    for (let second = 0; second < seconds; second++) {
      outage.failed("look", cause);
      vi.advanceTimersByTime(1000);
    }
    outage.succeeded("look");
  };
  return { outage, warnings, failFor };
}

test("one failure is no outage, and one that lasts is told every two hours", () => {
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

test("other work that succeeds does not end an outage", () => {
  const { outage, warnings } = makeStall();
  outage.failed("a check", "full");
  outage.succeeded("look");
  vi.advanceTimersByTime(5000);
  expect([outage.cause, warnings]).toEqual(["full", ["full"]]);
  outage.succeeded("a check");
  expect(outage.cause).toBeUndefined();
});

test("work that waits for a chance gets one when other work recovers, or else after its limit", async () => {
  const { outage, failFor } = makeStall();
  const tryAgain = vi.fn();
  outage.nextChance(3_600_000).then(tryAgain);
  outage.succeeded("look");
  await outage.nextChance(1);
  expect(tryAgain).not.toHaveBeenCalled();

  failFor(1, "full");
  await vi.waitFor(() => expect(tryAgain).toHaveBeenCalled());
});
