import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fuzzing, growsInProportion, pumped, textsOf } from "../../../test/support/pumping.ts";
import samples from "./answer-form.cases.json" with { type: "json" };
import { leadingYes, parseAnswers } from "./answer-form.ts";
import phrasings from "./answer-phrasings.cases.json" with { type: "json" };

const decision = (choices = [], recommended = null) => ({ kind: "decision", choices, recommended });
const approval = { ...decision(), kind: "approval" };
const formOf = (questions, mark = "🔴") => {
  const open = Object.keys(questions).map(Number);
  return { open, all: open, mark, question: (number) => questions[number] };
};
const three = formOf({ 1: decision(), 2: decision(), 3: decision() });
const four = formOf({ 1: decision(), 2: decision(), 3: decision(), 4: decision() });
const mixed = formOf({
  1: decision(["Postgres", "No cache", "Node.js 22", "Keep it, for now.", ".env", "藍色", ""]),
  2: decision(["3", "5", "8080"]),
  3: { ...decision(), kind: "task" },
  4: approval,
  5: decision(["Yes", "No"], "No, not yet"),
  12: decision(),
});

/** Such as "1=yes 2=Postgres 4!", where ! marks an approval that was not granted. */
function read(typed, form = three) {
  const parsed = parseAnswers(typed, form);
  if (!parsed.ok) return null;
  const items = parsed.items
    .toSorted((a, b) => a.number - b.number)
    .map((it) => `${it.number}=${it.choice ?? it.verdict}`);
  return [...items, ...parsed.ungranted.map((it) => `${it}!`)].join(" ");
}
const table = (groups) => Object.entries(groups).flatMap(([meaning, texts]) => texts.map((it) => [it, meaning]));

test.each([
  ...samples.cases.map((it) => ({ ...it, form: three })),
  ...phrasings.cases.map((it) => ({ ...it, form: four })),
])("reads the sample $typed", ({ typed, verdicts, form }) => {
  expect(read(typed, form)).toBe(
    verdicts &&
      Object.entries(verdicts)
        .map((it) => it.join("="))
        .join(" "),
  );
});

test.each(
  table({
    "1=yes": [
      "1yes",
      "Q1: OK",
      "question 1 - yes",
      "(1) yes",
      "1) Yep!",
      "1 → sure",
      "- 🔴 1. yes",
      "1 yes 👍",
      "１　ＹＥＳ",
      "（1）好喔",
      "第一題：可以",
      "1 好，謝謝您",
      "1 yes\n\nThanks!",
      "1 yes, no need to ask",
      "\u200e1 yes",
    ],
    "1=no": [
      "1 nope",
      "1 no thanks",
      "1 不用了",
      "1 不需要。",
      "1 no, please use Postgres",
      "1 不要，改用 8080",
      "1 no (too early)",
    ],
    "1=yes 2=no": [
      "1y 2n",
      "1 yes\r\n2 no\r\n",
      "1 yes and 2 no",
      "1 yes / 2 no",
      "1 yes; 2 no.",
      "1好，2不好",
      "1對2不對",
      "1 yes, use port 8080, 2 no",
      "1 yes, thanks 2 no",
    ],
    "1=yes 2=yes": ["1 2 yes", "1 & 2 both yes", "1和2都好", "1～2 是", "1 to 2 ok", "第1-2題 同意"],
    "1=yes 2=yes 3=yes": ["1, 2, and 3 yes", "Yes to all, thanks!", "all ok", "approve all", "全部都可以", "都好"],
    "1=no 2=no 3=no": ["no to all", "全部不要"],
  }),
)("reads %j as %s", (typed, meaning) => expect(read(typed)).toBe(meaning));

test.each([
  "",
  "thanks",
  "1",
  "1 2 3",
  "1. No. of users is wrong",
  "1. No (new) packages in this release",
  "1. Approve (or reject) the PR",
  "1. OK button is broken\n2. No",
  "1. Yes/no toggle",
  "1. N+1 queries",
  "1 no-op",
  "1 no problem",
  "1 yes if tests pass",
  "1 yes 2 maybe",
  "1 yes, 2 maybe",
  "1 yes. 2 what does it cost?",
  "1 no, use Postgres 2 yes",
  "1 yes, actually no",
  "1 yeah, no",
  "1-3 yes, no, yes",
  "1-3 yes, except 2",
  "yes to all but",
  "1 yes, 2 factor auth first",
  "1. yes 2. blue 3. red 4. green",
  "1. set retries to 2. yes",
  "2. yes 1. add tests",
  "yes to 1, 2: use Postgres",
  "yes to all?",
  "no, all of them",
  "3-1 yes",
  "1 always",
  "1 yes\nand fix the login",
  "1.2 ok",
  "第3行，有錯字",
  "1-3行",
  "1 好像不對",
  "1. 要加測試",
  "1 可以嗎",
  "1 不知道",
  "1 好，還是不要",
  "都不是",
  "> 1 yes",
])("takes %j for no answer", (typed) => expect(read(typed)).toBeNull());

