import { expect, test } from "vitest";
import { itemsIn, itemsOrLinesIn, leadInOf, textAround } from "./items.ts";

const textsOf = (message, find = itemsIn) => find(message).map(({ start, end }) => message.slice(start, end));

test.for([
  [
    "in order: 1. a discount, ask me what kind 2. a json flag 3. the README.",
    ["a discount, ask me what kind", "a json flag", "the README."],
  ],
  ["Do these:\r\n1) Fix it. Then test it.\r\n2) Ship\r\n\r\nThanks!", ["Fix it. Then test it.", "Ship"]],
  ["- one\n  with more\n  - and a detail\n- two", ["one\n  with more\n  - and a detail", "two"]],
  ["1. login\n- keep the cookie\n- no captcha\n2. logout", ["login\n- keep the cookie\n- no captcha", "logout"]],
  ["  * indented\n  * all alike", ["indented", "all alike"]],
  ["三件事：\n1、加折扣\n2、改說明", ["加折扣", "改說明"]],
  ["upgrade to 1.5 and then to 2.0", []],
  ["1. just the one", []],
  ["-v is broken\n-q too", []],
])("the items of %j", ([message, items]) => expect(textsOf(message)).toEqual(items));

test("a list without marks has an item on each line, and what introduces it is none", () => {
  const message = "for today:\n fix the cart \n\nadd a flag";
  expect(textsOf(message, itemsOrLinesIn)).toEqual(["fix the cart", "add a flag"]);
  expect(textAround(message, itemsOrLinesIn(message))).toEqual(["for today:"]);
});

test("what stands around the items is kept exactly", () => {
  const message = "Each reviewed:\n1. a\n2. b\n\nDon't touch the API.";
  expect(textAround(message, itemsIn(message))).toEqual(["Each reviewed:", "Don't touch the API."]);
});

test.for([
  ["I doubt it. Each reviewed and pushed: 1. a flag 2. the docs", "Each reviewed and pushed:"],
  ["between you and me it is slow, so give it just: 1. a flag 2. the docs", null],
  ["I doubt it.\n1. a flag\n2. the docs", null],
])("an item of %j takes along %j", ([message, lead]) => expect(leadInOf(message, "2. the docs")).toBe(lead));
