import { expect, test } from "vitest";
import { envelope } from "../claude/envelope.ts";
import { ChatLog } from "./chat.ts";
import { countFigures, showFigures } from "./figures.ts";

const prompt = (kind, content) => ({ type: "user", isReplay: true, origin: { kind }, message: { content } });
const typed = prompt("human", "hello");
const mail = prompt("peer", `Another Claude session sent a message:\n${envelope("News", "chief-of-staff")}`);
const reply = (id, block) => ({ type: "assistant", message: { id, content: [block] } });
const words = (id, text) => reply(id, { type: "text", text });
const toolCall = (id) => reply(id, { type: "tool_use" });
const notice = (content) => ({ type: "system", subtype: "informational", content });
const result = { type: "result" };

function logOf(...events) {
  const log = new ChatLog();
  for (const event of events) log.take(event);
  return log;
}
const figuresOf = ({ entries, turns }, requests = []) => countFigures({ entries, turns, requests });

test("lines are the chief's and the notices', without blank ones, prefixes or the owner's own", () => {
  const log = logOf(
    notice("UserPromptSubmit says: Frozen."),
    words("a", `One\n\n${"字".repeat(41)}`),
    notice(`Stop says: ${"x".repeat(80)}\nStop says: \nStop says: ${"x".repeat(161)}`),
    notice("A notice of Claude Code's own"),
  );
  log.add({ kind: "owner", text: "two\nlines" });
  log.add({ kind: "command", text: "chief status" });
  expect(figuresOf(log).setup).toMatchObject({
    ownerMessages: 1,
    ownerCommands: 1,
    lines: { all: 6, stopHook: 2, otherHooks: 1 },
    wrappedLines: { all: 9, stopHook: 4, otherHooks: 1 },
  });
});

test("a wake-up is a turn that our mail began, and a reply of several blocks is one request", () => {
  const fromWorker = prompt("peer", '<cross-session-message from="uds:/b.sock">\nHi\n</cross-session-message>');
  const log = logOf(
    ...[typed, toolCall("a"), mail, words("b", "Both."), result],
    ...[mail, words("c", "Looking."), toolCall("c"), typed, words("d", "News."), result],
    ...[fromWorker, words("e", "Hi."), result],
  );
  expect(figuresOf(log).setup).toMatchObject({ wakeUps: 1, wakeUpRequests: 2 });
});

test("setup is counted apart from the day", () => {
  const log = logOf(typed, words("a", "Is this\nthe team?"), result);
  log.phase = "day";
  for (const event of [mail, words("b", "Done."), result]) log.take(event);
  const figures = figuresOf(log, [
    { member: "chief-of-staff", phase: "setup", bytes: 500 },
    { member: "chief-of-staff", phase: "day", bytes: 100 },
    { member: "builder", phase: "day", bytes: 100 },
    { member: "builder", phase: "day", bytes: 200 },
  ]);
  expect(figures).toMatchObject({
    setup: { lines: { all: 2 }, wakeUps: 0, chiefShare: 1 },
    day: { lines: { all: 1 }, wakeUps: 1, chiefShare: 0.25, requests: { builder: 2, "chief-of-staff": 1 } },
  });
  expect(showFigures(figures)).toMatch(/share.* 100% +25%\nRequests by builder +0 +2\n/);
});
