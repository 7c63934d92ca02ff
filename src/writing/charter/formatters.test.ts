// The formatted lines are what Prettier 3 and remark 15 make of the originals.
import { expect, test } from "vitest";
import { defaultSettings } from "../../team/core/default-settings.ts";
import { readCharter } from "./read.ts";
import { writeCharter } from "./write.ts";

const charterWith = (more) => ({
  members: [{ name: "builder", job: "Writes code", model: "opus" }],
  settings: defaultSettings,
  checks: [],
  permissions: [],
  ...more,
});
const withCheck = (command) => charterWith({ checks: [{ name: "test", command }] });
const TEAM = "## Team\n| builder | Writes code | opus |\n";
const commandIn = (cell, confirmed?) =>
  readCharter(`${TEAM}## Checks\n| test | ${cell} |`, confirmed && withCheck(confirmed)).charter.checks[0].command;
const read = (lines, permissions = []) =>
  readCharter(`${TEAM}## Standing permissions\n\n${lines}`, charterWith({ permissions }));
const push = { sentence: "Push your own branches", scope: { member: "builder", command: "git push origin feature/*" } };

test.each([
  ["npm test && npm run lint_all", "npm test && npm run lint_all"],
  ["npx jest src/__tests__", "`npx jest src/__tests__`"],
  ["grep 'a\\.b' *.ts | tail", "`grep 'a\\.b' *.ts \\| tail`"],
  ["curl https://example.com", "`curl https://example.com`"],
  ["echo `ls *` __a__", "echo `ls *` \\_\\_a\\_\\_"],
])("the check %s is written as %s, which formatters leave alone", (command, cell) => {
  expect(writeCharter(withCheck(command), null)).toContain(`| ${cell} |`);
  expect(commandIn(cell)).toBe(command);
});

test.each([
  ["ls \\*.ts a_b\\_ \\~/x \\[a]\\(b)", "ls *.ts a_b_ ~/x [a](b)"],
  ["a &amp;&amp; b &gt;&#x20;c &#38; \\&lt; &constructor;", "a && b > c & &lt; &constructor;"],
  [
    "curl <https://example.com/a_b> [www.example.com](http://www.example.com)",
    "curl https://example.com/a_b www.example.com",
  ],
  ["npm test | tail || true", "npm test | tail || true"],
  ["find . -exec grep 'a\\.b' {} \\;", "find . -exec grep 'a\\.b' {} \\;"],
  ['"a" && "b"', '"a" && "b"'],
])("the cell %s is the command %s", (cell, command) => expect(commandIn(cell)).toBe(command));

test.each([
  ["npx jest src/__tests__", "npx jest src/**tests**"],
  ["eslint **/*.ts src/*/a/*.js", "eslint **/_.ts src/_/a/*.js"],
  ["__run__", "**run**"],
  ["grep a\\.b", "grep a.b"],
])("the confirmed %s, unescaped in the file and formatted to %s, is no change", (command, cell) => {
  expect(commandIn(cell, command)).toBe(command);
});

test.each([
  ["rm build_", "rm build*", "rm build*"],
  ["grep a.b", "grep a\\.b", "grep a\\.b"],
  ["npx jest src/__tests__", "`npx jest src/**tests**`", "npx jest src/**tests**"],
])("an edit of the confirmed %s to %s is seen", (confirmed, cell, command) => {
  expect(commandIn(cell, confirmed)).toBe(command);
});

test.each([
  "- Push your own branches [member: builder; command: `git push origin feature/*`]",
  "- Push your own branches [member：builder；command: git push origin feature/*]",
  "- Push your own branches［member：builder，command：git push origin feature/*］",
  "- Push your own branches【member：builder；command：git push origin feature/*】",
  "* Push your own branches \\[member: builder; command: git push origin feature/\\*]",
  "+ Push your own branches \\[member: builder; command: git push origin feature/\\*\\]",
  "1. Push your own\n   branches \\[member:\n   builder; command:\n   `git push origin feature/*`]\n\n***",
])("%j has the same scope", (lines) => expect(read(lines).charter.permissions).toEqual([push]));

test("Chinese may be wrapped anywhere, and may list conditions its own way", () => {
  expect(read("- 審查過\n  就推送［when：reviewed、tested］").charter.permissions).toEqual([
    { sentence: "審查過就推送", scope: { kind: "push", when: ["reviewed", "tested"] } },
  ]);
});

test.each(["- Push \\[kind: pish]", "- Push \\[kind: push].", "- Push ［kind：push", "- Push [member: a kind: push]"])(
  "%s is a fault, and no rule",
  (line) => expect(read(line).fault.kind).toBe("bad_scope"),
);

test.each([
  "Never write [kind: push]",
  "別寫［command：ls］",
  "Say `[`kind: push]",
  "Say \\[kind: push]",
  "Say \\［kind: push]",
])("the sentence %s stays prose, with or without a scope after it", (sentence) => {
  const charter = charterWith({ permissions: [{ sentence }, { sentence, scope: { command: sentence } }] });
  expect(readCharter(writeCharter(charter, null)).charter).toEqual(charter);
});

test.each([
  ["- Never write \\[kind: push]", { sentence: "Never write [kind: push]" }],
  ["- Push _/x [command: git push origin _/x]", { sentence: "Push */x", scope: { command: "git push origin */x" } }],
  ["- Push _now_ [command: `git push *`]", { sentence: "Push *now*", scope: { command: "git push *" } }],
])("%s is the confirmed permission that it came from", (line, permission) => {
  expect(read(line, [permission]).charter.permissions).toEqual([permission]);
});

test("an earlier release's escaped bracket in mid-sentence is prose, and unescaping a scope is an edit", () => {
  expect(read("- See \\[member: ann] first").charter.permissions).toEqual([{ sentence: "See [member: ann] first" }]);
  expect(read("- Push [kind: push]", [{ sentence: "Push [kind: push]" }]).charter.permissions[0].scope.kind).toBe(
    "push",
  );
});
