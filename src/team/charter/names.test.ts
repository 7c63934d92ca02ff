import fc from "fast-check";
import { expect, test } from "vitest";
import { freeName, nameProblem, parseMember } from "./names.ts";

test.each([
  ["審查員", undefined],
  ["qa_2.b", undefined],
  ["", "bad_name"],
  ["a b", "bad_name"],
  ["-x", "bad_name"],
  ["x".repeat(49), "bad_name"],
  ["owner\ufe0f", "bad_name"],
  ["\u3164", "bad_name"],
  ["The-Owner", "reserved_name"],
  ["ｏｗｎｅｒ", "reserved_name"],
  ["chief-relay", "reserved_name"],
  ["ＤＥＶ", "name_taken"],
])("the name %j has the problem %s", (name, code) => expect(nameProblem(name, ["dev"])?.code).toBe(code));

test("any title yields a valid free name", () => {
  const property = fc.property(fc.string({ unit: "binary", maxLength: 80 }), (title) => {
    const taken = [freeName(title, [])];
    expect(nameProblem(freeName(title, taken), taken)).toBeNull();
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a job begins after the first colon", () => {
  expect(parseMember(" qa ： runs  test:unit")).toEqual({ name: "qa", job: "runs test:unit" });
  expect(parseMember("qa:")).toEqual({ name: "qa", job: null });
});
