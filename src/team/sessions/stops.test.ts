import { expect, test } from "vitest";
import { halted, makeWorld, typed } from "../../../test/support/world.ts";
import { HOUR, MINUTE } from "../core/time.ts";
import { observe } from "../observation.ts";

test("a halt in wording that we do not know is still one visible incident", () => {
  const world = makeWorld();
  world.turn("builder", typed("work"), halted("unknown"));
  world.pass(HOUR);
  expect(world.status().sessions[0]).toMatchObject({ state: "stopped", stop: { reason: "unknown" } });
  expect([world.posts.length, world.alerts().length]).toEqual([0, 1]);
});

test("a laptop's sleep is no hang", () => {
  const world = makeWorld();
  world.write("builder", "busy", typed("work"));
  const live = world.team.open("sessions");
  world.now += 8 * HOUR;
  world.run(observe, { readings: [], unreadable: [], live, crashed: [], hasSlept: true });
  expect(world.status().sessions[0].state).toBe("working");
  world.pass(16 * MINUTE);
  expect(world.status().sessions[0].stop.reason).toBe("hung");
});
