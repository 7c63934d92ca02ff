import { describe, expect, test } from "vitest";
import { CHIEF, makeWorld, step, typed } from "../../../test/support/world.ts";
import { answerByCommand } from "../authority/answers.ts";
import { HOUR, MINUTE } from "../core/time.ts";
import { vouchFor } from "../core/typed.ts";

const open = (world, name = "builder", more = {}) =>
  world.start(name, { kind: "desktop", appChat: `local_${name}`, ...more });
const stops = (world) => world.effects.filter(({ kind }) => kind === "stop");
const stopOf = (world, name = "builder") => world.status().sessions.find((it) => it.name === name).stop;

/** The builder has stopped at a question about its job, and the app has then ended its chat. */
function endedAtQuestion(settings = {}, hasCrashed = true) {
  const world = makeWorld({ running: [], settings });
  open(world);
  world.addJobs("builder", "Build the cart");
  world.write(
    "builder",
    "busy",
    { kind: "our_post", post: world.session("builder").inbox.pop(), midTurn: false },
    step(""),
  );
  world.ask("builder", "Use euros?", { blocks: "the cart" });
  world.turn("builder");
  world.pass(15 * MINUTE);
  world.close("builder", { hasCrashed });
  return world;
}

const answer = (world) => world.run(answerByCommand, { typed: vouchFor("1 yes"), number: null });

function inBackground(world, name = "builder") {
  world.start(name, { kind: "background", resume: true });
  world.turn(name);
}

describe.each([
  ["killed", true],
  ["closed in good order", false],
])("a chat that the app %s while it waited for an answer", (_how, hasCrashed) => {
  test.each(["owner", "chief"])("is left asleep until then, with restarts left to the %s", (restarts) => {
    const world = endedAtQuestion({ restarts }, hasCrashed);
    world.pass(5 * HOUR);
    expect(stopOf(world)).toMatchObject({ reason: "asleep", idleChat: true });
    expect(world.status()).toMatchObject({ restarts: [], problems: [], questions: [{ number: 1 }] });
    expect(world.launches).toEqual([]);
  });

  test("is the owner's to open once it has its answer, if the charter says so", () => {
    const world = endedAtQuestion({}, hasCrashed);
    answer(world);
    world.pass(5 * MINUTE);
    expect(world.problems()).toContain("Open its chat in the Claude app");
    expect([world.launches, world.status().restarts]).toEqual([[], []]);
    open(world, "builder", { resume: true });
    expect([world.postsTo("builder", "answer").length, world.problems()]).toEqual([1, ""]);
  });

  test("otherwise carries on in the background", () => {
    const world = endedAtQuestion({ restarts: "chief" }, hasCrashed);
    world.pass(HOUR);
    answer(world);
    expect(world.launches).toMatchObject([{ resumes: true }]);
    world.start("builder", { kind: "background", resume: true });
    expect([world.postsTo("builder", "answer").length, world.problems()]).toEqual([1, ""]);
  });
});

test.each([
  ["soon after its last turn", 5 * MINUTE, {}, "idle"],
  ["in the middle of a turn", 20 * MINUTE, {}, "busy"],
  ["in an editor", 20 * MINUTE, { appChat: null }, "idle"],
])("a chat that dies %s has crashed", (_when, quiet, more, activity) => {
  const world = makeWorld({ running: [] });
  open(world, "builder", more);
  world.write("builder", activity, typed("Work"), step("So far so good.", { last: activity === "idle" }));
  world.pass(quiet);
  world.close("builder", { hasCrashed: true });
  expect(stopOf(world).reason).toBe("exited");
});

function idleChat(name: string) {
  const world = makeWorld({ running: ["reviewer"], settings: { restarts: "chief" } });
  open(world, name);
  world.turn(name, typed("Hello"));
  world.pass(15 * MINUTE);
  world.close(name, { hasCrashed: true });
  world.pass(MINUTE);
  return world;
}

test("a chat is handed back to the app whenever it rests, and is borrowed again as often as there is mail", () => {
  const world = idleChat("builder");
  for (let round = 1; round <= 5; round++) {
    world.tell("builder", `Message ${round}`);
    expect(world.launches).toHaveLength(round);
    inBackground(world);
    world.pass(MINUTE);
    expect(stops(world)).toHaveLength(round - 1);
    world.pass(MINUTE);
    expect(stops(world)).toHaveLength(round);
    world.close("builder");
  }
  expect([stopOf(world).idleChat, world.problems()]).toEqual([true, ""]);
  expect(world.events.filter(({ kind }) => kind === "trouble")).toEqual([]);
});

test("the chief's chat is borrowed for the owner's words, and not for news", () => {
  const world = idleChat(CHIEF);
  world.ask("reviewer", "Is the blue right?", { blocks: "the review" });
  world.pass(HOUR);
  expect([world.launches, world.problems()]).toEqual([[], ""]);
  expect(world.alerts()).not.toEqual([]);
  world.tell(CHIEF, "How is it going?");
  expect(world.launches).toMatchObject([{ name: CHIEF, resumes: true }]);
});

test("a chat that comes back under another session id keeps its seat, and another chat does not get it", () => {
  const world = idleChat("builder");
  open(world, "shop-3");
  open(world, "shop-4", { appChat: "local_builder" });
  expect(world.status().sessions[0].session.name).toBe("shop-4");
});

test("a chat keeps its seat if its new session shows before the old one has gone", () => {
  const world = idleChat("builder");
  open(world, "shop-3", { appChat: "local_builder" });
  open(world, "shop-4", { appChat: "local_builder" });
  expect(world.status().sessions[0].session.name).toBe("shop-3");
  world.close("shop-3");
  expect(world.status().sessions[0].session.name).toBe("shop-4");
});

test("the answer that wakes it is not taken for the prompt that it was started with", () => {
  const world = endedAtQuestion({ restarts: "chief" });
  answer(world);
  world.pass(MINUTE);
  inBackground(world);
  expect(world.team.get("lineages", "builder")).toMatchObject({ firstWords: null, words: { length: 1 } });
});
