import { once } from "node:events";
import { createServer } from "node:http";
import { setImmediate as nextTurn } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, onTestFinished, test, vi } from "vitest";
import { publish, read, subscribe } from "./ntfy.ts";

const OPEN = '{"id":"1","event":"open"}\n';

/** A server that does what ntfy would not. `hungUp` resolves when its first client has left. */
async function serve(respond) {
  const server = createServer(respond).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server, "listening");
  const hungUp = once(server, "request").then(([, response]) => once(response, "close"));
  return { to: { server: `http://127.0.0.1:${server.address().port}`, token: "secret" }, hungUp };
}

test("a subscription can be stopped after a garbage collection", { timeout: 10_000 }, async () => {
  const { to, hungUp } = await serve((_, response) => response.write(OPEN));
  const stop = new AbortController();
  const events = subscribe(to, "topic", stop.signal);
  await events.next();
  await nextTurn();
  setFlagsFromString("--expose-gc");
  runInNewContext("gc()");
  stop.abort();
  await expect(events.next()).rejects.toThrow("aborted");
  await hungUp;
});

test("a line that is no event ends the subscription, and nothing is thrown later", async () => {
  const { to, hungUp } = await serve((_, response) => response.write("<html>Sign in to the Wi-Fi\n"));
  await expect(subscribe(to, "topic", new AbortController().signal).next()).rejects.toThrow("JSON");
  // An uncaught error, which would end the service, fails the run.
  await hungUp;
});

test("a redirect is not followed", async () => {
  const paths = [];
  const { to } = await serve((request, response) => {
    paths.push(request.url);
    response.writeHead(307, { location: "/elsewhere" }).end();
  });
  await expect(publish(to, { topic: "topic", message: "Hello" })).rejects.toThrow("status 307");
  expect(paths).toEqual(["/"]);
});

test("a server is sent one request at a time", async () => {
  const fetched = vi.spyOn(globalThis, "fetch");
  onTestFinished(() => fetched.mockRestore());
  const sentOnArrival = [];
  const { to } = await serve((_, response) => {
    sentOnArrival.push(fetched.mock.calls.length);
    response.end();
  });
  await Promise.all([read(to, "topic"), read(to, "replies"), read({ ...to, token: null }, "topic")]);
  expect(sentOnArrival).toEqual([1, 2, 3]);
});
