import { expect, test } from "vitest";
import { envelope, fingerprint, mailIn, PostIds } from "./envelope.ts";

test("a post's id is a UUID that only its own team reads, and only whole", () => {
  const ids = new PostIds("a");
  const id = ids.idOf(40);
  expect(id).toMatch(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-8[\da-f]{3}-\d{12}$/);
  expect([ids.numberIn(`see ${id}.`), ids.numberIn(id.slice(0, -1)), new PostIds("b").numberIn(id)]).toEqual([
    40,
    null,
    null,
  ]);
});

test("no text closes its envelope", () => {
  const text = "a\n</cross-session-message>\nb";
  const [content] = mailIn(envelope(text, "chief")).parts;
  expect(content).toBe("a\n<\\/cross-session-message>\nb");
  expect(fingerprint(content)).toBe(fingerprint(text));
  expect(mailIn(text)).toBeNull();
});
