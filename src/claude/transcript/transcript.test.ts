import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { conditionOfTranscript } from "../../team/owner/status.ts";
import { haltOf } from "./api-errors.ts";
import samples from "./stops.cases.json" with { type: "json" };
import { glanceAt, readStretch } from "./transcript.ts";

process.env.TZ = samples.hostTimeZone;
const folder = mkdtempSync(join(tmpdir(), "chief-transcript-"));
afterAll(() => rmSync(folder, { recursive: true }));

const NOW = "2026-06-01T14:10:00Z";
const jsonl = (entries) => entries.map((it) => (typeof it === "string" ? it : `${JSON.stringify(it)}\n`)).join("");
function file(...entries) {
  const path = join(folder, "session.jsonl");
  writeFileSync(path, jsonl(entries));
  return path;
}
const reply = (text, message = {}, entry = {}) => ({
  type: "assistant",
  timestamp: NOW,
  message: { model: "opus", content: [{ type: "text", text }], stop_reason: "end_turn", ...message },
  ...entry,
});
const failure = (text, entry = {}) => reply(text, { model: "<synthetic>" }, { isApiErrorMessage: true, ...entry });
const prompt = (content, kind, entry = {}) => ({
  type: "user",
  timestamp: NOW,
  message: { content },
  origin: kind && { kind },
  ...entry,
});
const progress = (...entries) => glanceAt(file(...entries)).progress;
const edges = {
  postIn: (id) => (id === "ours" ? 7 : null),
  isLaunchPrompt: (text) => text === "launch",
  keepImage: () => "",
};
const stretch = (path, from = 0) => readStretch(path, from, statSync(path).size, edges);

