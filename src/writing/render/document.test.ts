import fc from "fast-check";
import { expect, test } from "vitest";
import { bullets, code, heading, paragraph, quote, render } from "./document.ts";

const media = ["file", "chat", "terminal"];
const table = (...rows) => ({ kind: "table", rows });
const everywhere = (text) => [
  heading(text),
  paragraph(text),
  quote(text),
  code(text),
  bullets([text]),
  table(["a", "b"], [text, text]),
  { kind: "fold", summary: text, text },
  { kind: "question", number: 1, text, details: [text] },
];
const hostile = fc
  .array(
    fc.constantFrom(
      "🔴",
      "❗",
      "!!",
      "\n",
      "\r",
      "\u2028",
      "\x1b[2J",
      "\x1b",
      "\x9b",
      "\b",
      "\u202e",
      "|",
      "\\",
      "`",
      "<b>",
      " ",
      "中",
    ),
  )
  .map((it) => it.join(""));

test("no text brings in a control code or a line with the owner's mark", () => {
  const property = fc.property(
    hostile,
    fc.constantFrom(...media),
    fc.constantFrom("🔴", "❗\ufe0f", "!!"),
    (text, medium, mark) => {
      const lines = render(everywhere(text), medium, mark).split("\n");
      expect(lines.join("")).not.toMatch(/[\p{Cc}\u2028\u202e]/u);
      expect(lines.filter((it) => it.trimStart().startsWith(mark.replace("\ufe0f", "")))).toHaveLength(1);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("no text adds a row or a cell to a table", () => {
  const property = fc.property(hostile, fc.constantFrom("file", "chat"), (text, medium) => {
    const lines = render([table(["a", "b"], [text, text])], medium, "🔴").split("\n");
    expect(lines.map((it) => it.replace(/\\./g, "").split("|").length)).toEqual([4, 4, 4]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
  ["<img src=x>", "\\<img src=x>"],
  ["![a](b)", "!\\[a](b)"],
  ["&#x1F534; 1", "\\&#x1F534; 1"],
  ["`Array<T>`", "`Array<T>`"],
  ["# Done", "\\# Done"],
  ["~~~", "\\~~~"],
  ["a\n===", "a\n> \\==="],
  ["www.a.test/<b>", "www.a.test/&#60;b>"],
  ["#12 is fixed", "#12 is fixed"],
])("a file shows %j as text", (text, written) => expect(render([paragraph(text)], "file", "🔴")).toBe(written));

test.each(["file", "chat"])("nothing closes a fold in a %s", (medium) => {
  expect(render([{ kind: "fold", summary: "</summary>", text: "```\n</details>" }], medium, "🔴")).toBe(
    "<details><summary>&#60;/summary></summary>\n\n````\n```\n</details>\n````\n\n</details>",
  );
});

test("a chat gets quoted words exactly", () => {
  expect(render([quote("# a <b> [c]")], "chat", "🔴")).toBe("> # a <b> [c]");
});

test("columns line up for wide characters and uneven rows", () => {
  expect(render([table(["name", "job"], ["審查員", "✅", "x"], ["qa"])], "terminal", "🔴")).toBe(
    "name    job\n審查員  ✅   x\nqa",
  );
});

test.each([
  "`",
  "`a",
  "\\",
  "|",
  " ",
  "-",
  "中",
  "&a",
  "\x1b]",
  "\x1b[0",
  "eyJ-",
  "sk-",
  "token:'",
  "token ",
  "://a:",
  "www.",
  "curl ",
  "aB3",
  "1",
  "-----BEGIN ",
  "Bearer ",
])("renders 256 KB of %j", (unit) => {
  const text = `${unit.repeat(2 ** 18 / unit.length)}!`;
  expect(render([paragraph(text), table(["a"], [text]), paragraph("end")], "file", "🔴").slice(-3)).toBe("end");
});
