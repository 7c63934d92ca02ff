import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { fuzzing, growsInProportion, pumped, textsOf } from "../../../test/support/pumping.ts";
import { scratchFolder } from "../../../test/support/scratch.ts";
import { conditionOfTranscript } from "../../team/owner/status.ts";
import { sessionJson } from "../../writing/owner/status-json.ts";
import { parseEntry } from "./entries.ts";
import { eventOf } from "./events.ts";
import { firstPromptIn, glanceAt } from "./transcript.ts";

const pieces = [
  ...["command-name", "command-message", "command-args", "cross-session-message"].flatMap((it) => [
    `<${it}>`,
    `</${it}>`,
  ]),
  ...['<pasted_content id="a">\n', '\n</pasted_content id="a">', "[Request interrupted by user", "]", "\n", " ", "\0"],
  ..."usage limit|resets |in |Feb 30|9|99999999999|d|pm|:|(Asia/Tokyo)|UTC+99|2026-13-45|\\||git |commit|字".split(
    /(?<!\\)\|/,
  ),
];
const text = textsOf(pieces, 8);
/** What a field usually holds, and now and then anything at all. */
const mostly = (usual) => fc.oneof({ weight: 6, arbitrary: usual }, fc.jsonValue({ maxDepth: 1 }));
const oneOf = (...values) => mostly(fc.constantFrom(...values));
const some = (fields) => mostly(fc.record(fields, { requiredKeys: [] }));
const number = oneOf(0, -1, 1.5, 1e9, 1e13, 1e16, 1e308);

const input = some({ command: mostly(text), file_path: mostly(text), to: mostly(text), message: mostly(text) });
const block = some({
  type: oneOf("text", "tool_use", "tool_result", "image"),
  text: mostly(text),
  name: oneOf("Bash", "PowerShell", "Edit", "SendMessage"),
  input,
  id: oneOf("a"),
  tool_use_id: oneOf("a"),
});
const content = mostly(fc.oneof(text, fc.array(block, { maxLength: 3 })));
const origin = some({ kind: oneOf("human", "peer"), msg_id: oneOf("a"), members: oneOf([], [{ body: "" }]) });
const entry = fc.record({
  type: oneOf("user", "assistant", "assistant", "attachment", "system"),
  subtype: oneOf("compact_boundary", "turn_duration"),
  timestamp: oneOf("2026-06-01T14:10:00Z", "+275760-09-13T00:00:00Z", "-271821-04-20T00:00:00Z", "soon"),
  cwd: oneOf("/p", "", "C:\\p", "\0"),
  isApiErrorMessage: mostly(fc.boolean()),
  quotaLimits: some({ resetsAt: number }),
  origin,
  message: some({ content, stop_reason: oneOf("end_turn", null), usage: some({ input_tokens: number }) }),
  attachment: some({ type: oneOf("queued_command", "hook_additional_context"), prompt: content, origin }),
});
const line = fc.oneof(
  { weight: 8, arbitrary: entry.map((it) => Buffer.from(`${JSON.stringify(it)}\n`)) },
  fc.tuple(entry, fc.nat(300)).map(([it, length]) => Buffer.from(JSON.stringify(it)).subarray(0, length)),
  fc.uint8Array(),
);

test("any file can be read as a transcript, and what it says can be shown", () => {
  const path = join(scratchFolder(), "session.jsonl");
  const property = fc.property(fc.array(line, { maxLength: 4 }), (lines) => {
    writeFileSync(path, Buffer.concat(lines));
    firstPromptIn(path);
    const { progress } = glanceAt(path);
    const view = { name: "a", condition: conditionOfTranscript(progress), progress, session: null, restart: null };
    expect(sessionJson(view, "en").state).toMatch(/^(working|idle|stopped)$/);
    expect(Number.isSafeInteger(progress.halt?.resetsAt ?? 0)).toBe(true);
  });
  fc.assert(property, fuzzing(500));
});

test("a call nested deeper than the stack is passed over, and the transcript goes on", () => {
  const path = join(scratchFolder(), "session.jsonl");
  const said = (block) => `{"type":"assistant","message":{"content":[${block}]}}\n`;
  const deep = `{"type":"tool_use","input":{"a":${"[".repeat(100_000)}${"]".repeat(100_000)}}}`;
  writeFileSync(path, said(deep) + said('{"type":"text","text":"After"}'));
  expect(glanceAt(path).lastLines).toEqual(["After"]);
});

test("no prompt or error is slow to read", () => {
  const edges = { postIn: () => null, isLaunchPrompt: () => false };
  const read = (content) => {
    for (const rest of [{ type: "user" }, { type: "assistant", isApiErrorMessage: true }])
      eventOf(parseEntry(JSON.stringify({ ...rest, message: { content } })), "id", 1e12, edges);
  };
  const examples = [
    [["", '<pasted_content id="a">\n', ""]],
    [["<command-message>", " ", ""]],
    [["<command-name>", "</command-name><command-args>", " "]],
  ];
  const property = fc.property(pumped(pieces), (it) => growsInProportion(read, it, 2 ** 18));
  fc.assert(property, { ...fuzzing(50), examples, endOnFailure: true });
});

test("the measure of slowness does tell a square from a line", () => {
  let user = 0;
  const clock = vi.spyOn(process, "cpuUsage").mockImplementation(() => ({ user, system: 0 }));
  onTestFinished(() => clock.mockRestore());
  const isProportional = (cost) => growsInProportion(({ length }) => (user += cost(length)), ["", "x", ""], 1600);
  expect([isProportional((length) => 1600 * length), isProportional((length) => length ** 2)]).toEqual([true, false]);
});
