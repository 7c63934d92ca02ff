import { expect, test } from "vitest";
import { readTestAnswer } from "./alert-test.ts";

test.each([
  ["seen", ["y", "Yes!", "I saw it.", "是", "有", "看到了。"]],
  ["missed", ["n", "No, it didn't", "nothing appeared", "否", "沒有", "沒看到"]],
  [null, ["", "not sure", "where?", "yes or no?"]],
])("what is read as %s", (answer, lines) => {
  expect(lines.map(readTestAnswer)).toEqual(lines.map(() => answer));
});