// Model-labelled.
test.each([
  "1 yes, but only after the backup",
  "1 yes. once CI is green",
  "1 yes 2 yes. actually wait, hold off on 2",
  "1 yes 2 no, and hold 1 until Friday",
  "1 yes 2 yes, both only on staging",
  "1 yes, not really",
  "1 ok, I'll read it tonight",
  "1 好，如果測試過的話",
  "1 好，我看一下",
  "2 no, ask me again about the others. rest is fine",
  "on 2, put it on hold",
  "1. run the tests\n2. commit\n3. go ahead",
  "1. 打開頁面\n2. 按儲存\n3. 不行",
  "1 ok, 2 broken, 3 ok",
])("takes nothing from %j, which holds a yes back or only looks like one", (typed) => expect(read(typed)).toBeNull());

test.each([
  ["9 yes", { kind: "not_open", number: 9 }],
  ["1 no, later. 9 yes", { kind: "not_open", number: 9 }],
  ["1-9 yes", { kind: "not_open", number: 9 }],
  ["1-3 yes 2 no", { kind: "conflict", number: 2 }],
])("says why %j is unclear", (typed, doubt) => expect(parseAnswers(typed, three)).toEqual({ ok: false, doubt }));

test("keeps each answer's note and text as typed", () => {
  expect(parseAnswers("１ 不要，改用ＡＢＣ。 2 no, please wait", three).items).toEqual([
    { number: 1, verdict: "no", choice: null, note: "改用ＡＢＣ。", text: "１ 不要，改用ＡＢＣ。" },
    { number: 2, verdict: "no", choice: null, note: "please wait", text: "2 no, please wait" },
  ]);
});

test("gives free words and the rest their own part of the message", () => {
  expect(parseAnswers("1. Only the active ones 2. no. Rest is fine", three).items).toMatchObject([
    { number: 1, verdict: "text", text: "1. Only the active ones" },
    { number: 2, verdict: "no", text: "2. no." },
    { number: 3, verdict: "yes", text: "Rest is fine" },
  ]);
});

test("the rest is only what the owner was last shown", () => {
  expect(read("1 no, rest is fine", { ...three, all: [1, 2] })).toBe("1=no 2=yes");
});

test.each([
  ["yes to 5", "5=Yes"],
  ["5 do it", null],
  ["3 sounds good", null],
  ["5 is fine", null],
  ["1. postgres 3. on Monday", null],
  ["1 postgres", "1=Postgres"],
  ["1 no cache", "1=No cache"],
  ["1 no", "1=no"],
  ["1: node.js 22, 2: 8080", "1=Node.js 22 2=8080"],
  ["1 keep it, for now", "1=Keep it, for now."],
  ["1 .env", "1=.env"],
  ["1、藍色", "1=藍色"],
  ["2 5 3 done", "2=5 3=yes"],
  ["2, 3 yes", "2=yes 3=yes"],
  ["3 做好了", "3=yes"],
  ["5 yes", "5=Yes"],
  ["第十二題 好", "12=yes"],
  ["1", null],
  ["1 Postgresql", null],
  ["1 Postgres is slow", null],
  ["2.5", null],
  ["2 3,000", null],
  ["2 50", null],
  ["2 3 12 yes", null],
  ["1 done", null],
])("reads the choice or task in %j", (typed, meaning) => expect(read(typed, mixed)).toBe(meaning));

