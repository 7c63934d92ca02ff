import { expect, test } from "vitest";
import { CHIEF, makeWorld, typed, withChief } from "../../../test/support/world.ts";
import { statusPage } from "../../writing/owner/status-page.ts";
import { SECOND } from "../core/time.ts";
import { unseenWork } from "./finished-work.ts";
import { seenOnDesk, statusShown } from "./seen.ts";

test("what the chief told an empty room stays on the page until the owner has looked", () => {
  const world = makeWorld(withChief);
  world.report("builder", { commit: "c1" });
  world.pass(5 * SECOND);
  world.turn(CHIEF);
  expect(unseenWork(world.team)).toHaveLength(1);
  world.turn(CHIEF, typed("morning"));
  expect(unseenWork(world.team)).toHaveLength(1);
  world.run(statusShown, statusPage(world.team).shown);
  expect(unseenWork(world.team)).toEqual([]);
});

test("a status marks as seen only the work that it had room for", () => {
  const world = makeWorld();
  for (let count = 0; count < 23; count++) world.report("builder", { commit: `c${count}` });
  const { shown } = statusPage(world.team, 900);
  expect(shown.work.length).toBeGreaterThan(0);
  world.run(statusShown, shown);
  expect(unseenWork(world.team).length).toBeGreaterThan(0);
  expect(unseenWork(world.team).length + shown.work.length).toBe(23);
});

test("work that has moved on since a page drew it stays new", () => {
  const world = makeWorld();
  const id = world.report("builder", { commit: "c1" });
  const { stage } = world.team.get("reports", id);
  world.report("reviewer", { commit: "c1", verdict: "PASS" });
  world.run(seenOnDesk, [{ kind: "work", id, stage }]);
  expect(unseenWork(world.team)).toHaveLength(1);
  world.run(seenOnDesk, [{ kind: "work", id, stage: world.team.get("reports", id).stage }]);
  expect(unseenWork(world.team)).toEqual([]);
});
