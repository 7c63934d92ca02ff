import { appendFileSync, mkdirSync, renameSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.ts";
import { HOUR, MINUTE } from "../../team/core/time.ts";
import { noProgress } from "../../team/sessions/progress.ts";
import { PostIds } from "../envelope.ts";
import { tokensIn } from "./charges.ts";
import { Follower } from "./follower.ts";
import { usualTranscriptPath } from "./transcript.ts";

const MODEL = "claude-opus-5-6";
const jsonl = (entries) => entries.map((it) => (typeof it === "string" ? it : `${JSON.stringify(it)}\n`)).join("");
const line = (id, output, { usage = {}, model = MODEL, ...entry } = {}) => ({
  type: "assistant",
  timestamp: "2026-06-01T14:10:00Z",
  message: { id, model, content: [], usage: { input_tokens: 100, output_tokens: output, ...usage } },
  ...entry,
});

function append(path, ...entries) {
  mkdirSync(dirname(path), { recursive: true });
  appendFileSync(path, jsonl(entries));
}

function age(path, ms) {
  const then = new Date(Date.now() - ms);
  utimesSync(path, then, then);
}

function moveClock(ms) {
  vi.setSystemTime(Date.now() + ms);
  onTestFinished(() => void vi.useRealTimers());
}

/** A member that is followed as the service does it, with each key counted once in `counted`. */
function member(counted = new Map()) {
  const config = scratchFolder();
  const newFollower = () => new Follower(new PostIds("team"), join(config, "images"));
  const it = {
    counted,
    follower: newFollower(),
    listed: { config, pid: process.pid, sessionId: "s", cwd: "/shop", startedAt: 0, sessionSince: 0 },
    session: { id: "s", bookmark: null, progress: noProgress, memberSince: Date.now() - HOUR },
    path: () => usualTranscriptPath(it.listed),
    beside: (name) => it.path().replace(/\.jsonl$/, `/subagents/${name}`),
    write: (...entries) => append(it.path(), ...entries),
    look: () => it.follower.read(it.session, it.listed),
    restart() {
      it.follower = newFollower();
    },
    /** Reads until there is nothing new, and returns the input and the output so far. */
    used() {
      for (let reading = it.look(); reading; reading = it.look()) {
        for (const charge of reading.charges) if (!counted.has(charge.key)) counted.set(charge.key, charge);
        it.session = { ...it.session, bookmark: reading.bookmark };
      }
      const sum = (kind) => [...counted.values()].reduce((total, { usage }) => total + usage[kind], 0);
      return [sum("input"), sum("output")];
    },
    byModel() {
      it.used();
      return [...counted.values()].map(({ model, usage }) => [model, usage.input]);
    },
  };
  it.write({ type: "user", message: { content: "Go" } });
  return it;
}

describe("a session's own transcript", () => {
  test("a reply is charged once, with its time, its model and each kind of token", () => {
    const it = member();
    const cache_creation = { ephemeral_1h_input_tokens: 30 };
    const usage = { cache_read_input_tokens: 2000, cache_creation_input_tokens: 70, cache_creation };
    it.write(line("a", 5, { usage }), line("a", 5, { usage }));
    expect(it.look().charges).toEqual([
      {
        key: "a",
        at: Date.parse("2026-06-01T14:10:00Z"),
        model: MODEL,
        usage: { input: 100, output: 5, cacheRead: 2000, cacheWrite: 70, longCacheWrite: 30 },
      },
    ]);
  });

  test("the sum is the same wherever the writing, the service and the bookmark break off", () => {
    const inline = { isSidechain: true };
    const text = jsonl([line("a", 1), line("b", 2, inline), line("a", 40), line("b", 7, inline), line("a", 300)]);
    for (const losesBookmark of [false, true]) {
      for (let cut = 0; cut < text.length; cut += 37) {
        const it = member();
        it.write(text.slice(0, cut));
        it.used();
        it.restart();
        if (losesBookmark) it.session = { ...it.session, bookmark: "{" };
        it.write(text.slice(cut));
        expect(it.used(), `cut at ${cut}`).toEqual([200, 307]);
      }
    }
  });

  test("a bookmark from before charges were read keeps its place", () => {
    const it = member();
    it.write(line("a", 5));
    const { carried: _, subagents: __, ...old } = JSON.parse(it.look().bookmark);
    it.session = { ...it.session, bookmark: JSON.stringify(old) };
    it.write(line("b", 7));
    expect(it.used()).toEqual([100, 7]);
  });

  test("errors, synthetic replies, a result's summary of a subagent and damaged counts cost nothing", () => {
    const it = member();
    it.write(
      line("a", 5, { model: "<synthetic>" }),
      line("b", 5, { isApiErrorMessage: true }),
      { type: "user", toolUseResult: { usage: { input_tokens: 9 } } },
      '{"type":"assistant","message":{"usage":{\n',
      line("c", -5, { usage: { input_tokens: "many" } }),
      line("d", 7),
    );
    expect(it.used()).toEqual([100, 7]);
  });

  test("replies with no id are told apart by their lines", () => {
    const it = member();
    it.write(line(undefined, 1, { uuid: "x" }), line(undefined, 1, { uuid: "y" }), line(undefined, 2));
    expect(it.used()).toEqual([300, 4]);
  });

  test("a fork's copies add nothing, and a blanked copy hides nothing", () => {
    const original = member();
    const fork = member(original.counted);
    const copied = [line("a", 1), line("a", 30)];
    original.write(...copied, line("b", 400));
    fork.write(...copied, line("b", 0, { usage: { input_tokens: 0 } }), line("c", 5000));
    fork.used();
    expect(original.used()).toEqual([300, 5430]);
  });

  test("a rewritten file adds only what is new in it", () => {
    const it = member();
    it.write(line("a", 9), line("b", 1));
    it.used();
    writeFileSync(it.path(), jsonl([line("b", 1), line("b", 20), line("c", 300)]));
    expect(it.used()).toEqual([300, 329]);
  });

  const iteration = (type, input_tokens, rest = {}) => ({ type, input_tokens, output_tokens: 1, ...rest });

  test("an advisor and a compaction are charged beside the reply, whose own iterations are in its total", () => {
    const it = member();
    const iterations = [
      iteration("compaction", 5000),
      iteration("message", 40),
      iteration("advisor_message", 700, { model: "claude-fable-5-2" }),
      iteration("message", 60),
    ];
    it.write(line("a", 2, { usage: { iterations } }), line("a", 2, { usage: { iterations } }));
    expect(it.byModel()).toEqual([
      [MODEL, 5000],
      ["claude-fable-5-2", 700],
      [MODEL, 100],
    ]);
  });

  test("after a fallback, a declined attempt is charged if it wrote anything", () => {
    const it = member();
    const iterations = [
      iteration("message", 90, { model: "silent", output_tokens: 0 }),
      iteration("message", 95, { model: "halfway" }),
      iteration("fallback_message", 100, { model: "willing" }),
    ];
    it.write(line("a", 1, { usage: { iterations } }));
    expect(it.byModel()).toEqual([
      ["halfway", 95],
      ["willing", 100],
    ]);
  });

  test("what changes the price is in the model's name", () => {
    const it = member();
    it.write(
      line("a", 1, { usage: { speed: "fast", inference_geo: "us" } }),
      line("b", 1, { model: "claude-haiku-5-5", usage: { speed: "standard", cache_read_input_tokens: 99_901 } }),
    );
    expect(it.byModel().map(([model]) => model)).toEqual([`${MODEL}+fast+us`, "claude-haiku-5-5+long"]);
  });
});

describe("subagents", () => {
  test("are charged while the session's own file is still, at any depth, and whole lines only", () => {
    const it = member();
    expect(it.used()).toEqual([0, 0]);
    const last = jsonl([line("a", 20)]);
    append(it.beside("agent-a.jsonl"), line("a", 1), last.slice(0, -1));
    expect(it.used()).toEqual([100, 1]);
    append(it.beside("agent-a.jsonl"), "\n");
    expect(it.used()).toEqual([100, 20]);
    append(it.beside("workflows/w/agent-b.jsonl"), line("b", 300));
    append(it.beside("workflows/w/journal.jsonl"), line("no reply", 4000));
    expect(it.used()).toEqual([200, 320]);
  });

  test("are found again if their reading was not stored", () => {
    const it = member();
    it.used();
    append(it.beside("agent-a.jsonl"), line("a", 5));
    expect(it.look().charges).toHaveLength(1);
    expect(it.used()).toEqual([100, 5]);
  });

  test("move with their session, and are not read again", () => {
    const it = member();
    append(it.beside("agent-a.jsonl"), line("a", 1));
    it.used();
    const before = dirname(it.path());
    it.listed = { ...it.listed, cwd: "/worktree" };
    renameSync(before, dirname(it.path()));
    append(it.beside("agent-a.jsonl"), line("a", 20));
    expect(it.look().charges).toMatchObject([{ usage: { input: 0, output: 19 } }]);
  });

  test("survive a rewrite and a lost bookmark", () => {
    const it = member();
    append(it.beside("agent-a.jsonl"), line("a", 1));
    it.used();
    writeFileSync(it.beside("agent-a.jsonl"), jsonl([line("b", 300), line("a", 1), line("a", 20)]));
    expect(it.used()).toEqual([200, 320]);
    it.session = { ...it.session, bookmark: null };
    expect(it.used()).toEqual([200, 320]);
  });

  test("that ended before their session joined are not read", () => {
    const it = member();
    append(it.beside("agent-a.jsonl"), line("a", 5));
    age(it.beside("agent-a.jsonl"), 2 * HOUR);
    expect(it.used()).toEqual([0, 0]);
  });

  test("by the hundred leave the bookmark small, and an old one that is resumed is found by a sweep", () => {
    const it = member();
    for (let n = 0; n < 300; n++) {
      append(it.beside(`agent-${n}.jsonl`), line(`m${n}`, 1));
      age(it.beside(`agent-${n}.jsonl`), 50 * MINUTE - n * 1000);
    }
    expect(it.used()).toEqual([30_000, 300]);
    expect(it.session.bookmark.length).toBeLessThan(6000);
    append(it.beside("agent-0.jsonl"), line("resumed", 50));
    expect(it.look(), "a look at rest does not go through old files").toBeNull();
    moveClock(MINUTE);
    expect(it.used()).toEqual([30_100, 350]);
  });

  test("are found after the clock has been put back", () => {
    const it = member();
    it.used();
    moveClock(-3 * HOUR);
    append(it.beside("agent-a.jsonl"), line("a", 5));
    age(it.beside("agent-a.jsonl"), 0);
    expect(it.used()).toEqual([100, 5]);
  });

  test("in a folder that cannot be listed hold nothing up", () => {
    const it = member();
    append(dirname(it.beside("any")), "a file");
    it.write(line("a", 5));
    expect(it.used()).toEqual([100, 5]);
  });
});

test("a compaction is charged to the model that it was sent to, in an earlier reading", () => {
  const it = member();
  const record = (uuid, part) =>
    append(it.beside("model-calls/calls.jsonl.record"), {
      type: "attachment",
      uuid,
      attachment: { type: "model_call", source: "compact", ...part },
    });
  record("x", { sent: { model: MODEL } });
  it.used();
  record("y", { came: { usage: { input_tokens: 9000 } } });
  expect(it.byModel()).toEqual([[MODEL, 9000]]);
});

test("a whole file's tokens count each reply once, however far apart its lines, and no other file", () => {
  const it = member();
  const others = Array.from({ length: 1000 }, (_, n) => line(`m${n}`, 1));
  const usage = { cache_read_input_tokens: 7, cache_creation_input_tokens: 3 };
  it.write(line("a", 1), ...others, line("a", 20), line("a", 1), JSON.stringify(line("unended", 300, { usage })));
  append(it.beside("agent-a.jsonl"), line("b", 4000));
  expect(tokensIn(it.path())).toEqual({ input: 100_200, output: 1320, cacheRead: 7, cacheWrite: 3 });
});
