import { expect, test } from "vitest";
import { onlyAcknowledges, onlyWaits } from "./small-talk.ts";

test.each([
  ["Noted.", true],
  ["OK, got it. Starting now!", true],
  ["收到，馬上處理。", true],
  ["OK, but the tests fail.", false],
  ["Done.", false],
  ["OK: 8080", false],
  ["Sure?", false],
])("%j only acknowledges: %s", (text, expected) => {
  expect(onlyAcknowledges(text)).toBe(expected);
});

test.each([
  ["Waiting for your answer to question 3.", true],
  ["Got it. The push is awaiting approval.", true],
  ["我在等你回答第 3 題。", true],
  ["Waiting for your answer, but main is broken.", false],
  ["The key leaked. Waiting for your answer.", false],
  ["Waiting for the build.", false],
  ["I dropped all 14 tables, as you asked.", false],
])("%j only waits for the owner: %s", (text, expected) => {
  expect(onlyWaits(text)).toBe(expected);
});
