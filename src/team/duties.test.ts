import { expect, test } from "vitest";
import { makeWorld, withChief } from "../../test/support/world.ts";
import { HOUR, MINUTE } from "./core/time.ts";

test("an idle day costs no model turn, alert, write or commit", () => {
  const world = makeWorld({ ...withChief, settings: { commitPage: true, branch: "main" } });
  world.tell("builder", "hello");
  world.turn("builder");
  world.pass(10 * MINUTE);
  expect(world.effects.filter((it) => it.kind === "commit_page")).toHaveLength(2);
  const before = world.effects.length;
  world.pass(24 * HOUR);
  expect(world.effects.slice(before)).toEqual([]);
  expect(world.status().turnsToday).toBe(0);
});
