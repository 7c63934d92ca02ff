import { expect, test } from "vitest";
import { DAY } from "../../team/core/time.ts";
import { readSetting, writeSetting } from "./settings.ts";

const usd = (amount) => ({ amount, unit: "usd" });
const tokens = (amount) => ({ amount, unit: "tokens" });
const price = { input: 5, output: 25, cacheRead: 0.5, cacheWrite: 6.25, longCacheWrite: 6.25 };

test.for([
  ["dailyBudget", "$20", usd(20)],
  ["dailyBudget", "US$ 1,200.50 a day", usd(1200.5)],
  ["dailyBudget", "0.05 dollars", usd(0.05)],
  ["dailyBudget", "２０美元", usd(20)],
  ["dailyBudget", "5M tokens", tokens(5e6)],
  ["dailyBudget", "2.5m tokens/day", tokens(2.5e6)],
  ["dailyBudget", "1,234 tokens", tokens(1234)],
  ["dailyBudget", "none", null],
  ["recapAt", "18:00", "18:00"],
  ["recapAt", "6 pm", "18:00"],
  ["recapAt", "12:30am", "00:30"],
  ["recapAt", "7:05", "07:05"],
  ["assumeAfter", "1 day", DAY],
  ["assumeAfter", "a day", DAY],
  ["assumeAfter", "36 h", 1.5 * DAY],
  ["assumeAfter", "2天", 2 * DAY],
  ["assumeAfter", "never", null],
  ["prices", "Opus: $5/$25/$0.5/$6.25", { opus: price }],
  ["prices", "a: 5/25/0.5/6.25; b+fast = 5/25/0.5/6.25/10", { a: price, "b+fast": { ...price, longCacheWrite: 10 } }],
])("%s reads %j, and what it writes of that", ([key, text, value]) => {
  expect(readSetting(key, text)).toEqual(value);
  for (const language of ["en", "zh-TW"]) expect(readSetting(key, writeSetting(key, value, language))).toEqual(value);
});

test.for([
  ...["20", "5M", "$0", "-$5", "$20k", "€20", "NT$600", "$1,2", "$20 a week", "lots"].map((it) => ["dailyBudget", it]),
  ...["6", "24:00", "18:60", "13 pm", "6m", "evening"].map((it) => ["recapAt", it]),
  ...["1", "0 days", "soon"].map((it) => ["assumeAfter", it]),
  ...["opus", "opus: 5/25", "opus: 5/25/x/1", "opus: 1/2/3/4/5/6", "opus: 1//3/4"].map((it) => ["prices", it]),
])("%s does not guess at %j", ([key, text]) => expect(readSetting(key, text)).toBeUndefined());
