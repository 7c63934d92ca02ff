import { expect, test } from "vitest";
import { halted, makeWorld, NOON, typed } from "../../../test/support/world.ts";
import { beginRestart, handOver } from "../recovery/restarts.ts";
import { sessionOf } from "../sessions/roster.ts";
import { HOUR, MINUTE, SECOND } from "./time.ts";

// Each trait with Claude Code's value, and with another.

test.each([
  [{}, 3],
  [{ inboxPace: { posts: 2, per: MINUTE } }, 2],
])("with %j, three messages leave in %i posts", (traits, posts) => {
  const world = makeWorld({ traits });
  for (const text of ["one", "two", "three"]) world.tell("builder", text);
  expect(world.postsTo("builder")).toHaveLength(posts);
});

test.each([
  [{}, 1],
  [{ endsIdleAfter: null }, 0],
])("with %j, a background session that ended after a long rest is resumed %i times", (traits, times) => {
  const world = makeWorld({ traits, running: [] });
  world.start("builder", { kind: "background" });
  world.turn("builder", typed("Work"));
  world.now += HOUR;
  world.close("builder");
  world.tell("builder", "Hello");
  expect(world.launches).toHaveLength(times);
});

test.each([
  [{}, 0],
  [{ restartsCrashed: false }, 1],
])("with %j, a background session's crash begins %i restarts at once", (traits, restarts) => {
  const world = makeWorld({ traits, running: [] });
  world.start("builder", { kind: "background" });
  world.write("builder", "busy", typed("Work"));
  world.close("builder", { hasCrashed: true });
  expect(world.status().restarts).toHaveLength(restarts);
});

test.each([
  [{}, 0],
  [{ sharesAccount: false }, 1],
])("with %j, one member's usage limit lets %i hand-offs through to another", (traits, posts) => {
  const world = makeWorld({ traits, members: ["builder", "reviewer", "tester"] });
  world.turn("tester", typed("Work"), halted("usage_limit", NOON + HOUR));
  world.report("builder", { next: "reviewer" });
  world.pass(SECOND);
  expect(world.postsTo("reviewer")).toHaveLength(posts);
});

test.each([
  [{}, "builder-zippy-iverson", true],
  [{}, "builder (2)", false],
  [{ duplicateSuffix: / \(\d+\)$/ }, "builder (2)", true],
])("with %o, whether a new session called %j replaces builder", (traits, name, isSeated) => {
  const world = makeWorld({ traits });
  world.run(beginRestart, { name: "builder", force: false });
  world.run(handOver, { session: world.session("builder").id, prompt: "Go on" });
  world.start(name);
  expect(sessionOf(world.team, "builder").name === name).toBe(isSeated);
});

test.each([
  [{}, "second"],
  [{ clearsInPlace: false }, "builder"],
])("with %j, a second session in builder's process leaves the seat to %s", (traits, name) => {
  const world = makeWorld({ traits });
  world.start("second", { process: world.session("builder").process });
  expect(sessionOf(world.team, "builder").name).toBe(name);
});
