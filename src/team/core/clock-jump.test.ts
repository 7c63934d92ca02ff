import { expect, test } from "vitest";
import { CHIEF, makeWorld, NOON, step, typed } from "../../../test/support/world.ts";
import { answerByCommand, attachAnswer } from "../authority/answers.ts";
import { gateCall } from "../authority/approvals.ts";
import { HOUR, MINUTE, SECOND } from "./time.ts";
import { vouchFor } from "./typed.ts";

const acts = [{ kind: "push", effect: "push", words: ["git", "push"], exact: true }];
const call = { tool: "Bash", text: "git push", folder: "/project", acts, isPlain: true, isBare: true };
const push = (world) => world.run(gateCall, { session: world.session("builder").id, call }).kind;
const calling = (id) => step("", { calls: [{ id, doing: "Bash", print: id, waits: false, edits: [] }] });
const revivals = (world) => world.launches.length;

/** The service looks at the team soon after. */
function setBack(world, ms) {
  world.now -= ms;
  world.write("reviewer", "idle");
  world.now += SECOND;
}

test("a yes to something else does not become a yes to an earlier refusal", () => {
  const world = makeWorld();
  world.write("builder", "busy", typed("Work"));
  world.now += 10 * MINUTE;
  world.write("builder", "busy", calling("push"));
  push(world);
  world.now += MINUTE;
  world.turn("builder", calling("other"), step("Shall I rename the file?"));
  setBack(world, 1.5 * MINUTE);
  world.write("builder", "busy", typed("yes"));
  expect(push(world)).toBe("refuse");
});

test("words from before a question still cannot answer it, and words after the jump can", () => {
  const world = makeWorld({ running: ["builder", "reviewer", CHIEF] });
  world.turn(CHIEF, typed("Sure"));
  world.now += MINUTE;
  const number = world.ask("builder", "Ship?");
  setBack(world, HOUR);
  const attach = () => world.run(attachAnswer, { session: world.session(CHIEF).id, numbers: [number] })[0];
  expect(attach).toThrow("words_before_question");
  world.turn(CHIEF, typed("Ship it"));
  expect(attach().text).toBe("Ship it");
});

test.each([
  ["one that has run out", 31 * MINUTE],
  ["one that has not", 10 * MINUTE],
])("no grant outlives the jump: %s", (_, age) => {
  const world = makeWorld();
  world.write("builder", "busy", typed("Work"));
  world.now += SECOND;
  push(world);
  world.turn("builder", typed("yes"));
  expect(world.team.values.grants).toHaveLength(1);
  world.pass(age);
  if (age < 30 * MINUTE) world.turn("reviewer");
  setBack(world, 2 * MINUTE);
  expect(push(world)).toBe("refuse");
});

test.each([
  ["that rested is resumed once", 3 * HOUR, 1],
  ["that the owner stopped is left", SECOND, 0],
])("a background session %s", (_, rest, count) => {
  const world = makeWorld({ running: ["reviewer"] });
  world.start("builder", { kind: "background" });
  world.turn("builder", typed("Work"));
  world.now += rest;
  world.close("builder");
  world.tell("builder", "Hello");
  setBack(world, HOUR);
  world.pass(10 * SECOND);
  world.pass(10 * SECOND);
  expect(revivals(world)).toBe(count);
});

test("a clock that is at 1970 for a moment rewrites nothing", () => {
  const world = makeWorld();
  world.ask("builder", "Ship?");
  setBack(world, NOON - SECOND);
  expect(world.team.open("questions")[0].askedAt).toBe(NOON);
});

test("with no jump, a prompt from before the session joined is no order", () => {
  const world = makeWorld();
  world.turn("builder", typed("Work"));
  world.write("builder", "idle", { ...typed("An old order"), at: NOON - 24 * HOUR });
  expect(world.team.open("assignments")).toEqual([]);
});

test("catching up on thousands of events is no jump, and leaves an unused grant alone", () => {
  const world = makeWorld();
  push(world);
  world.run(answerByCommand, { typed: vouchFor("1 yes"), number: null });
  world.run((team) => {
    for (let event = 0; event < 5000; event++) team.journal({ kind: "planned", member: null });
  });
  world.write("reviewer", "idle");
  expect([world.team.values.page.changedAt, push(world)]).toEqual([world.now, "allow"]);
});

test("a jump is noticed though another input comes before the next look", () => {
  const world = makeWorld();
  world.now += HOUR;
  push(world);
  world.run(answerByCommand, { typed: vouchFor("1 yes"), number: null });
  world.now -= 10 * MINUTE;
  world.tell("reviewer", "Hello");
  world.write("reviewer", "idle");
  expect(push(world)).toBe("refuse");
});
