import { expect, test } from "vitest";
import { makeWorld, typed } from "../../../test/support/world.ts";
import { answerByCommand } from "../authority/answers.ts";
import { HOUR, MINUTE, SECOND } from "../core/time.ts";
import { vouchFor } from "../core/typed.ts";

function answerAllMail(world) {
  for (let round = 0; round < 20; round++) {
    world.pass(15 * SECOND);
    for (const name of ["builder", "reviewer"]) if (world.session(name).inbox.length > 0) world.turn(name);
  }
}

test("a stall is one incident, however often the member takes other turns", () => {
  const world = makeWorld();
  world.send("builder", "reviewer", "Please review");
  world.turn("reviewer");
  for (let round = 0; round < 3; round++) {
    answerAllMail(world);
    world.write("reviewer", "busy", typed("well?"));
    world.turn("reviewer");
  }
  expect(world.alerts()).toHaveLength(1);
});

test("an answer that waits for a closed chat is shown to the owner", () => {
  const world = makeWorld();
  world.ask("builder", "Ship?");
  world.close("builder");
  world.run(answerByCommand, { typed: vouchFor("1 yes"), number: null });
  world.pass(2 * MINUTE);
  expect(world.problems()).toContain("builder is asleep (chat closed). Work waits for it.");
});

test("a member that has asked the owner is not chased", () => {
  const world = makeWorld();
  world.send("builder", "reviewer", "Please review");
  world.ask("reviewer", "Which spec?");
  world.turn("reviewer");
  world.pass(HOUR);
  expect(world.posts).toEqual([]);
});

test("two members waiting on each other are reminded once each, and then are one incident", () => {
  const world = makeWorld();
  world.send("builder", "reviewer", "Send me the findings");
  world.send("reviewer", "builder", "I am waiting for your commit first.");
  world.turn("builder");
  expect(world.status().sessions.map((it) => it.waitingFor)).toEqual(["reviewer", "builder", null]);
  answerAllMail(world);
  expect(world.posts.map((it) => it.to).sort()).toEqual(["builder", "reviewer"]);
  expect(world.status().problems).toEqual([
    "builder and reviewer are waiting for each other. Tell one of them to go first.",
  ]);
});

test("two that keep messaging each other are reminded once, and then shown to the owner", () => {
  const world = makeWorld();
  for (let round = 1; round <= 10; round++) {
    world.send("builder", "reviewer", `Thanks ${round}`);
    world.send("reviewer", "builder", `Welcome ${round}`);
    expect(world.problems().includes("keep messaging each other")).toBe(round >= 8);
  }
  expect([world.postsTo("builder", "enough_talk").length, world.postsTo("reviewer", "enough_talk").length]).toEqual([
    1, 1,
  ]);
});
