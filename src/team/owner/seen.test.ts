import { expect, test } from "vitest";
import { CHIEF, makeWorld, typed, withChief } from "../../../test/support/world.ts";
import { SECOND } from "../core/time.ts";
import { unseenWork } from "./finished-work.ts";
import { statusShown } from "./seen.ts";

test("what the chief told an empty room stays on the page until the owner has looked", () => {
  const world = makeWorld(withChief);
  world.report("builder", { commit: "c1" });
  world.pass(5 * SECOND);
  world.turn(CHIEF);
  expect(unseenWork(world.team)).toHaveLength(1);
  world.turn(CHIEF, typed("morning"));
  expect(unseenWork(world.team)).toHaveLength(1);
  world.run(statusShown, { whole: true });
  expect(unseenWork(world.team)).toEqual([]);
});