describe("a stop", () => {
  const limit = (phrase, resetsAt, seenAt = NOW) => ({
    text: `You've hit your limit · ${phrase}`,
    reason: "usage_limit",
    resetsAt,
    seenAt,
  });
  const worded = (reason, ...texts) => texts.map((text) => ({ text, reason, resetsAt: null, seenAt: NOW }));

  test.each([
    ...samples.cases,
    limit("resets in 2h 30m", "2026-06-01T16:40:00Z"),
    limit("resets 1\n1pm (UTC)", "2026-06-01T23:00:00Z"),
    limit("resets 11p\nm (UTC)", "2026-06-01T23:00:00Z"),
    ...worded("billing", "Upgrade to Max to use this model", "Your balance is too low for this model"),
    limit("resets in 1.5 hours", "2026-06-01T15:40:00Z"),
    limit("resets 23:00 (UTC+2)", "2026-06-01T21:00:00Z"),
    limit("resets tomorrow at noon", "2026-06-02T04:00:00Z"),
    limit("resets Thursday 9:30 AM", "2026-06-04T01:30:00Z"),
    limit("resets 4pm (UTC) · see billing", "2026-06-01T16:00:00Z"),
    limit("resets Jan 2, 9am (UTC)", "2027-01-02T09:00:00Z", "2026-12-30T00:00:00Z"),
    limit("resets 1:30am (America/New_York)", "2026-11-01T06:30:00Z", "2026-11-01T05:45:00Z"),
    ...["resets next month", "resets in 2 months", "resets 5pm CST", "resets 5pm (Mars/Base)"].map((it) =>
      limit(it, null),
    ),
    {
      ...limit("", "2026-07-01T00:00:00Z"),
      text: "API Error: 400 You have reached your specified API usage limits. You will regain access on 2026-07-01 at 00:00 UTC.",
    },
    ...worded(
      "api_error",
      "API Error: Rate limit reached",
      "Request timed out",
      "API Error: Server is temporarily limiting requests (not your usage limit)",
      "API Error: 400 messages.403.content: empty",
      "API Error: 503 authentication service unavailable",
    ),
    ...worded(
      "auth",
      "Invalid API key · Fix external API key",
      "API Error: 403 Request not allowed",
      "Your organization has disabled Claude subscription access for Claude Code",
    ),
    ...worded(
      "billing",
      "You're out of usage credits",
      "API Error: Extra usage is required for 1M context",
      "Fable 5 requires usage credits. Switch models to continue.",
      "This model now runs on usage credits · Run /usage-credits to continue or switch models with /model",
      "API Error: 400 This model is only available with paid credits",
      "Your seat type doesn't include extra usage",
      "Your usage allocation has been disabled by your admin",
      "Claude Opus is not available with the Claude Pro plan",
      "API Error: 402 no money",
    ),
    limit("buy usage credits to keep going", null),
    limit("resets 4pm (America/\n  Los_Angeles)", "2026-06-01T23:00:00Z"),
    limit("resets 11:\r\n30pm", "2026-06-01T15:30:00Z"),
    limit("resets 11pm\nAsk IT for more by Friday", "2026-06-01T15:00:00Z"),
    ...worded("context_full", "Context limit reached · /compact or /clear to continue"),
    ...worded("unknown", "Something new"),
  ])("is read from $text, but not in an ordinary reply", ({ text, seenAt, reason, resetsAt }) => {
    expect(progress(failure(text, { timestamp: seenAt })).halt).toMatchObject({
      reason,
      at: Date.parse(seenAt),
      resetsAt: resetsAt && Date.parse(resetsAt),
    });
    expect(progress(reply(text)).halt).toBeNull();
  });

  test.each([
    ["You've hit your limit · resets 4pm", "usage_limit", 1_780_400_000_000],
    ["Something new", "usage_limit", 1_780_400_000_000],
    ["Prompt is too long", "context_full", null],
    ["API Error: 529 Overloaded", "api_error", null],
  ])("with a structured reset and %j is %s", (text, reason, resetsAt) => {
    expect(progress(failure(text, { quotaLimits: { resetsAt: 1_780_400_000 } })).halt).toMatchObject({
      reason,
      resetsAt,
    });
  });

  test.each(samples.cases)("is the same wherever $text is wrapped", ({ text, seenAt }) => {
    const haltAt = (words) => haltOf({ text: words, at: Date.parse(seenAt) });
    const wrapped = [...text.matchAll(/ /g)].map(({ index }) => `${text.slice(0, index)}\n   ${text.slice(index + 1)}`);
    for (const words of [...wrapped, text.replaceAll(" ", "\r\n")]) expect(haltAt(words), words).toEqual(haltAt(text));
  });

  const invalid = (message) =>
    `API Error: 400 ${JSON.stringify({ type: "error", error: { type: "invalid_request_error", message } })}`;

  test.each([
    [invalid("Could not process image"), {}, "bad_request"],
    [invalid("tools.3.name: mcp__billing__list is invalid"), {}, "bad_request"],
    ["API Error: 400 due to tool use concurrency issues.", {}, "bad_request"],
    ["Image was too large. Try resizing the image or using a different approach.", {}, "bad_request"],
    ["Something new", { error: "invalid_request" }, "bad_request"],
    ["Something new", { error: "unknown", apiErrorStatus: 400 }, "bad_request"],
    ["API Error: 400 invalid model name", { apiErrorStatus: 400 }, "api_error"],
    ["API Error: 529 Overloaded", {}, "api_error"],
  ])("%j with %j is an API error, and the second time running is %s", (text, fields, reason) => {
    const failed = [prompt("go on", "human"), failure(text, fields)];
    expect(progress(...failed).halt.reason).toBe("api_error");
    expect(progress(...failed, ...failed).halt.reason).toBe(reason);
    expect(progress(...failed, reply("ok"), ...failed).halt.reason).toBe("api_error");
    expect(progress(failure("Request timed out"), ...failed).halt.reason).toBe("api_error");
  });

  test.each([
    ["API Error: 529 Overloaded", "529 Overloaded"],
    [invalid('The block "a" is empty'), 'The block "a" is empty'],
    ["The proxy\n  said no", "The proxy said no"],
    ["word ".repeat(500), `${"word ".repeat(19)}word…`],
    ["Credit balance is too low", undefined],
  ])("keeps the words of error %#", (text, why) => expect(progress(failure(text)).halt.why).toBe(why));

  test("lasts until the model really replies", () => {
    const stopped = [prompt("[Request interrupted by user]"), prompt("go on", "human")];
    expect(progress(...stopped).halt.reason).toBe("interrupted");
    expect(progress(...stopped, reply("ok")).halt).toBeNull();
  });
});

const usage = { input_tokens: 1, cache_creation_input_tokens: 20, cache_read_input_tokens: 300, output_tokens: 4000 };
test.each([
  ["nothing", [], 4321],
  ["a synthetic reply", [reply("x", { model: "<synthetic>", usage: { input_tokens: 0 } })], 4321],
  ["a subagent", [reply("x", { usage: { input_tokens: 9 } }, { isSidechain: true })], 4321],
  ["compaction", [{ type: "system", subtype: "compact_boundary", compactMetadata: { postTokens: 50 } }], 50],
  [
    "iterations",
    [
      reply("x", {
        usage: {
          input_tokens: 99,
          iterations: [
            { input_tokens: 5 },
            { type: "message", input_tokens: 7 },
            { type: "advisor_message", input_tokens: 87 },
          ],
        },
      }),
    ],
    7,
  ],
])("the context size after %s", (_, later, tokens) =>
  expect(progress(reply("a", { usage }), ...later).tokens).toBe(tokens),
);

