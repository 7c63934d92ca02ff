import { expect, test } from "vitest";
import { clipJson } from "./text.ts";

test.each([
  ["keeps its spacing", "if x:\n    drop()", '{"content":"if x:\\n    drop()"}'],
  ["is cut between values", "100,200,300\n".repeat(9), '{"content":"100,200,300\\n100,200,300\\n1…'],
  ["never ends in part of a token", `key ${"s3cr3t".repeat(9)}`, '{"content":"key …'],
])("JSON that the owner rules on %s", (_, content, shown) => {
  expect(clipJson(JSON.stringify({ content }), 40)).toBe(shown);
});
