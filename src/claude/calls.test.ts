import { expect, test } from "vitest";
import { callOf, resultsIn } from "./calls.ts";

test("the app's own tool sends a message, if it names a chat", () => {
  const sendOf = (session_id: string) =>
    callOf({ name: "mcp__ccd_session_mgmt__send_message", input: { session_id, message: "Review it" } }, "/").send;
  expect([sendOf("local_2"), sendOf("parent")]).toEqual([{ to: "local_2", text: "Review it" }, null]);
});

test.each([
  ['Message sent to session local_2 ("Tester").', true],
  ["Message queued for session local_2: it is busy. (delivery: queued; message_id: m1)", true],
  ['{"success":true,"message":"Forwarded to the app. (delivery: delivered; message_id: m1)"}', true],
  ["Message not delivered: it has gone. (delivery: undelivered; message_id: m1)", false],
  ["Session local_2 is archived.", false],
  ["Something that we have never seen", undefined],
])("whether the app's reply %j means that it was sent", (text, ok) => {
  for (const content of [text, [{ type: "text", text }]]) {
    const [{ sent }] = resultsIn({ message: { content: [{ type: "tool_result", tool_use_id: "c1", content }] } });
    expect(sent?.ok).toBe(ok);
  }
});
