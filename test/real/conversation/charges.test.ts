import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { PostIds } from "../../../src/claude/envelope.ts";
import { claudeTraits } from "../../../src/claude/traits.ts";
import { Follower } from "../../../src/claude/transcript/follower.ts";
import { usualTranscriptPath } from "../../../src/claude/transcript/transcript.ts";
import { billed } from "../../../src/stage/endpoint.ts";
import { say, together } from "../../../src/stage/steps.ts";
import { noProgress } from "../../../src/team/sessions/progress.ts";
import { call, heldStep, startRig, until } from "../../rig/index.ts";

const sum = (items, of) => items.reduce((total, item) => total + of(item), 0);

const delegate = (prompt, options) =>
  call("Agent", { description: "Help", prompt, subagent_type: "general-purpose", ...options });

function dollarsOf({ model, usage }) {
  const price = claudeTraits.priceOf(model);
  const tokens = { ...usage, cacheWrite: usage.cacheWrite - usage.longCacheWrite };
  return sum(Object.keys(price), (kind) => tokens[kind] * price[kind]) / 1e6;
}

test("the charges of a session, its subagents and its compaction come to what Claude Code itself counts", async () => {
  const rig = await startRig();
  const chat = await rig.desktop("builder", { args: ["--allowedTools", "Agent"] });
  const listed = { ...chat.record(), config: rig.config };
  const follower = new Follower(new PostIds("team"), rig.root);
  const charges = new Map();
  let session = { id: chat.id(), bookmark: null, progress: noProgress, memberSince: listed.startedAt };
  function read() {
    const reading = follower.read(session, listed);
    for (const charge of reading?.charges ?? []) if (!charges.has(charge.key)) charges.set(charge.key, charge);
    if (reading) session = { ...session, bookmark: reading.bookmark };
    return [...charges.values()];
  }

  const cache_creation = { ephemeral_5m_input_tokens: 300, ephemeral_1h_input_tokens: 400 };
  const advice = { type: "advisor_message", model: "claude-fable-5-2", input_tokens: 7000, output_tokens: 700 };
  const uncached = { cache_read_input_tokens: 0, cache_creation_input_tokens: 0 };
  const late = heldStep();
  rig.model.on(
    chat,
    "Get going",
    billed(together(say("I will."), say("With help."), delegate("outer task", { run_in_background: true })), {
      output_tokens: 201,
      cache_creation_input_tokens: 700,
      cache_creation,
    }),
    billed(say("Under way."), { output_tokens: 202, speed: "fast", inference_geo: "us" }),
  );
  rig.model.onSubagent(
    "outer task",
    late.step(),
    billed(together(say("Outer"), say("done.")), { output_tokens: 302, iterations: [{ ...advice, ...uncached }] }),
  );
  rig.model.onSubagent("inner task", billed(say("Inner done."), { output_tokens: 401, input_tokens: 90_000 }));
  await chat.type("Get going");
  await until("the session's own replies are charged", () => sum(read(), (it) => it.usage.output) === 403);
  late.release(billed(delegate("inner task", { model: "haiku", run_in_background: false }), { output_tokens: 301 }));
  await rig.model.heard(chat, "task-notification");
  await chat.type("/compact");
  await chat.shows("compact_boundary");
  await chat.close();

  const path = usualTranscriptPath(listed);
  const lines = readFileSync(path, "utf8").trimEnd().split("\n");
  const { totalCostUSD, modelUsage } = lines.map((it) => JSON.parse(it)).findLast((it) => it.type === "cost-state");
  const all = read();
  const ours = (kind) => sum(all, (it) => it.usage[kind]);
  const theirs = (field) => sum(Object.values(modelUsage), (it) => it[field]);
  expect(ours("input")).toBe(theirs("inputTokens"));
  expect(ours("output")).toBe(theirs("outputTokens"));
  expect(ours("cacheRead")).toBe(theirs("cacheReadInputTokens"));
  expect(ours("cacheWrite")).toBe(theirs("cacheCreationInputTokens"));
  expect(ours("longCacheWrite")).toBe(400);
  expect(sum(all, dollarsOf)).toBeCloseTo(totalCostUSD, 9);
  expect(new Set(all.map((it) => it.model.replace(/^claude-|(-\d+)+/g, "")))).toEqual(
    new Set(["opus", "opus+fast+us", "fable", "haiku+long"]),
  );

  const { usage } = await rig.json("peek", path);
  expect(usage).toEqual({ input: 3000, output: 453, cacheRead: 60_000, cacheWrite: 700 });
});
