import { expect, test } from "vitest";
import { makeWorld, withChief } from "../../../test/support/world.ts";
import { HOUR } from "../core/time.ts";
import { withdraw } from "../questions/questions.ts";

test("is not woken for something that has been dealt with", () => {
  const world = makeWorld(withChief);
  world.run(withdraw, {
    session: world.session("builder").id,
    number: world.ask("builder", "Ship?"),
    why: "found it",
  });
  world.pass(HOUR);
  expect(world.posts).toEqual([]);
});
