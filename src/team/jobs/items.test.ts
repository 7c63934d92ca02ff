import { expect, test } from "vitest";
import { hasSeveralLists, itemsIn, itemsOrLinesIn, textAround } from "./items.ts";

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
  ["1、購物車 2、折扣", ["購物車", "折扣"]],
  ["請做：1. 購物車；2. 折扣", ["購物車；", "折扣"]],
  ["一、購物車\n二、折扣", ["購物車", "折扣"]],
  ["１．購物車\n２．折扣", ["購物車", "折扣"]],
  ["1）購物車\n2）折扣", ["購物車", "折扣"]],
  ["(1) cart\n(2) flag", ["cart", "flag"]],
  ["1) cart (as in step 2) 2) flag", ["cart (as in step 2)", "flag"]],
  ["- [ ] cart\n- [ ] flag", ["cart", "flag"]],
  ["\uFEFF- cart\n- flag", ["cart", "flag"]],
  ["  - cart\n    - empty\n  - flag", ["cart\n    - empty", "flag"]],
  ["1. print:\n```\n1. a\n2. b\n```\n2. flag", ["print:\n```\n1. a\n2. b\n```", "flag"]],
  ["1. cart […] 3. readme […] 5. logo", ["cart", "readme", "logo"]],
  ["第 1、2 頁都要改", []],
  ["upgrade to 1.5 and then to 2.0", []],
  ["1. just the one", []],
  ["-v is broken\n-q too", []],
])("the items of %j", ([message, items]) => expect(textsOf(message)).toEqual(items));

test("a list without marks has an item on each line, and what introduces it is none", () => {
  const message = "# Todo\nfor today:\n fix the cart \n\nadd a flag\n---";
  expect(textsOf(message, itemsOrLinesIn)).toEqual(["fix the cart", "add a flag"]);
  expect(textAround(message, itemsOrLinesIn(message))).toEqual(["# Todo\nfor today:", "---"]);
});

test("what stands around the items is kept exactly", () => {
  const message = "Each reviewed:\n1. a\n2. b\n\nDon't touch the API.";
  expect(textAround(message, itemsIn(message))).toEqual(["Each reviewed:", "Don't touch the API."]);
});

test.for([
  ["Please do:\n- cart\nLater, when I say so:\n- delete old orders\n- migrate", true],
  ["- cart\nnot these\n- delete old orders", true],
  ["1. cart\n## Later\n2. delete old orders", true],
  ["1. cart\n2. flag\nsome day\n1. delete old orders", true],
  ["Rules:\n- no force\n- no deploys\nJobs:\n1. cart\n2. flag", true],
  ["Do:\n1. cart\n2. flag\nNot:\n- deploy", true],
  ["Do:\n1. cart\nIt broke on Monday.\n2. flag\n\nThanks", false],
  ["- cart\n\n- flag […] - docs", false],
])("whether %j has several lists", ([message, is]) => expect(hasSeveralLists(message, itemsIn(message))).toBe(is));