describe("an approval", () => {
  test.each(
    table({
      "4=yes": [
        "4 yes",
        "4 yes please",
        "4 yes, thank you very much!",
        "4 同意，謝謝",
        "approve 4",
        "yes to 4",
        "4 go for it",
      ],
      "4=always": ["4 always", "4 yes, always", "4 always allow", "4 一律允許"],
      "4=no": ["4 no, too risky", "no on 4", "4 don't"],
      "4!": [
        "4 yes, if the tests pass",
        "4 yes, please wait for me",
        "4 yes (staging only)",
        "4 好，但先備份",
        "4 always, on staging",
        "4 yes. 4 yes, later",
        "yes to 4, after the backup",
        "4 sounds good",
        "4 👍",
        "ok 4",
        "4 yes, for 1 commit only",
      ],
      "1=text 4!": ["4 yes, for 1 use staging"],
      "1=no 2=yes 5=yes 12=yes 4!": ["1 no, rest is fine"],
      "1=yes 2=yes 5=yes 12=yes": ["all yes except 4"],
      "3=yes 4!": ["3-4 yes"],
      "1=yes 2=yes 5=yes 12=yes 4!": ["yes to all"],
    }),
  )("reads %j as %s", (typed, meaning) => expect(read(typed, mixed)).toBe(meaning));

  // Model-labelled.
  test.each([
    "4 yes\n12. but only after the backup",
    "4 yes 12 no, and hold 4 until Friday",
    "4 yes 12 yes, on staging for both",
    "4 yes, 12 no. 以上都等備份完再做",
  ])("is not granted by %j, where words after another number reach it", (typed) =>
    expect(read(typed, mixed)).toMatch(/4!$/),
  );

  test("is never granted with a note", () => {
    const note = fc.stringMatching(/^[a-z ]{0,20}(if|when|only|after)[a-z ]{0,20}$/);
    const property = fc.property(fc.constantFrom(" ", ", ", ". ", "\n", " - "), note, (gap, text) => {
      expect([null, "4!"]).toContain(read(`4 yes${gap}${text}`, mixed));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test.each(["1. yes 4. only to staging", "for 4, use staging", "yes for 4 hours"])("takes nothing from %j", (typed) =>
    expect(read(typed, mixed)).toBeNull(),
  );

  test("is an item only as a no, or as a bare yes to its own number", () => {
    const parts = fc.constantFrom(
      ...["4 yes", "yes to 4", "ok 4", "4 fine", "4. staging", "for 4 use staging", "3-5 yes", "yes to 1-5", "4 no"],
      ...["1 yes", "1. blue", "rest is fine", "其他都可以", "all yes except 2", "if it is safe", "only once"],
    );
    const typed = fc.tuple(fc.array(parts, { minLength: 1, maxLength: 4 }), fc.constantFrom(" ", ", ", ". ", "\n"));
    const property = fc.property(typed, ([list, gap]) => {
      const item = parseAnswers(list.join(gap), mixed).items?.find((it) => it.number === 4);
      if (item && item.verdict !== "no") expect(item.text).toMatch(/^(?:[\d, ]+ yes|yes to [\d, ]+)[,.]?$/);
    });
    fc.assert(property, fuzzing(3000));
  });

  test.each([
    ["approve 4 if the tests pass", 4],
    ["4 yes and stop asking", 4],
    ["ok 4 more things", null],
    ["4 good reasons to wait", null],
  ])("%j begins with a yes to %s", (typed, number) => expect(leadingYes(typed, mixed)).toBe(number));
});

test.each([
  ["❓", "❓ 1 yes"],
  ["❗\ufe0f", "❗ 1 yes"],
  ["❗", "❗\ufe0f1 yes"],
  ["[?]", "[?] 1 yes"],
])("allows the owner's mark %s", (mark, typed) => expect(read(typed, { ...three, mark })).toBe("1=yes"));

const pieces =
  "1|2|4|9|-|,|.| | |\n|yes|no|always|all|是|不|第|題|十|(|)|🔴|thanks|Postgres|to|for|rest|fine|except|use|其他都".split(
    "|",
  );

test("never throws, and answers only open questions", () => {
  const typed = fc.oneof(fc.string({ unit: "binary" }), textsOf(pieces, 12));
  const property = fc.property(typed, (text) => {
    for (const { number } of parseAnswers(text, mixed).items ?? []) expect(mixed.open).toContain(number);
  });
  fc.assert(property, fuzzing(5000));
});

test("no answer is slow to read, up to the longest that is read at all", () => {
  const property = fc.property(
    fc.constantFrom("", "1 no, ", "1 yes ", "1. yes 2. ", "yes to "),
    pumped(pieces),
    (head, [start, unit, end]) =>
      growsInProportion((text) => parseAnswers(text, mixed), [head + start, unit, end], 7900),
  );
  fc.assert(property, { ...fuzzing(100), endOnFailure: true });
});

test.each(["9 ", "9,", "9、", " ", "(", ". ", "x - ", "thanks ", "第"])("reads a long note of %j", (unit) => {
  expect(read(`1 no, x ${unit.repeat(7900 / unit.length)}x`)).toBe("1=no");
});
