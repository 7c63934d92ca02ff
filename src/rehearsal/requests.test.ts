import { expect, test } from "vitest";
import { say } from "../stage/steps.ts";
import { Requests } from "./requests.ts";

test("a request that its session gave up on is no longer held, and its retry counts once", async () => {
  const requests = new Requests();
  const waiting = new AbortController();
  const [first, retry] = [{ signal: waiting.signal }, { signal: new AbortController().signal }];
  requests.hold(first);
  waiting.abort();
  const reply = requests.hold(retry);
  requests.answer(first, say("Too late."));
  expect(requests.held).toEqual([retry]);

  requests.answer(retry, say("Hello."));
  expect(await reply).toEqual(say("Hello."));
  expect([requests.held, requests.exchanges]).toEqual([[], [{ request: retry, reply: say("Hello.") }]]);
});
