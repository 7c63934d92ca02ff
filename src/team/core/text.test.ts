import { expect, test } from "vitest";
import { clipExact, same } from "./text.ts";

test.each([
  ["keeps its spacing", "if x:\n    drop()", '{"content":"if x:\\n    drop()"}'],
  ["is cut between values", "100,200,300\n".repeat(9), '{"content":"100,200,300\\n100,200,300\\n1…'],
  ["never ends in part of a token", `key ${"s3cr3t".repeat(9)}`, '{"content":"key …'],
])("text that the owner rules on %s", (_, content, shown) => {
  expect(clipExact(JSON.stringify({ content }), 40)).toBe(shown);
});

test.each([
  [{ a: 1, b: [{ c: 2, d: 3 }] }, { b: [{ d: 3, c: 2 }], a: 1 }, true],
  [{ a: 1, b: undefined }, { a: 1 }, true],
  [{ a: 1 }, { a: 1, b: null }, false],
  [[1, 2], [2, 1], false],
  [[1], [1, 2], false],
  [[], {}, false],
])("whether %j and %j are the same", (a, b, isSame) => expect([same(a, b), same(b, a)]).toEqual([isSame, isSame]));
