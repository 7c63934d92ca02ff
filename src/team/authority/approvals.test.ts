import { expect, test } from "vitest";
import { CHIEF, injected, makeWorld, step, typed } from "../../../test/support/world.ts";
import { MINUTE, SECOND } from "../core/time.ts";
import { vouchFor } from "../core/typed.ts";
import { chiefActs } from "../owner/actions.ts";
import { dialogShown } from "../questions/dialogs.ts";
import { answerByCommand } from "./answers.ts";
import { gateCall } from "./approvals.ts";
import { covers, patternOf } from "./permissions.ts";

const act = (command, more = {}) => ({ kind: "push", effect: "push", words: command.split(" "), exact: true, ...more });

function attempt(world, text = "git push", more = {}) {
  const call = { tool: "Bash", text, folder: "/project", acts: [act(text)], isPlain: true, isBare: true, ...more };
  world.pass(SECOND);
  return world.run(gateCall, { session: world.session("builder").id, call }).kind;
}

const answer = (world, text) => world.run(answerByCommand, { typed: vouchFor(text), number: null });

test("a grant expires, and does not carry over to the member's next session", () => {
  const world = makeWorld();
  attempt(world);
  answer(world, "1 yes");
  world.pass(31 * MINUTE);
  expect(attempt(world)).toBe("refuse");
  answer(world, "2 yes");
  attempt(world, "git push other");
  world.close("builder");
  world.start("builder");
  expect(world.status().questions).toEqual([]);
  expect(attempt(world)).toBe("refuse");
});

test.each([
  ["a plain yes", [typed("yes, thanks")], "allow"],
  ["its number", [typed("1 是")], "allow"],
  ["a condition", [typed("yes but later")], "refuse"],
  ["a yes that the owner did not type", [injected("yes")], "refuse"],
  ["a yes after something else", [injected("how is it going?"), typed("yes")], "refuse"],
  [
    "a yes after it went on to other work",
    [step("", { calls: [{ id: "c", doing: "Edit", edits: [] }] }), typed("yes")],
    "refuse",
  ],
  ["its number after something else", [typed("what does it do?"), typed("1 yes")], "allow"],
])("in the asker's own chat, %s", (_, prompts, ruling) => {
  const world = makeWorld();
  attempt(world);
  for (const prompt of prompts) world.turn("builder", prompt);
  expect(attempt(world)).toBe(ruling);
});

test("a plain yes after two refusals grants neither", () => {
  const world = makeWorld();
  attempt(world);
  attempt(world, "git push other");
  world.turn("builder", typed("yes"));
  expect(world.status().questions).toHaveLength(2);
});

test('"always" for a command that cannot be scoped is a yes for once', () => {
  const world = makeWorld();
  const elsewhere = () => attempt(world, "cd ../other && git push", { isPlain: false });
  elsewhere();
  answer(world, "1 always");
  expect([elsewhere(), elsewhere(), world.team.charter.permissions]).toEqual(["allow", "refuse", []]);
});

test("a standing permission allows no more than its own act", () => {
  const world = makeWorld({ permissions: [{ sentence: "Push", scope: { kind: "push" } }] });
  expect(attempt(world, "git push && ./anything", { isBare: false })).toBe("stand_aside");
  expect(attempt(world, "both", { acts: [act("git push"), act("npm publish", { kind: "publish" })] })).toBe("refuse");
});

test.each([
  [{ command: "git push" }, act("git push"), true],
  [{ command: "git push" }, act("git push origin main"), false],
  [{ command: "git push *" }, act("git push origin main"), true],
  [{ command: "git push origin feature/*" }, act("git push origin feature/x"), true],
  [{ command: "git push origin feature/*" }, act("git push origin main"), false],
  [{ command: "git push *" }, act("git push -f", { effect: "force_push" }), false],
  [{ kind: "push" }, act("git push -f", { effect: "force_push" }), false],
  [{ command: "git push -f" }, act("git push -f", { effect: "force_push" }), true],
  [{ command: patternOf(["rm", "../*"]) }, act("rm ../secrets"), false],
  [{ command: patternOf(["rm", "../*"]) }, act("rm ../*"), true],
  [{ command: "git push origin feature/*" }, act("git push origin feature/x:main"), false],
  [{ kind: "push" }, act("git push $REMOTE", { exact: false }), false],
  [{ kind: "push", member: "reviewer" }, act("git push"), false],
  [{ member: "builder" }, act("git push"), false],
])("whether the scope %j covers %j", (scope, it, isCovered) => {
  expect(covers({ sentence: "", scope }, "builder", it)).toBe(isCovered);
});

test("a dialog that stays open for a minute reaches the chief and the owner, once", () => {
  const world = makeWorld({ running: ["builder", CHIEF] });
  world.write("builder", "dialog", typed("work"));
  world.run(dialogShown, {
    session: world.session("builder").id,
    tool: "Bash",
    text: "make",
    folder: "/project",
    print: "p",
  });
  world.pass(59 * SECOND);
  expect([world.posts, world.alerts()]).toEqual([[], []]);
  world.pass(5 * SECOND);
  world.turn(CHIEF);
  world.pass(10 * MINUTE);
  expect([world.posts.length, world.alerts().length, world.status().problems]).toEqual([1, 1, []]);
});

test.each([
  ["a tool, whatever its arguments", { acts: [act("mcp__stripe__refund", { kind: "tool", effect: "tool" })] }],
  ["a command that holds a secret", { hasSecret: true }],
])('"always" makes no standing permission for %s, and is recorded as a yes', (_, more) => {
  const world = makeWorld();
  attempt(world, "anything", more);
  expect([answer(world, "1 always")[0].verdict, world.team.charter.permissions]).toEqual(["yes", []]);
});

test.each([
  { kind: "remove", name: "builder" },
  { kind: "bind", name: "builder", session: "visitor" },
  { kind: "bind", name: "reviewer", session: CHIEF },
])("the chief needs an approval to take a session from under the gate: %j", (action) => {
  const world = makeWorld({ running: ["builder", "visitor", CHIEF] });
  const seats = () => world.status().sessions.map((it) => it.session?.id);
  const before = seats();
  world.turn(CHIEF, typed("get the builder unstuck"));
  expect(world.run(chiefActs, { session: world.session(CHIEF).id, action })).toMatchObject({ approval: 1 });
  expect(seats()).toEqual(before);
  answer(world, "1 yes");
  expect(seats()).not.toEqual(before);
});

test("a call that is asked about twice gets the same ruling, and the grant is still for that one call", () => {
  const world = makeWorld();
  const call = { tool: "Bash", text: "git push", folder: "/project", acts: [act("git push")], isPlain: true };
  const rule = (callId) => world.run(gateCall, { session: world.session("builder").id, call, callId }).kind;
  rule("refused");
  answer(world, "1 yes");
  expect(["first", "first", "second"].map(rule)).toEqual(["allow", "allow", "refuse"]);
  world.pass(MINUTE);
  expect(rule("first")).toBe("refuse");
});
