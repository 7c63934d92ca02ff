import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { inTurn } from "./turns.ts";

const SERVER = "https://ntfy.test";
const neverAnswered = () => new Promise(() => {});

beforeEach(() => void vi.useFakeTimers());
afterEach(async () => {
  await vi.runAllTimersAsync();
  vi.useRealTimers();
});

test("a request that fails gives way to the next at once", async () => {
  const failed = inTurn(SERVER, () => Promise.reject(new Error("refused")));
  expect(await inTurn(SERVER, async () => "sent")).toBe("sent");
  await expect(failed).rejects.toThrow("refused");
});

test("a silent server holds up no other", async () => {
  inTurn(SERVER, neverAnswered);
  expect(await inTurn("https://other.test", async () => "sent")).toBe("sent");
});

test("a request that is never answered holds up the next for five seconds from when it was sent", async () => {
  const last = vi.fn();
  inTurn(SERVER, neverAnswered);
  inTurn(SERVER, neverAnswered);
  inTurn(SERVER, last);
  await vi.advanceTimersByTimeAsync(9999);
  expect(last).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1);
  expect(last).toHaveBeenCalledOnce();
});
