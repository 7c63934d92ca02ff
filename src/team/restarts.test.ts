import { expect, test } from "vitest";
import { halted, makeWorld, NOON, step, typed } from "../../test/world.ts";
import { HOUR, MINUTE, SECOND } from "./charter.ts";
import { beginRestart, handOver } from "./restarts.ts";
import { hookFactsSeen } from "./roster.ts";

const restartOf = (world) => world.status().sessions[0].restart;
const stepOf = (world) => world.status().restarts[0]?.step;
const effects = (world, kind) => world.effects.filter((it) => it.kind === kind);

function inBackground() {
  const world = makeWorld({ running: [], settings: { restarts: "chief" } });
  world.start("builder", { kind: "background" });
  return world;
}

const handsOver = (world) => world.run(handOver, { session: world.session("builder").id, prompt: "Go on" });

test.each([
  [300_000, 1_000_000, false],
  [300_001, 1_000_000, true],
  [140_000, 200_000, false],
  [140_001, 200_000, true],
  [250_000, null, false],
])("with %i tokens in a window of %s, whether a restart is due", (tokens, window, due) => {
  const world = makeWorld();
  world.run(hookFactsSeen, { session: world.session("builder").id, window, permissionMode: null });
  world.write("builder", "idle", step("Done.", { last: true, tokens }));
  world.pass(HOUR);
  expect([restartOf(world).due, world.alerts().length]).toEqual([due, Number(due)]);
});

test("being idle, asleep or at a usage limit is no reason", () => {
  const world = makeWorld();
  world.turn("builder", typed("work"), halted("usage_limit", NOON + HOUR));
  expect(restartOf(world).due).toBe(false);
  world.close("builder");
  world.pass(24 * HOUR);
  expect([restartOf(world).due, stepOf(world)]).toEqual([false, undefined]);
});

test("a crash begins a restart with one alert, and resuming the session instead calls it off", () => {
  const world = makeWorld();
  world.write("builder", "busy", typed("work"));
  world.close("builder");
  world.pass(10 * MINUTE);
  expect([stepOf(world), world.alerts().length]).toEqual(["by_owner", 1]);
  world.start("builder", { resume: true });
  expect([stepOf(world), world.status().questions]).toEqual([undefined, []]);
});

test("a session that ignores the request for a hand-over gets a prompt from facts", () => {
  const world = makeWorld();
  world.run(beginRestart, { name: "builder", force: false });
  world.turn("builder");
  world.pass(2 * MINUTE);
  expect(world.status().questions[0].prompt).toContain("Built from facts");
});

test("a session is never stopped while it works", () => {
  const world = inBackground();
  world.write("builder", "busy", typed("work"));
  handsOver(world);
  world.pass(HOUR);
  expect(effects(world, "stop_old")).toEqual([]);
  expect(world.status().questions[0].text).toContain("never end a session while it works");
});

test("a start that shows no result is tried a few times, and then left to the owner", () => {
  const world = inBackground();
  handsOver(world);
  world.close("builder");
  world.pass(HOUR);
  expect([effects(world, "start_new").length, stepOf(world)]).toEqual([3, "by_owner"]);
});

test("after three restarts in an hour the owner is asked", () => {
  const world = inBackground();
  for (let round = 0; round < 3; round++) {
    handsOver(world);
    world.close("builder");
    world.pass(SECOND);
    world.start("builder", { kind: "background" });
    world.turn("builder");
    expect(stepOf(world)).toBeUndefined();
  }
  handsOver(world);
  expect(world.status().questions[0].text).toContain("several times within the hour");
});

test.each([
  [HOUR, 1],
  [MINUTE, 0],
])("a background session that stopped after %i ms of rest is resumed for its mail %i times", (rest, times) => {
  const world = inBackground();
  world.turn("builder", typed("work"));
  world.pass(rest);
  world.close("builder");
  world.tell("builder", "wake up");
  world.pass(HOUR);
  expect(effects(world, "revive")).toHaveLength(times);
});
