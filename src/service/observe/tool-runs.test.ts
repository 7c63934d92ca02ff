import { expect, test } from "vitest";
import { HOUR } from "../../team/core/time.ts";
import { ToolRuns } from "./tool-runs.ts";

const BUSY = { state: "running", activity: "busy", since: 0, launchedAt: 0 };
const AT_DIALOG = { ...BUSY, activity: "dialog" };
const result = (at, call = "a") => ({ kind: "results", at, results: [{ call }] });

/** A member whose call "a" was let through at 1000. */
function member(subagent = null) {
  const runs = new ToolRuns();
  const start = (now, callId, kind = "command") => runs.starting("s", { use: { kind }, callId, subagent }, now);
  start(1000, "a");
  return {
    start,
    look: (now, events, presence = BUSY) =>
      runs.follow({ now, find: () => ({ presence }), open: () => [] }, [{ session: "s", events }]),
    /** Which of these times fall within its runs. */
    owns: (...times) => times.filter((time) => runs.wasRunningAt("s", time, 10_000)),
  };
}

test.each([
  result(2000),
  { kind: "turn_ended", at: 2000 },
  { kind: "halted", at: 2000 },
  { kind: "other_prompt", at: 2000, subagents: [{ id: "helper" }] },
])("a run ends at the time of its $kind, however late that is read", (event) => {
  const { look, owns } = member("subagents" in event ? "helper" : null);
  look(5000, [event]);
  expect(owns(900, 1500, 2000.9, 2002, 4000)).toEqual([1500, 2000.9]);
});

test("another call's result, or the late end of an earlier turn, ends no run", () => {
  const { look, owns } = member();
  look(1100, [{ kind: "turn_ended", at: 950 }, result(1050, "b")]);
  expect(owns(9000)).toEqual([9000]);
});

test("a subagent's run ends with its next call", () => {
  const { start, owns } = member("helper");
  start(2000, "b", "read");
  expect(owns(1500, 2500)).toEqual([1500]);
});

test("the wait at a dialog is no part of a run, and takes nothing from an earlier one", () => {
  const { start, look, owns } = member();
  start(3000, "b");
  look(7000, [result(2000)], AT_DIALOG);
  look(9000, [result(8000, "b")]);
  expect(owns(1500, 5000, 7500)).toEqual([1500, 7500]);
});

test.each([
  ["is allowed", { ...BUSY, since: 7800 }, [7900]],
  ["is refused", { ...BUSY, activity: "idle", since: 8100 }, []],
  ["is followed by another", AT_DIALOG, []],
])("what is saved between the last look at a dialog and its answer is in no run, if it %s", (_, presence, owned) => {
  const { look, owns } = member();
  look(7000, [], AT_DIALOG);
  look(8200, [result(8000)], presence);
  expect(owns(7500, 7900)).toEqual(owned);
});

test("a turn's end closes a run that has waited, even if the dialog was seen after it", () => {
  const { look, owns } = member();
  look(7000, [], AT_DIALOG);
  look(7100, [{ kind: "turn_ended", at: 6990 }], { ...BUSY, activity: "idle", since: 7050 });
  expect(owns(9000)).toEqual([]);
});

test.each([
  ["is gone", { state: "exited" }],
  ["has been started again", { ...BUSY, launchedAt: 6000 }],
])("a call that has no result when its session %s counts for nothing", (_, presence) => {
  const { start, look, owns } = member();
  start(3000, "b");
  look(7000, [result(2000)], presence);
  look(9000, [{ kind: "turn_ended", at: 8000 }]);
  expect(owns(1500, 5000)).toEqual([1500]);
});

test("a turn that ends after a restart does not vouch for a call from before it", () => {
  const { look, owns } = member();
  look(7000, [{ kind: "turn_ended", at: 6500 }], { ...BUSY, launchedAt: 6000 });
  expect(owns(1500, 5000)).toEqual([]);
});

test("a run is forgotten after two hours", () => {
  const { look, owns } = member();
  look(2 * HOUR, [result(2000)]);
  expect(owns(1500)).toEqual([1500]);
  look(2 * HOUR + 2000, []);
  expect(owns(1500)).toEqual([]);
});
