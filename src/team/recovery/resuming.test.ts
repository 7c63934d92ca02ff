import { expect, test } from "vitest";
import { CHIEF, halted, makeWorld, NOON, step, typed, withChief } from "../../../test/support/world.ts";
import { carryOn } from "../authority/carry-on.ts";
import { HOUR, MINUTE, SECOND } from "../core/time.ts";

const limited = (world, name, resetsAt) => world.turn(name, typed("work"), halted("usage_limit", resetsAt));

test("a member that Claude Code continues by itself, or that has no work, is left alone", () => {
  const world = makeWorld();
  limited(world, "builder", NOON + HOUR);
  world.turn("reviewer", halted("usage_limit", NOON + HOUR));
  world.pass(HOUR + MINUTE);
  world.turn("builder");
  world.pass(HOUR);
  expect(world.posts).toEqual([]);
});

test("a resume that meets a new limit waits for that one, and the next member has its turn", () => {
  const world = makeWorld(withChief);
  for (const name of ["builder", CHIEF]) limited(world, name, NOON + HOUR);
  world.pass(HOUR + 91 * SECOND);
  expect(world.posts.map((it) => it.to)).toEqual(["builder"]);
  world.turn("builder", halted("usage_limit", NOON + 6 * HOUR));
  world.turn(CHIEF);
  world.pass(4 * HOUR);
  expect(world.posts.map((it) => it.to)).toEqual(["builder", CHIEF]);
  world.pass(HOUR);
  expect(world.postsTo("builder")).not.toHaveLength(1);
});

test("a weekly limit is shown to the owner, holds nobody else, and can be declared lifted", () => {
  const world = makeWorld(withChief);
  limited(world, "builder", NOON + 120 * HOUR);
  world.pass(10 * SECOND);
  expect(world.problems()).toContain("carry-on --now");
  expect([world.postsTo(CHIEF).length, world.alerts().length]).toEqual([1, 1]);
  world.run(carryOn, { limitLifted: false });
  expect(world.postsTo("builder")).toEqual([]);
  world.run(carryOn, { limitLifted: true });
  expect(world.postsTo("builder")).toHaveLength(1);
});

test("work that a reply began is resumed too", () => {
  const world = makeWorld();
  world.send("builder", "reviewer", "Please review");
  world.send("reviewer", "builder", "It crashes on empty input");
  world.turn("builder", step("Fixing."), halted("usage_limit", NOON + HOUR));
  world.pass(HOUR + 91 * SECOND);
  expect(world.postsTo("builder", "resume")).toHaveLength(1);
});

test("a hand-off held by a limit waits for the owner's agreement like any other waking", () => {
  const world = makeWorld({ settings: { resume: false } });
  world.turn("reviewer", halted("usage_limit", NOON + HOUR));
  world.report("builder", { next: "reviewer" });
  world.pass(5 * HOUR);
  expect(world.posts).toEqual([]);
  world.run(carryOn, { limitLifted: false });
  expect(world.postsTo("reviewer", "handoff")).toHaveLength(1);
});

test("with no reset time the wait doubles, so a weekly limit meets a few tries and not a hundred", () => {
  const world = makeWorld();
  limited(world, "builder", null);
  for (let minutes = 0; minutes < 24 * 60; minutes += 0.25) {
    world.pass(15 * SECOND);
    if (world.session("builder").inbox.length > 0) world.turn("builder", halted("usage_limit"));
  }
  expect(world.posts.map((it) => Math.round((it.at - NOON) / HOUR / 0.5) * 0.5)).toEqual([
    0.5, 1.5, 3.5, 7.5, 11.5, 15.5, 19.5, 23.5,
  ]);
});

test("without the owner's agreement nobody is woken, and the owner is told until they say to carry on", () => {
  const world = makeWorld({ settings: { resume: false } });
  limited(world, "builder", NOON + HOUR);
  world.pass(5 * HOUR);
  expect(world.posts).toEqual([]);
  expect(world.problems()).toContain("Resuming by itself is off");
  world.run(carryOn, { limitLifted: false });
  expect(world.postsTo("builder", "resume")).toHaveLength(1);
});

test("an API error is retried with a capped back-off, and is then one incident", () => {
  const world = makeWorld();
  world.turn("builder", typed("work"), halted("api_error"));
  for (let seconds = 0; seconds < 3600; seconds++) {
    world.pass(SECOND);
    if (world.session("builder").inbox.length > 0) world.turn("builder", halted("api_error"));
  }
  const gaps = world.posts.map((it, index) => Math.floor((it.at - (world.posts[index - 1]?.at ?? NOON)) / 10_000) * 10);
  expect(gaps).toEqual([20, 40, 80, 160, 320, 600]);
  expect(world.problems()).toContain("Our retries did not get through");
  expect(world.alerts()).toHaveLength(1);
});

test("a session that the owner interrupted is never woken by us, not even on carry-on", () => {
  const world = makeWorld();
  world.tell("builder", "work");
  world.turn("builder", halted("interrupted"));
  world.report("reviewer", { next: "builder" });
  world.run(carryOn, { limitLifted: false });
  world.pass(24 * HOUR);
  expect(world.posts).toHaveLength(1);
});
