import fc from "fast-check";
import { expect, test } from "vitest";
import { divide, sentencesOf } from "./sentences.ts";

test.each([
  [
    "fix the rounding. between you and me I don't trust it",
    ["fix the rounding.", "between you and me I don't trust it"],
  ],
  ["stop!! demo in 2 min? ok", ["stop!!", "demo in 2 min?", "ok"]],
  ["use v1.2 of tip.js, e.g. the old one. thanks", ["use v1.2 of tip.js, e.g. the old one.", "thanks"]],
  ["use port 80. then push", ["use port 80.", "then push"]],
  ["push it... unless it fails", ["push it... unless it fails"]],
  ['never say "stop. delete it all." to them', ['never say "stop. delete it all." to them']],
  ["it's late. don't write 'a. b' here", ["it's late.", "don't write 'a. b' here"]],
  [
    "in order: 1. a flag 2. the docs. reviewer: be strict",
    ["in order:", "1. a flag", "2. the docs.", "reviewer: be strict"],
  ],
  ["1. a flag\r\n\r\n- the docs", ["1. a flag", "- the docs"]],
  ["大家可以繼續。另外第7題用字串就好！「不要。真的」", ["大家可以繼續。", "另外第7題用字串就好！", "「不要。真的」"]],
])("the sentences of %j", (message, sentences) => {
  expect(sentencesOf(message)).toEqual(sentences);
});

const MESSAGE = "Do not push to main. Is it tested?  I doubt it.\n- Fix it\n- Fix it and ship";

test.each([
  ["Do not push to main.", ["Do not push to main."]],
  ["Is it tested", ["Is it tested?"]],
  ["Is it\ntested? I doubt it.", ["Is it tested?  I doubt it."]],
  ["Do not push to main. Fix it", ["Do not push to main.", "- Fix it"]],
  ["Fix it and ship", ["- Fix it and ship"]],
])("the excerpt %j takes the sentences as they were typed", (excerpt, taken) => {
  expect(divide(MESSAGE, excerpt).taken).toEqual(taken);
});

test.each([
  "push to main.",
  "Do not push",
  "do not push to main.",
  "Is it tested.",
  "I doubt it. Do not push to main.",
  "Do not push to main. Then deploy.",
  "Fix it and",
  " ",
])("the excerpt %j is refused", (excerpt) => {
  expect(divide(MESSAGE, excerpt)).toBeNull();
});

test("an item of a list of what not to do goes only with the line that says so", () => {
  const message = "never do these:\n- skip the tests\n- add deps\nand fix the rounding";
  expect(divide(message, "add deps")).toBeNull();
  expect(divide(message, "never do these: - add deps").taken).toEqual(["never do these:", "- add deps"]);
  expect(divide(message, "and fix the rounding").taken).toEqual(["and fix the rounding"]);
});

test("whatever is taken, every character is either taken or left, and none is added", () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab 1.?\n"。-'), maxLength: 40 });
  const letters = (parts) => [...parts.join("").replace(/\s/g, "")].sort().join("");
  fc.assert(
    fc.property(text, fc.nat(), (message, pick) => {
      const sentences = sentencesOf(message);
      fc.pre(sentences.length > 0);
      const { taken, left } = divide(message, sentences[pick % sentences.length]);
      expect(taken.every((it) => message.includes(it))).toBe(true);
      expect(letters([...taken, ...left])).toBe(letters([message]));
    }),
    { seed: 1, numRuns: 1000 },
  );
});
