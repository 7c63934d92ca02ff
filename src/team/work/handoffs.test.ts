import { expect, test } from "vitest";
import { makeWorld, step, typed } from "../../../test/support/world.ts";
import { HOUR, SECOND } from "../core/time.ts";

test("a reply closes the hand-off and asks for nothing back", () => {
  const world = makeWorld();
  world.send("builder", "reviewer", "Please review");
  world.send("reviewer", "builder", "Looks fine");
  world.turn("builder");
  world.pass(HOUR);
  expect([world.posts, world.status().next]).toEqual([[], []]);
});

test("thanks are no assignment, and an old exchange does not stand in for a report's hand-off", () => {
  const world = makeWorld();
  world.send("builder", "reviewer", "Which test framework?");
  world.send("reviewer", "builder", "Vitest");
  world.send("builder", "reviewer", "Thanks!");
  world.turn("reviewer");
  world.pass(HOUR);
  expect(world.posts).toEqual([]);
  world.turn("builder", typed("now finish"));
  world.report("builder", { next: "reviewer" });
  expect(world.postsTo("reviewer", "handoff")).toHaveLength(1);
});

test("one that its receiver crashed on, unread, goes to the next session", () => {
  const world = makeWorld();
  world.send("builder", "reviewer", "Please review");
  world.close("reviewer");
  world.start("reviewer");
  expect(world.postsTo("reviewer", "handoff")).toHaveLength(1);
});

test("a unit of work is finished when its last hand-off is", () => {
  const world = makeWorld();
  const id = world.report("builder", { commit: "c1", next: "reviewer" });
  world.turn("reviewer");
  world.pass(30 * SECOND);
  expect(world.alerts()).toEqual([]);
  world.send("reviewer", "builder", "Deployed to staging");
  world.pass(30 * SECOND);
  expect(world.alerts()).toMatchObject([{ about: [{ kind: "report", report: id }] }]);
});

test("a hand-off that a report has answered is not opened when its sender's transcript is read late", () => {
  const world = makeWorld();
  const [text, token] = ["Please review it", "token"];
  world.write("reviewer", "busy", { kind: "other_prompt", text, sender: "builder", token, midTurn: false });
  world.now += 1000;
  world.report("reviewer", {});
  const call = { id: "c", doing: "SendMessage", print: "c", waits: false, edits: [], send: { to: "reviewer", text } };
  const results = [{ call: "c", print: "c", sent: { ok: true, token } }];
  world.turn("builder", step("", { calls: [call] }), { kind: "results", results });
  expect(world.team.open("assignments")).toEqual([]);
});
