import fc from "fast-check";
import { expect, test } from "vitest";
import { charterChanges } from "../../team/charter/changes.ts";
import { defaultSettings } from "../../team/core/default-settings.ts";
import { tidy } from "../render/safe-text.ts";
import { isOurCharter, readCharter } from "./read.ts";
import { writeCharter } from "./write.ts";

const charter = {
  members: [
    { name: "builder", job: "Writes code", model: "opus" },
    { name: "審查員", job: "審查", model: "default" },
  ],
  settings: { ...defaultSettings, restarts: "chief", desk: false },
  checks: [{ name: "test", command: "npm test" }],
  permissions: [{ sentence: "Members may install packages." }],
};
const clean = writeCharter(charter, null);
const rows = (change) => (text) => text.replace(/^\|(.*)\|$/gm, (_, row) => change(row.split("|")));

test("what is written reads back the same, also over an older file", () => {
  const piece = fc.constantFrom(
    ...'|\\<>[]&*`"_#-｜ 中a',
    "**",
    "```",
    "<!--",
    "-->",
    "<!-- chief-of-staff charter, format 9",
  );
  const text = fc.tuple(fc.array(piece), fc.array(piece)).map(([a, b]) => tidy(`${a.join("")}x${b.join("")}`));
  const member = fc.record({
    name: fc.constantFrom("name", "dev", "測試"),
    job: fc.oneof(text, fc.constant("job")),
    model: text,
  });
  const any = fc.record({
    members: fc.uniqueArray(member, { selector: (it) => it.name, maxLength: 3 }),
    settings: fc
      .record({ language: fc.constantFrom("en", "zh-TW"), mark: text, allClear: text, desk: fc.boolean() })
      .map((it) => ({ ...defaultSettings, ...it })),
    checks: fc.array(fc.record({ name: fc.constant("test"), command: text }), { maxLength: 1 }),
    permissions: fc
      .uniqueArray(text, { maxLength: 3 })
      .map((all) =>
        all.map((sentence, index) => (index ? { sentence, scope: { kind: "push", command: sentence } } : { sentence })),
      ),
  });
  const property = fc.property(any, fc.constantFrom(null, clean), (it, existing) => {
    expect(readCharter(writeCharter(it, existing))).toEqual({ ok: true, charter: it });
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each(
  Object.entries({
    "colour codes": (text) => text.replace(/^## .*$/gm, "\x1b[1m$&\x1b[0m"),
    CRLF: (text) => text.replaceAll("\n", "\r\n"),
    "a BOM": (text) => `\ufeff${text}`,
    capitals: (text) => text.replace(/^(?!.*\.md).*$/gm, (line) => line.toUpperCase()),
    "wide spacing": (text) => text.replaceAll(" ", " \u00a0"),
    "blank rows": rows((cells) => `|${cells.join("|")}|\n| | |\n`),
    "reversed columns": rows((cells) => `|${cells.reverse().join("|")}|`),
    "no outer pipes": rows((cells) => cells.join("|")),
    "full-width pipes": rows((cells) => `｜${cells.join("｜")}｜`),
    "bold names": (text) => text.replace("builder ", "**builder**"),
    "underlined headings": (text) => text.replace(/^## (.*)$/gm, "$1\n-----"),
    "a subheading": (text) => text.replace("| 審查員", "\n### Review\n\n- my note\n\n| 審查員"),
    "prose that starts with #": (text) => text.replace("## Settings\n", "## Settings\n\n#1 rule is care.\n"),
    "a fence in a fence": (text) => text.replace("## Team\n", "## Team\n````\n```\n| x | y |\n````\n"),
    "a rule after the permissions": (text) => text.replace("packages.\n", "packages.\n---\n"),
    "a wrapped permission": (text) => text.replace("may install", "may\n  install"),
  }),
)("a file with %s means the same", (_, change) => {
  expect(change(clean)).not.toBe(clean);
  expect(charterChanges(charter, readCharter(change(clean)).charter)).toEqual([]);
});

test.each([
  ["| 審查員", "| tester |", "short_row"],
  ["| 審查員", "| a | b | c | d |", "short_row"],
  ["| 審查員", "- tester: tests", "short_row"],
  ["| 審查員", "1. tester: tests", "short_row"],
  ["| 審查員", "| Builder | again |", "bad_name"],
  ["| 審查員", "| owner | rules |", "bad_name"],
  ["| Desk", "| Dsek | no |", "unknown_setting"],
  ["| Desk", "| Desk | perhaps |", "bad_value"],
  ["| Desk", "| restarts | owner |", "repeated_setting"],
  ["| Desk", "Desk: no", "short_row"],
  ["| Desk", "<<<<<<< HEAD", "conflict_markers"],
  ["## Team", "<!-- chief-of-staff charter, format 99 -->", "newer_format"],
])("before %j, the line %j is named as %s", (anchor, added, kind) => {
  const lines = clean.split("\n");
  const index = lines.findIndex((it) => it.startsWith(anchor));
  expect(readCharter(lines.toSpliced(index, 0, added).join("\n")).fault).toMatchObject({ kind, line: index + 1 });
});

test("someone else's document is no charter", () => {
  expect(readCharter("# Notes\n\n## Team\n\nWe are three.").fault).toEqual({ kind: "no_team_table", line: 3 });
  expect([isOurCharter("## Team\n| ann | cook |"), isOurCharter(clean)]).toEqual([false, true]);
});

test("rewriting keeps the owner's prose and line endings", () => {
  const annotate = (text) =>
    `${text.replace("## Team\n", "## Team\n\nWe are small.\n<!-- ask Ann -->\n")}\n## Mine\n\n| a | b |\n`.replaceAll(
      "\n",
      "\r\n",
    );
  const changed = { ...charter, members: charter.members.slice(1), permissions: [] };
  expect(writeCharter(charter, annotate(clean))).toBe(annotate(clean));
  expect(writeCharter(changed, annotate(clean))).toBe(annotate(writeCharter(changed, null)));
});

test("rewriting leaves a table that did not change as the owner made it", () => {
  const team = "## Team\n|Name|Job|Notes|\n|-|-|-|\n|dev|codes|my favourite|\n";
  const changed = { ...readCharter(team).charter, settings: charter.settings };
  const text = writeCharter(changed, team);
  expect(text).toContain(team);
  expect(readCharter(text).charter).toEqual(changed);
});

test("reads a cell of 128,000 backslashes", () => {
  expect(readCharter(`## Team\n| a | ${"\\".repeat(128_000)} |`).charter.members[0].job).toHaveLength(64_000);
});

test.each([
  ["shipit submit *, make publish", ["shipit submit *", "make publish"]],
  ["`shipit submit *`、`./ship_all.sh --to prod*`", ["shipit submit *", "./ship_all.sh --to prod*"]],
  ["None", []],
])("the gated commands %s are read, and written back the same", (typed, gatedCommands) => {
  const edited = clean.replace(/(Other commands that need my approval +\| )none/, `$1${typed}`);
  const wanted = { ok: true, charter: { ...charter, settings: { ...charter.settings, gatedCommands } } };
  expect(readCharter(edited)).toEqual(wanted);
  expect(readCharter(writeCharter(wanted.charter, clean))).toEqual(wanted);
});

test("a permission's conditions are written and read back, and one that code cannot enforce is a fault", () => {
  const permissions = [{ sentence: "Push", scope: { member: "builder", kind: "push", when: ["reviewed", "tested"] } }];
  const text = writeCharter({ ...charter, permissions }, null);
  expect(readCharter(text).charter.permissions).toEqual(permissions);
  for (const [sound, unsound] of [
    ["tested", "pretty"],
    ["kind: push", "kind: deploy"],
  ])
    expect(readCharter(text.replace(/^- Push .*/m, (line) => line.replace(sound, unsound))).ok).toBe(false);
});
