import { expect, test } from "vitest";
import { CHIEF, makeWorld } from "../../../test/support/world.ts";
import { fullText } from "../../writing/model/post.ts";
import { questionPush } from "../../writing/owner/phone.ts";
import { answerByCommand } from "../authority/answers.ts";
import { HOUR, MINUTE } from "../core/time.ts";
import { vouchFor } from "../core/typed.ts";
import { park } from "../questions/cards.ts";
import { phoneReached, pushEnded, queuePushes, setPhone, setPhoneKind } from "./phone.ts";
import { buttonPressed } from "./phone-presses.ts";

const phone = { server: "http://127.0.0.1", topic: "t", secret: "s", titlesOnly: false, approvals: false };
const blocking = { blocks: "the release" };

function withPhone(options = {}) {
  const world = makeWorld(options);
  world.run(setPhone, phone);
  /** Ends every push that is under way, and returns their errands. */
  const carry = (failure = null) =>
    world.team.values.pushes.flatMap(({ id, errand, isSending }) => {
      if (isSending) world.run(pushEnded, { id, errand, failure });
      return isSending ? `${errand} ${id}` : [];
    });
  return { world, carry };
}

test("is not sent a parked question when it is turned on", () => {
  const world = makeWorld();
  const [number] = ["Ship?", "Tag?"].map((text) => world.ask("builder", text, blocking));
  world.pass(MINUTE);
  world.run(park, { number, isParked: true });
  world.run(setPhone, phone);
  expect(world.team.values.pushes).toMatchObject([{ id: "q2" }]);
});

test("gets a question once and one reminder under the same id, and nothing that is optional", () => {
  const { world, carry } = withPhone();
  world.ask("builder", "Ship?", blocking);
  world.ask("builder", "A nicer colour?");
  const day = Array.from({ length: 24 }, () => {
    world.pass(HOUR);
    return carry();
  });
  expect(day.flat()).toEqual(["show q1", "show q1"]);
});

test("is held by quiet hours, unless something is at risk", () => {
  const { world, carry } = withPhone({ settings: { quietHours: { from: 11 * 60, to: 13 * 60 + 30 } } });
  world.ask("builder", "Ship?", blocking);
  world.ask("builder", "The disk is failing", { risk: true });
  world.pass(HOUR);
  expect(carry()).toEqual(["show q2"]);
  world.pass(HOUR);
  expect(carry()).toEqual(["show q1"]);
});

test("is cleared of a question that was answered while its push was on the way", () => {
  const { world, carry } = withPhone();
  world.ask("builder", "Ship?", blocking);
  world.pass(MINUTE);
  world.run(answerByCommand, { typed: vouchFor("1 yes"), number: null });
  expect([carry(), carry(), carry(), world.team.values.pushes]).toEqual([["show q1"], ["clear q1"], [], []]);
});

test("is tried less and less often, for about a day", () => {
  const { world, carry } = withPhone({ settings: { alertAgainAfter: 100 * HOUR } });
  world.ask("builder", "Ship?", blocking);
  const triesIn = (hours) =>
    Array.from({ length: hours * 6 }, () => {
      world.pass(10 * MINUTE);
      return carry("429 limit reached").length;
    }).reduce((sum, tries) => sum + tries);
  expect([triesIn(12), triesIn(12), triesIn(12)]).toEqual([20, 11, 0]);
  expect(world.status().problems).toEqual([expect.stringContaining("429 limit reached")]);
});

test("tries a failed push again as soon as the server is back", () => {
  const { world, carry } = withPhone();
  world.ask("builder", "Ship?", blocking);
  world.pass(MINUTE);
  expect([carry("down"), carry()]).toEqual([["show q1"], []]);
  world.run(phoneReached, { way: "replies", failure: null });
  expect(carry()).toEqual(["show q1"]);
  world.run(phoneReached, { way: "replies", failure: "403 forbidden" });
  world.run(phoneReached, { way: "push", failure: null });
  expect(world.status().problems).toEqual([expect.stringContaining("403 forbidden")]);
});

test("of unknown kind gets one list after a burst of questions, and has that and its receipts cleared again", () => {
  const { world, carry } = withPhone();
  const numbers = ["Ship?", "Tag?"].map((text) => world.ask("builder", text));
  world.run(
    queuePushes,
    numbers.map((number) => ({ kind: "question", number })),
  );
  for (const id of ["q1", "q2"]) world.run(pushEnded, { id, errand: "show", failure: null, hadAnswers: true });
  expect([carry(), carry()]).toEqual([["list list"], []]);
  world.run(buttonPressed, { id: "a", number: 1, verdict: "yes", choice: null, typed: vouchFor("1 yes") });
  expect([carry(), carry()]).toEqual([["receipt q1"], ["clear q1"]]);
  world.run(answerByCommand, { typed: vouchFor("2 yes"), number: null });
  expect([carry(), world.team.values.pushes]).toEqual([["clear q2", "clear list"], []]);
});

test("that is an iPhone gets less text, since Apple drops a push of more than 4 KB", () => {
  const world = makeWorld();
  world.ask("builder", "Which?", { recommended: "長".repeat(850) });
  const push = () => questionPush(world.team, "shop", world.team.open("questions")[0], phone);
  expect(push().buttons).toHaveLength(2);
  world.run(setPhoneKind, "iphone");
  expect(push()).toMatchObject({ buttons: [], body: expect.stringContaining("This is not all of it") });
});

test("that is Android hears nothing of a double tap, and is told of another tap that came second", () => {
  const { world } = withPhone();
  world.run(setPhoneKind, "android");
  const number = world.ask("builder", "Ship?");
  const tap = (id, verdict) =>
    world.run(buttonPressed, { id, number, verdict, choice: null, typed: vouchFor(`1 ${verdict}`) });
  tap("a", "yes");
  tap("b", "yes");
  expect(world.team.values.pushes).toEqual([]);
  tap("c", "no");
  expect(world.team.values.pushes).toMatchObject([{ errand: "late" }]);
});

test("gets what already waits when it is turned on, and the chief is then not asked to notify", () => {
  const world = makeWorld({ running: ["builder", CHIEF] });
  world.ask("builder", "Ship?", blocking);
  world.pass(MINUTE / 4);
  world.turn(CHIEF);
  world.pass(3 * MINUTE);
  const digest = () => fullText(world.team, world.postsTo(CHIEF, "digest")[0].letters[0]);
  expect(digest()).toContain("PushNotification");
  world.run(setPhone, phone);
  expect(world.team.values.pushes).toMatchObject([{ id: "q1", isSending: true }]);
  expect(digest()).not.toContain("PushNotification");
});

test.each([
  ["four choices", { choices: ["a", "b", "c", "d"] }, ["yes", "no"]],
  [
    "choices that a phone would cut",
    { choices: ["Keep the old table for now", "Keep the old table for good"] },
    ["yes", "no"],
  ],
  ["a yes among choices that do not fit", { choices: ["Yes", "No", "Later", "Never"] }, []],
  ["three short choices", { choices: ["a", "b", "c"] }, [0, 1, 2]],
  ["more text than fits", { recommended: "長".repeat(2000) }, []],
  ["more escapes than fit", { recommended: '"'.repeat(2000) }, []],
])("the buttons for a question with %s", (_, more, picks) => {
  const world = makeWorld();
  world.ask("builder", "Which?", more);
  const { buttons, body } = questionPush(world.team, "shop", world.team.open("questions")[0], phone);
  expect(buttons.map((it) => it.pick)).toEqual(picks);
  expect(Buffer.byteLength(JSON.stringify(body))).toBeLessThan(4095);
});
