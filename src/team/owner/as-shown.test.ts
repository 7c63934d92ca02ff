import { expect, test } from "vitest";
import { makeWorld } from "../../../test/support/world.ts";
import { describeChange } from "../../writing/charter/changes.ts";
import { permissionKey } from "../charter/changes.ts";
import { dropJob, moveJobBeside } from "../jobs/list.ts";
import { ownerActs } from "./actions.ts";
import { actOnMember, changeCheck, revokeByKey } from "./as-shown.ts";

test("revoking a permission twice, or from a stale page, takes no other", () => {
  const permissions = ["first", "second", "third"].map((sentence) => ({ sentence, scope: { kind: "push" } }));
  const world = makeWorld({ permissions });
  const [first, second] = permissions.map(permissionKey);
  world.run(revokeByKey, first);
  expect(() => world.run(revokeByKey, first)).toThrow("page_outdated");
  world.run(revokeByKey, second);
  expect(world.team.charter.permissions).toEqual([permissions[2]]);
});

test("a check is replaced or removed only by an owner who was shown its command", () => {
  const world = makeWorld();
  const change = (command: string | null, shown: string | null) =>
    world.run(changeCheck, { kind: "check", name: "Test", command, shown });
  change("npm test", null);
  expect(() => change("true", null)).toThrow("check_exists");
  expect(() => change(null, "make test")).toThrow("page_outdated");
  change("make test", "npm test");
  expect(describeChange(world.events.at(-1).changes[0], "en")).toContain("make test (in place of: npm test)");
  expect(world.run(ownerActs, { kind: "check", name: "test", command: "true" }).replaced).toBe("make test");
  change(null, "true");
  expect(world.team.charter.checks).toEqual([]);
});

test("a member is removed only with the questions that the owner was shown, and each says why it closed", () => {
  const world = makeWorld();
  for (const text of ["Euros?", "Dark mode?"]) world.ask("builder", text);
  const remove = (shown: string[]) => world.run(actOnMember, { kind: "remove", name: "builder", shown });
  expect(() => remove(["1"])).toThrow("page_outdated");
  remove(["1", "2"]);
  expect(world.team.get("questions", "2").outcome).toEqual({ kind: "withdrawn", lapse: "asker_left" });
});

test("dropping a member's work drops no job that it has begun since", () => {
  const world = makeWorld();
  world.addJobs("builder", "cart\nflag");
  world.turn("builder");
  const dismiss = () => world.run(actOnMember, { kind: "dismiss", name: "builder", shown: ["J1"] });
  dismiss();
  world.turn("builder");
  world.turn("builder");
  expect(dismiss).toThrow("page_outdated");
  expect(world.jobs()).toEqual({ J1: "dropped", J2: "working" });
});

test("a job goes beside the job that was named, wherever that is by then", () => {
  const world = makeWorld({ running: [] });
  world.addJobs("builder", "a\nb\nc\nd");
  world.addJobs("reviewer", "e");
  world.run(dropJob, "J1");
  world.run(moveJobBeside, { id: "J4", side: "before", other: "J3" });
  world.run(moveJobBeside, { id: "J2", side: "after", other: "J4" });
  expect(Object.keys(world.jobs())).toEqual(["J4", "J2", "J3", "J5", "J1"]);
  for (const other of ["J1", "J5"])
    expect(() => world.run(moveJobBeside, { id: "J3", side: "before", other })).toThrow("job_elsewhere");
});
