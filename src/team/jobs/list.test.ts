import { expect, test } from "vitest";
import { build, finish, handedTo, inTurn, review } from "../../../test/support/jobs.ts";
import { CHIEF, makeWorld } from "../../../test/support/world.ts";
import { fullText } from "../../writing/model/post.ts";
import { HOUR } from "../core/time.ts";
import { ownerActs } from "../owner/actions.ts";
import { dropJobs, moveJob } from "./list.ts";

const THREE = { members: ["builder", "writer", "reviewer"] };
const order = (world) => world.status().jobs.map(({ id, member }) => `${id} ${member}`);

test("a job that is put first goes first, also if another was waiting to be sent", () => {
  const world = makeWorld({ running: ["reviewer"] });
  world.addJobs("builder", "one\ntwo\nthree", { inOrder: true });
  world.run(moveJob, { id: "3", position: 1 });
  world.start("builder");
  expect(order(world)).toEqual(["J3 builder", "J1 builder", "J2 builder"]);
  expect(handedTo(world, "builder")).toEqual(["J3"]);
});

test("a job that is given to another member is taken from the first, and done once", () => {
  const world = makeWorld(THREE);
  world.addJobs("builder", "one");
  inTurn(world, "builder", () => world.ask("builder", "Which?", { blocks: "it" }));
  world.run(moveJob, { id: "J1", to: "Writer" });
  expect(world.postsTo("builder", "recalled")).toHaveLength(1);
  expect(world.status().questions).toEqual([]);
  build(world, "late");
  expect(world.jobs().J1).toBe("queued");
  finish(world, "c1", "writer");
  expect(world.events.filter(({ kind }) => kind === "job_done")).toEqual([
    { kind: "job_done", member: "writer", job: "J1" },
  ]);
});

test("dropping a job ends its review, and what waited for it waits for what it did", () => {
  const world = makeWorld(THREE);
  world.addJobs("builder", "one");
  world.addJobs("builder", "two", { after: ["J1"] });
  world.addJobs("writer", "three", { after: ["J2"] });
  build(world, "c1");
  world.run(dropJobs, ["J2"]);
  expect(world.jobs().J3).toBe("queued, waits for J1");
  world.run(dropJobs, ["J1"]);
  for (const name of ["builder", "reviewer"]) inTurn(world, name);
  finish(world, "c3", "writer");
  world.pass(HOUR);
  expect(world.jobs()).toEqual({ J1: "dropped", J2: "dropped", J3: "done" });
  expect(world.postsTo("reviewer", "recalled")).toHaveLength(1);
  expect(world.problems()).toBe("");
});

const recalls = {
  dropped: (world) => world.run(dropJobs, ["J1"]),
  "given away": (world) => world.run(moveJob, { id: "J1", to: "writer" }),
};

test.for([
  ["PASS", "dropped", null],
  ["FIX", "dropped", "builder"],
  ["STOP", "dropped", null],
  ["PASS", "given away", "builder"],
  ["FIX", "given away", null],
  ["STOP", "given away", null],
])("a %s that comes after its job was %s sets nobody to work, and asks nothing", ([verdict, how, next]) => {
  const world = makeWorld(THREE);
  world.addJobs("builder", "one");
  build(world, "c1");
  inTurn(world, "reviewer", () => {
    recalls[how](world);
    world.report("reviewer", { commit: "c1", verdict, next, notes: ["Rename the flag"] });
  });
  world.pass(HOUR);
  expect(world.postsTo("builder", "handoff")).toEqual([]);
  expect(world.status().questions).toEqual([]);
});

test("a commit that a job's new member takes over is still stopped by its review", () => {
  const world = makeWorld(THREE);
  world.addJobs("builder", "one");
  build(world, "c1");
  recalls["given away"](world);
  inTurn(world, "reviewer");
  build(world, "c1", { job: "J1", next: "reviewer" }, "writer");
  review(world, "c1", "STOP");
  expect(world.status().questions).toHaveLength(1);
});

test("letting a member off its work drops the job that it is at, and no other", () => {
  const world = makeWorld();
  world.addJobs("builder", "one\ntwo");
  inTurn(world, "builder");
  world.run(ownerActs, { kind: "dismiss", name: "builder" });
  expect(world.jobs()).toEqual({ J1: "dropped", J2: "queued" });
});

test("the jobs of a member that has left are kept and shown", () => {
  const world = makeWorld(THREE);
  world.addJobs("builder", "one");
  inTurn(world, "builder");
  world.run(ownerActs, { kind: "remove", name: "builder" });
  expect(world.jobs().J1).toMatch(/^blocked, builder has left the team/);
  world.run(moveJob, { id: "J1", to: "writer" });
  expect([handedTo(world, "writer"), world.problems()]).toEqual([["J1"], ""]);
});

test.for([
  ["unknown_member", (world) => world.addJobs("nobody", "x")],
  ["job_for_chief", (world) => world.addJobs(CHIEF, "x")],
  ["empty", (world) => world.addJobs("builder", " ")],
  ["unknown_job", (world) => world.addJobs("builder", "x", { after: ["J9"] })],
  ["too_many_jobs", (world) => world.addJobs("builder", "x\n".repeat(500))],
  ["unknown_job", (world) => world.run(dropJobs, ["J2", "J9"])],
  ["several_lists", (world) => world.addJobs("builder", "- cart\nNot yet:\n- drop the orders")],
  ["all_ticked", (world) => world.addJobs("builder", "- [x] cart\n- [X] flag")],
  ["no_move", (world) => world.run(moveJob, { id: "J2" })],
  ["job_over", (world) => world.run(moveJob, { id: "J4", position: 1 })],
  ["job_circle", (world) => world.run(moveJob, { id: "J2", after: ["J2"] })],
  ["job_circle", (world) => world.run(moveJob, { id: "J1", to: "writer", after: ["J3"] })],
])("bad input is refused as %s, and changes nothing", ([code, act]) => {
  const world = makeWorld({ ...THREE, running: [] });
  world.addJobs("builder", "one\ntwo", { inOrder: true });
  world.addJobs("writer", "three\nfour", { after: ["J2"] });
  world.run(dropJobs, ["J4"]);
  const before = world.status();
  expect(() => act(world)).toThrow(code);
  expect(world.status()).toEqual(before);
});

test("an item that is ticked is no job", () => {
  const world = makeWorld();
  world.addJobs("builder", "- [x] cart\n- [ ] flag");
  expect(world.status().jobs.map(({ text }) => text)).toEqual(["flag"]);
});

test("a job that waited for another member's is told which commit that is", () => {
  const world = makeWorld(THREE);
  world.addJobs("builder", "one");
  world.addJobs("writer", "two", { after: ["J1"] });
  finish(world, "c1");
  const [{ letters }] = world.postsTo("writer", "job");
  expect(fullText(world.team, letters[0])).toContain("after J1, which is commit c1");
});
