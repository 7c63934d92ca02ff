import { expect, test } from "vitest";
import { CHIEF, halted, makeWorld, NOON, step, typed } from "../../../test/support/world.ts";
import { HOUR, MINUTE, SECOND } from "../core/time.ts";
import { chiefActs, ownerActs } from "../owner/actions.ts";
import { hookDetailsSeen } from "../sessions/roster.ts";
import { conversationLost } from "./launches.ts";

const start = (world, names = ["builder"], settings = {}) =>
  world.run(ownerActs, { kind: "start", names, newcomer: null, settings });
const hasMode = (world, permissionMode) =>
  world.run(hookDetailsSeen, { session: world.session("builder").id, window: null, permissionMode });
const ways = (world) => world.launches.map(({ resumes }) => (resumes ? "resume" : "fresh"));
const resume = (world) => world.start("builder", { kind: "background", resume: true });
const crash = (world, name = "builder") => world.close(name, { hasCrashed: true });

/** A member that we have started. Its launch is forgotten. */
function started(name = "builder", settings = {}) {
  const world = makeWorld({ running: ["reviewer"], settings });
  start(world, [name]);
  world.start(name, { kind: "background" });
  world.launches.length = 0;
  return world;
}

function atWork(settings = {}) {
  const world = started("builder", settings);
  world.write("builder", "busy", typed("Work"), step("On it."));
  return world;
}

test("those that are not running are launched once, however often the owner asks, and are sent nothing", () => {
  const world = makeWorld({ running: ["reviewer"] });
  expect([start(world, []).starting, start(world, []).starting]).toEqual([["builder", CHIEF], []]);
  expect(world.launches).toMatchObject([
    { name: "builder", model: null, mode: "own" },
    { name: CHIEF, model: "sonnet", mode: "own" },
  ]);
  for (const name of ["builder", CHIEF]) world.start(name, { kind: "background" });
  world.pass(HOUR);
  for (const name of ["builder", CHIEF]) world.close(name);
  world.pass(24 * HOUR);
  expect([world.launches.length, world.posts, world.alerts()]).toEqual([2, [], []]);
});

test("an unknown name changes nothing, not even the mode that came with it", () => {
  const world = makeWorld({ running: [] });
  expect(() => start(world, ["builder", "bilder"], { permissionMode: "plan" })).toThrow("unknown_member");
  expect([world.launches, world.team.charter.settings.permissionMode]).toEqual([[], "own"]);
});

test("after a crash its agent gets a moment, and then it is resumed and reminded, whatever it left uncommitted", () => {
  const world = atWork();
  world.uncommitted = ["half.txt"];
  crash(world);
  world.pass(19 * SECOND);
  expect(ways(world)).toEqual([]);
  world.pass(SECOND);
  resume(world);
  expect([ways(world), world.postsTo("builder", "reminder").length]).toEqual([["resume"], 1]);
  expect([world.status().restarts, world.alerts()]).toEqual([[], []]);
});

test.each([
  ["in the middle of a turn", () => {}],
  ["between turns", (world) => world.turn("builder")],
])("a session that the owner stopped %s is left until they start it", (_, before) => {
  const world = atWork({ restarts: "chief" });
  before(world);
  world.close("builder");
  world.tell("builder", "More");
  world.pass(HOUR);
  expect([ways(world), world.problems()]).toEqual([[], expect.stringContaining("run `chief start`")]);
  start(world);
  expect(ways(world)).toEqual(["resume"]);
});

test.each([{ kind: "pause" }, { kind: "freeze", name: null }])("after %j only the owner starts anyone", (hold) => {
  const world = atWork();
  world.run(ownerActs, hold);
  crash(world);
  world.pass(HOUR);
  expect(ways(world)).toEqual([]);
  start(world);
  expect(ways(world)).toEqual(["resume"]);
});

test("a member at a usage limit is brought back when that is over", () => {
  const world = started();
  world.turn("builder", typed("Work"), halted("usage_limit", NOON + 3 * HOUR));
  world.pass(HOUR);
  world.close("builder");
  world.pass(2 * HOUR);
  expect(ways(world)).toEqual([]);
  world.pass(100 * SECOND);
  expect(ways(world)).toEqual(["resume"]);
});

test("the chief is brought back for its news", () => {
  const world = started(CHIEF);
  world.pass(HOUR);
  world.close(CHIEF);
  world.ask("reviewer", "Ship?", { blocks: "the release" });
  world.pass(15 * SECOND);
  world.start(CHIEF, { kind: "background" });
  expect([ways(world), world.postsTo(CHIEF, "digest").length]).toEqual([["fresh"], 1]);
});

test("a launch that fails is tried three times an hour, and is one incident with its error", () => {
  const world = atWork();
  world.launchFailure = "Workspace not trusted.";
  world.pass(2 * HOUR);
  world.write("builder", "busy", step("Still on it."));
  const before = world.events.length;
  crash(world);
  world.pass(2 * HOUR);
  expect(world.launches).toHaveLength(6);
  expect(world.events.slice(before).filter((it) => it.kind === "trouble")).toHaveLength(1);
  expect(world.problems()).toContain("builder could not be started. Workspace not trusted.");
  world.launchFailure = null;
  start(world);
  resume(world);
  expect([world.launches.length, world.problems()]).toEqual([7, ""]);
});

test("the same words do not let the chief start a member more often", () => {
  const world = makeWorld({ running: [CHIEF] });
  world.launchFailure = "No claude.";
  world.turn(CHIEF, typed("start the builder"));
  const action = { kind: "start", names: ["builder"], newcomer: null, settings: {} };
  for (let round = 0; round < 5; round++) world.run(chiefActs, { session: world.session(CHIEF).id, action });
  expect(world.launches).toHaveLength(3);
});

