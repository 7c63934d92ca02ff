import { expect, test } from "vitest";
import { billedName, priceOf } from "./prices.ts";

test("a price has both kinds of cache write", () => {
  expect(priceOf("claude-opus-5-6")).toEqual({
    input: 4,
    output: 20,
    cacheRead: 0.2,
    cacheWrite: 5,
    longCacheWrite: 8,
  });
});

test.for([
  ["claude-haiku-4-5-20251001", 1],
  ["claude-opus-4-20250514", 15],
  ["claude-opus-4-0", 15],
  ["claude-opus-4-5-20251101", 5],
  ["claude-sonnet-5-5[1m]", 2],
  ["claude-3-5-haiku-latest", 0.8],
  ["us.anthropic.claude-sonnet-4-5-20250929-v1:0", 3],
  ["global.anthropic.claude-opus-4-6-v1[1m]", 5],
  ["arn:aws:bedrock:us-east-1:1:inference-profile/us.anthropic.claude-opus-4-1-20250805-v1:0", 15],
  ["claude-sonnet-4-5@20250929", 3],
  ["claude-3-5-sonnet-v2@20241022", 3],
  ["claude-opus-5-6+fast", 8],
  ["claude-opus-4-6+fast+us", 33],
  ["claude-haiku-5-5+long", 0.5],
] as const)("input to %s costs $%d", ([model, input]) => {
  expect(priceOf(model)?.input).toBe(input);
});

test.for([
  "claude-opus-5-7",
  "claude-opus-4-10",
  "claude-opus-5-6-mini",
  "claude-mythos-preview",
  "claude-sonnet-5+fast",
  "claude-sonnet-5+constructor",
  "claude-constructor",
  "arn:aws:bedrock:us-east-1:1:application-inference-profile/abc",
  "opus",
  "",
])("%j has no price", (model) => {
  expect(priceOf(model)).toBeNull();
});

test("a long prompt changes the name only of a model that charges more for it", () => {
  const named = (model, promptTokens) => billedName(model, { isFast: false, isUsOnly: false, promptTokens });
  expect(named("claude-haiku-5-5", 100_000)).toBe("claude-haiku-5-5");
  expect(named("claude-haiku-5-5", 100_001)).toBe("claude-haiku-5-5+long");
  expect(named("claude-opus-5-6", 900_000)).toBe("claude-opus-5-6");
});
