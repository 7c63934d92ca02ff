import { expect, test } from "vitest";
import { CHIEF, makeWorld, NOON, typed, withChief } from "../../../test/support/world.ts";
import { answerByCommand } from "../authority/answers.ts";
import { HOUR, MINUTE, SECOND } from "../core/time.ts";
import { vouchFor } from "../core/typed.ts";
import { explain } from "../questions/questions.ts";

const blocking = { blocks: "the release" };

test("a burst is one alert, with one reminder at most, and none for what is optional or answered", () => {
  const world = makeWorld();
  world.ask("builder", "Optional?");
  for (const text of ["One?", "Two?", "Three?"]) {
    world.ask("builder", text, blocking);
    world.pass(500);
  }
  world.pass(HOUR);
  world.run(answerByCommand, { typed: vouchFor("2 yes"), number: null });
  world.turn("builder");
  world.pass(21 * HOUR);
  expect(world.alerts().map(({ about }) => about.map((it) => it.number))).toEqual([
    [2, 3, 4],
    [3, 4],
  ]);
});

test("a question's alert waits for the chief, two minutes at most", () => {
  const world = makeWorld(withChief);
  world.write(CHIEF, "busy", typed("look at this"));
  const [explained] = [world.ask("builder", "Jargon?", blocking), world.ask("builder", "Plain?", blocking)];
  world.pass(MINUTE);
  expect(world.alerts()).toEqual([]);
  world.run(explain, { session: world.session(CHIEF).id, number: explained, text: "It means this." });
  world.pass(10 * SECOND);
  expect(world.alerts()).toHaveLength(1);
  world.pass(MINUTE);
  expect(world.alerts()).toHaveLength(2);
});

test("quiet hours hold all but risk", () => {
  const world = makeWorld({ settings: { quietHours: { from: 11 * 60, to: 7 * 60 }, alertAgainAfter: 100 * HOUR } });
  world.ask("builder", "Blocked?", blocking);
  world.ask("builder", "The disk is failing", { risk: true });
  world.pass(24 * HOUR);
  expect(world.alerts().map(({ at, about }) => [Math.round((at - NOON) / HOUR), about[0].number])).toEqual([
    [0, 2],
    [19, 1],
  ]);
});

test("a failed alert is retried until it gets through", () => {
  const world = makeWorld();
  world.alertFailure = "no desktop";
  world.ask("builder", "Blocked?", blocking);
  world.pass(MINUTE);
  expect(world.problems()).toContain("no desktop");
  world.alertFailure = null;
  world.pass(HOUR);
  expect([world.alerts().length, world.problems()]).toEqual([3, ""]);
});
