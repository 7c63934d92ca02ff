import { expect, test } from "vitest";
import { readableArguments, shortenedArguments } from "./arguments.ts";

test.each([
  [{ url: "https://shop.test", depth: 2, follow: true }, "url: https://shop.test\ndepth: 2\nfollow: true"],
  [{ body: "hello\nto: everyone", to: "ann" }, "body:\n  hello\n  to: everyone\nto: ann"],
  [{ edits: [{ old: "a", new: "" }], tags: [] }, 'edits:\n  1:\n    old: a\n    new: ""\ntags: []'],
  [{ "a\nb": null }, '"a\\nb": null'],
])("the arguments %j read as lines, in which no value can pass for a name", (input, lines) => {
  expect(readableArguments(JSON.stringify(input))).toBe(lines);
  expect(shortenedArguments(input)).toBe(lines);
});

test.each(["git push", '{"cut":"sho…', "{ echo a; }"])("%s is left as it is", (text) => {
  expect(readableArguments(text)).toBe(text);
});

test.each(["row\n".repeat(50), "word ".repeat(900)])(
  "a long argument is cut after the short ones, and says so",
  (content) => {
    const text = shortenedArguments({ content, file_path: "rows.csv" });
    expect(text).toMatch(/^file_path: rows\.csv\ncontent:.*…$/s);
    expect(text.length).toBeLessThan(content.length + 100);
  },
);