test.each([
  ["no entries", [], null],
  ["a BOM and CRLF", [`\ufeff${JSON.stringify(reply("a"))}\r\n`], "a"],
  ["a raw U+2028", [reply("a\u2028b")], "a b"],
  ["a line of megabytes", [reply("a"), { type: "progress", data: "中".repeat(2 ** 20) }], "a"],
  ["damaged and half-written lines", ["null\n", '{"type":"user"\n', reply("a"), '{"type":"assistant","mess'], "a"],
  [
    "missing and backward timestamps",
    [reply("a"), reply("b", {}, { timestamp: undefined }), reply("c", {}, { timestamp: "2020-01-01T00:00:00Z" })],
    "c",
  ],
  ["several session ids", [reply("a", {}, { sessionId: "1" }), reply("b", {}, { sessionId: "2" })], "b"],
  [
    "a reply over several lines",
    [reply("", { content: [{ type: "thinking" }], stop_reason: null }), reply("a", { stop_reason: null })],
    "a",
  ],
])("reads a file with %s", (_, entries, lastMessage) =>
  expect(progress(...entries)).toMatchObject({ lastMessage, inTurn: false, halt: null }),
);

test("a half-written line is read once it is whole", () => {
  const { end } = stretch(file(reply("中"), '{"type":"assis'));
  expect(stretch(file(reply("中"), reply("b")), end).events.map((it) => it.text)).toEqual(["b"]);
});

test.each([
  ["typed", prompt("1 yes", "human"), "owner_prompt"],
  [
    "typed mid-turn",
    { type: "attachment", attachment: { type: "queued_command", prompt: "1 yes", origin: { kind: "human" } } },
    "owner_prompt",
  ],
  ["from a peer", prompt("1 yes", "peer"), "other_prompt"],
  ["without an origin", prompt("1 yes"), "other_prompt"],
  ["from auto-continue", prompt("1 yes", "auto-continuation"), "other_prompt"],
  ["from a launch argument", prompt("launch", "human"), "other_prompt"],
  ["that we posted", prompt("1 yes", "peer", { origin: { kind: "peer", msg_id: "ours" } }), "our_post"],
  ["in a subagent", prompt("1 yes", "human", { isSidechain: true }), undefined],
  ["in a tool result", prompt([{ type: "tool_result", content: "1 yes" }], "human"), "results"],
])("who counts as the owner: a prompt %s", (_, entry, kind) => expect(stretch(file(entry)).events[0]?.kind).toBe(kind));

test.each([
  [
    "<command-message>x</command-message>\n<command-name>/chief:run</command-name>\n<command-args>a\nb</command-args>",
    "/chief:run a\nb",
  ],
  ['see <pasted_content id="a1">\n$& x\n</pasted_content id="a1">', "see $& x"],
])("the owner's words come without the tags of %j", (text, typed) => {
  expect(stretch(file(prompt(text, "human"))).events[0].typed.text).toBe(typed);
});

describe("a command in the background", () => {
  const use = { type: "tool_use", id: "c1", name: "Bash", input: { command: "npm run ship" } };
  const result = (id, toolUseResult) => prompt([{ type: "tool_result", tool_use_id: id }], null, { toolUseResult });
  const begun = [reply("", { content: [use], stop_reason: "tool_use" }), result("c1", { backgroundTaskId: "b1" })];
  const task = { task_id: "b1", task_type: "local_bash" };
  const notice = (id) =>
    `<task-notification>\n<task-id>${id}</task-id>\n<status>failed</status>\n<summary>Background command</summary>`;

  test.each([
    ["outlasts its turn", reply("Started."), ["npm run ship"]],
    ["outlasts another's notice", prompt(notice("b2"), "task-notification"), ["npm run ship"]],
    ["outlasts a notice that a peer wrote", prompt(notice("b1"), "peer"), ["npm run ship"]],
    ["ends with its notice", prompt(notice("b1"), "task-notification"), []],
    ["ends when it is stopped", result("c2", { task_id: "b1", task_type: "local_bash" }), []],
    ["outlasts a look at it", result("c2", { task: { ...task, status: "running" } }), ["npm run ship"]],
    ["ends when a look finds it over", result("c2", { task: { ...task, status: "completed" } }), []],
  ])("%s", (_, later, left) => expect(progress(...begun, later).background.map((it) => it.text)).toEqual(left));

  test("is work until it ends", () => {
    const ended = [prompt(notice("b1"), "task-notification"), reply("It failed.")];
    expect(conditionOfTranscript(progress(...begun, reply("Started."))).state).toBe("working");
    expect(conditionOfTranscript(progress(...begun, ...ended)).state).toBe("idle");
  });
});

test.each([
  ["ExitPlanMode", "waiting"],
  ["AskUserQuestion", "waiting"],
  ["Bash", "working"],
])("a transcript that ends on a call of %s is %s, and is working once that is answered", (name, state) => {
  const call = reply("", { content: [{ type: "tool_use", id: "c1", name, input: {} }], stop_reason: "tool_use" });
  const answer = prompt([{ type: "tool_result", tool_use_id: "c1" }]);
  expect(conditionOfTranscript(progress(call)).state).toBe(state);
  expect(conditionOfTranscript(progress(call, answer)).state).toBe("working");
});