test("a conversation that cannot be resumed gives way to a fresh session with a brief", () => {
  const world = atWork();
  world.uncommitted = ["half.txt"];
  crash(world);
  world.pass(20 * SECOND);
  world.run(conversationLost, { member: "builder", session: world.session("builder").id });
  world.start("builder", { kind: "background" });
  expect([ways(world), world.postsTo("builder", "brief").length]).toEqual([["resume", "fresh"], 1]);
});

test("after a reboot the owner's start resumes a terminal's conversation, and its restart is called off", () => {
  const world = makeWorld();
  world.write("builder", "busy", typed("Work"));
  crash(world);
  expect(world.status().restarts).toMatchObject([{ step: "by_owner" }]);
  start(world);
  expect([ways(world), world.status().restarts, world.status().questions]).toEqual([["resume"], [], []]);
});

test.each([
  ["own", "acceptEdits", "acceptEdits"],
  ["auto", "plan", "plan"],
  ["default", "bypassPermissions", "default"],
  ["auto", "aNewMode", "aNewMode"],
])("with %s in the charter, a chat that crashed in %s goes on in %s", (permissionMode, had, mode) => {
  const world = makeWorld({ settings: { restarts: "chief", permissionMode } });
  hasMode(world, had);
  world.write("builder", "busy", typed("Work"));
  crash(world);
  world.pass(20 * SECOND);
  expect(world.launches).toMatchObject([{ resumes: true, mode }]);
});

test("a new choice of mode takes a fresh session, since a resumed one would keep the old", () => {
  const world = atWork({ permissionMode: "auto" });
  hasMode(world, "auto");
  crash(world);
  start(world, ["builder"], { permissionMode: "default" });
  expect(world.launches).toMatchObject([{ resumes: false, mode: "default" }]);
});

test.each([
  ["own", "plan", false],
  ["own", "default", true],
  ["auto", "acceptEdits", false],
  ["acceptEdits", "auto", true],
  ["default", "own", true],
])("through the chief, whether a change of mode from %s to %s needs an approval", (before, permissionMode, needs) => {
  const world = makeWorld({ running: [CHIEF], settings: { permissionMode: before } });
  world.turn(CHIEF, typed("change the mode"));
  const action = { kind: "set", settings: { permissionMode } };
  expect(world.run(chiefActs, { session: world.session(CHIEF).id, action }).approval !== null).toBe(needs);
});

test.each([
  ["builder", "chief", 1],
  ["builder", "owner", 0],
  [CHIEF, "chief", 0],
])("mail for %s, whose chat is closed, with restarts by the %s makes %i launches", (name, restarts, count) => {
  const world = makeWorld({ running: [name], settings: { restarts } });
  world.turn(name, typed("Hello"));
  world.close(name);
  world.tell(name, "More");
  world.pass(MINUTE);
  expect(world.launches).toHaveLength(count);
});

test("a background session that hangs is stopped and resumed once, and after that it is replaced", () => {
  const world = atWork({ restarts: "chief" });
  const stops = () => world.effects.filter(({ kind }) => kind === "stop").length;
  world.pass(15 * MINUTE + SECOND);
  world.close("builder");
  world.pass(25 * SECOND);
  expect([stops(), ways(world), world.alerts()]).toEqual([1, ["resume"], []]);

  resume(world);
  world.turn("builder");
  world.write("builder", "busy", typed("Go on"));
  world.pass(20 * MINUTE);
  expect([stops(), world.problems()]).toEqual([1, expect.stringContaining("seems to hang")]);
  world.run(ownerActs, { kind: "restart", name: "builder", force: false });
  expect(stops()).toBe(2);
  world.close("builder");
  expect([ways(world), world.status().questions]).toEqual([["resume", "fresh"], []]);
});

test("a session that was resumed after a crash and then rested is brought back, though its last turn never ended", () => {
  const world = atWork();
  world.run(ownerActs, { kind: "dismiss", name: "builder" });
  crash(world);
  world.pass(SECOND);
  resume(world);
  world.pass(HOUR);
  world.close("builder");
  world.tell("builder", "More work");
  expect(ways(world)).toEqual(["resume"]);
});

test("a member that is ended for resting during a pause is no incident", () => {
  const world = started();
  world.run(ownerActs, { kind: "pause" });
  world.pass(HOUR);
  world.close("builder");
  world.tell("builder", "For later");
  world.pass(HOUR);
  expect(world.alerts()).toEqual([]);
});

test("a member that the owner started in a narrow mode keeps it when we take it over", () => {
  const world = makeWorld({ running: ["reviewer"], settings: { permissionMode: "acceptEdits" } });
  world.start("builder", { kind: "background" });
  world.write("builder", "idle", typed("Plan it"), step("Planned."));
  hasMode(world, "plan");
  start(world);
  crash(world);
  start(world);
  expect(world.launches).toMatchObject([{ resumes: true, mode: "plan" }]);
});

test.for([
  ["another member", ["reviewer"], "auto", "acceptEdits"],
  ["everyone", [], "auto", "auto"],
  ["it, and is the charter's already", ["builder"], "own", "own"],
])("a mode that is chosen for %s", ([, names, permissionMode, mode]) => {
  const world = atWork();
  hasMode(world, "acceptEdits");
  start(world, names, { permissionMode });
  crash(world);
  start(world);
  expect(world.launches.filter(({ name }) => name === "builder")).toMatchObject([{ mode }]);
});
