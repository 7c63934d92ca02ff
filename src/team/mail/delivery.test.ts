import { expect, test } from "vitest";
import { makeWorld } from "../../../test/support/world.ts";
import { SECOND } from "../core/time.ts";

test("however short the charter's wait, mail is not posted again before it could have shown", () => {
  const world = makeWorld({ settings: { retryAfter: 100 } });
  world.tell("builder", "hello");
  world.pass(4 * SECOND);
  expect(world.posts).toHaveLength(1);
});
