import { expect, test } from "vitest";
import { CHIEF, makeWorld, step, typed, withChief } from "../../../test/support/world.ts";
import { SECOND } from "../core/time.ts";

test('"all" in its chat covers the round last shown there, and no later question', () => {
  const world = makeWorld(withChief);
  world.ask("builder", "One?");
  world.pass(5 * SECOND);
  world.turn(CHIEF);
  world.ask("builder", "Two?");
  world.turn(CHIEF, typed("yes to all"));
  expect(world.status().questions.map((it) => it.number)).toEqual([2]);
});

test("takes no answer that was typed before its question", () => {
  const world = makeWorld(withChief);
  const at = world.now;
  world.pass(SECOND);
  world.ask("builder", "Ship?");
  world.write(CHIEF, "idle", { ...typed("1 yes"), at }, step("Hm.", { last: true }));
  expect(world.status().questions).toHaveLength(1);
});
