import { expect, test } from "vitest";
import { finish, inTurn } from "../../../test/support/jobs.ts";
import { CHIEF, makeWorld, NOON, step, typed, withChief } from "../../../test/support/world.ts";
import { recapLines } from "../../writing/owner/work/recap.ts";
import { DAY, HOUR, MINUTE } from "../core/time.ts";
import { awaySince } from "../mail/words.ts";
import { NO_USAGE } from "../sessions/prices.ts";
import { ownerActs } from "./actions.ts";
import { recapSince } from "./recap.ts";

const sentAt = (world) =>
  world.alerts().flatMap(({ about }) => about.flatMap(({ kind, at }) => (kind === "recap" ? (at - NOON) / HOUR : [])));

test("three lines tell what is finished, spent, under way, stuck, assumed and waiting", () => {
  const world = makeWorld({ settings: { assumeAfter: HOUR } });
  world.addJobs("builder", "the cart\nthe discount\nthe flag\nthe docs");
  finish(world, "c1");
  inTurn(world, "builder", () => world.ask("builder", "Sign in to the bank", { kind: "task", blocks: "it" }));
  world.ask("reviewer", "Tabs?", { recommended: "Spaces" });
  world.now += HOUR;
  const billed = { model: "claude-sonnet-4-6", usage: { ...NO_USAGE, output: 100_000 } };
  inTurn(world, "builder", () => world.write("builder", "busy", step("", { billed })));
  expect(recapLines(world.team, recapSince(world.team, 0))).toEqual([
    "So far: 1 finished (the cart). Spent: about $1.50.",
    "In progress: the flag (builder). Stuck: the discount (waits for your answer to question 1). 1 more queued. " +
      "Assumed for you, and yours to change: question 2 (Spaces).",
    "🔴 Waiting for you: question 1 (Sign in to the bank).",
  ]);
});

test("asking what happened covers the absence, however much the owner says on coming back", () => {
  const world = makeWorld(withChief);
  world.addJobs("builder", "before\nwhile away");
  finish(world, "c1");
  world.turn(CHIEF, typed("bye"));
  world.now += MINUTE;
  finish(world, "c2");
  world.now += DAY;
  const finished = () => recapSince(world.team, awaySince(world.team)).finished.map(({ job }) => job);
  expect(finished()).toEqual(["J2"]);
  for (const text of ["back", "what happened?"]) world.turn(CHIEF, typed(text));
  expect(finished()).toEqual(["J2"]);
});

test("the recap comes once a day at its time, in quiet hours too, and wakes nobody", () => {
  const world = makeWorld({ ...withChief, settings: { recapAt: "18:00", quietHours: { from: 17 * 60, to: 7 * 60 } } });
  world.pass(3 * DAY);
  expect(sentAt(world)).toEqual([6, 30, 54]);
  expect(world.posts).toEqual([]);
});

test("a time that has passed means tomorrow, and recaps that were slept through come as one", () => {
  const world = makeWorld();
  world.run(ownerActs, { kind: "set", settings: { recapAt: "00:00" } });
  world.pass(13 * HOUR);
  world.now += 3 * DAY;
  world.write("builder", "idle");
  world.pass(HOUR);
  expect(sentAt(world)).toEqual([12, 85]);
});
