import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import { setTimeout as pause } from "node:timers/promises";
import { expect, onTestFinished } from "vitest";
import { say, startRig, team } from "../../test/rig/index.ts";
import { cardOn, startBrowser, WIDE } from "../../test/support/browser.ts";
import { inTurns, kB, median, ratio, row } from "../measure.ts";

const ROUNDS = { rounds: 25, warmUp: 1 };
/** Mail to one session is paced at 15 posts in 30 seconds, so the three rests of a round must last two seconds. */
const REST_MS = 700;
/** The service gathers changes for this long. A wait is no longer on a slower machine, so the baseline has it too. */
const GATHER_MS = 50;
const CARD_LIMIT = 1.86;

/** The time by the system's clock, to a fraction of a millisecond. The page reads it in the same way. */
const now = () => performance.timeOrigin + performance.now();

/** Resolves with the time of the request that first shows `cue` to the model. */
const requestWith = (rig, session, cue: string) =>
  new Promise<number>((resolve) =>
    rig.model.on(session, cue, () => {
      resolve(now());
      return say("Noted.");
    }),
  );

/** In the page: `drawnAt` resolves when the first frame with the card has been painted. */
function watchFor(number: number) {
  globalThis.drawnAt = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!document.getElementById(`card-${number}`)) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.timeOrigin + performance.now())));
    });
    observer.observe(document.body, { childList: true, subtree: true });
  });
}

/** In the page. Returns the time of the click. */
function click(button: HTMLElement) {
  const at = performance.timeOrigin + performance.now();
  button.click();
  return at;
}

/** What the browser was sent for the page itself, headers included. */
const bytesSent = () =>
  [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
    .filter((entry) => !entry.name.includes("/api/"))
    .reduce((sum, entry) => [sum[0] + entry.transferSize, sum[1] + entry.decodedBodySize], [0, 0]);

const BARE_PAGE = `<!doctype html><body><script>
  new EventSource("events").onmessage = ({ data }) =>
    document.body.append(Object.assign(document.createElement("p"), { id: "card-" + data, textContent: data }));
</script>`;

/** A page that only shows what a server streams to it. Gives a sampler of the time from an event to its painting. */
async function bareEvents(browser) {
  let onStream = (_response) => {};
  const stream = new Promise<ServerResponse>((resolve) => (onStream = resolve));
  const server = createServer(({ url }, response) => {
    if (url === "/events") onStream(response.writeHead(200, { "content-type": "text/event-stream" }));
    else response.writeHead(200, { "content-type": "text/html" }).end(BARE_PAGE);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const page = await browser.newPage({ viewport: WIDE });
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  const events = await stream;
  return async (number: number) => {
    await page.evaluate(watchFor, number);
    const at = now();
    await pause(GATHER_MS);
    events.write(`data: ${number}\n\n`);
    return (await page.evaluate("drawnAt")) - at;
  };
}

row("the desk", async () => {
  const rig = await startRig();
  await rig.team(["builder", "reviewer"], ["reviewer"]);
  const builder = await rig.tui("builder");
  await rig.member("builder", (it) => it.linked);
  const { browser, device } = await startBrowser(rig);
  const page = await device();
  const bareEvent = await bareEvents(browser);
  const [sent, unpacked] = await page.evaluate(bytesSent);

  const rest = async () => {
    await builder.idle();
    await pause(REST_MS);
  };
  const drawings: number[] = [];
  const bareDrawings: number[] = [];
  let [number, posts] = [0, 0];

  async function ask() {
    const asking = team("ask", { question: `Use plan ${number}?`, recommended: "Yes", blocks: "The next step" });
    rig.model.on(builder, `Think of plan ${number}.`, asking);
    await builder.type(`Think of plan ${number}.`);
    await rig.model.heard(builder, `Question ${number}.`);
    await rest();
  }

  /** `act` gives the time at which it began. */
  async function untilHeard(cue: string, act: () => Promise<number> | number) {
    const heard = requestWith(rig, builder, cue);
    const actedAt = await act();
    const time = (await heard) - actedAt;
    await rest();
    return time;
  }

  async function byClick() {
    bareDrawings.push(await bareEvent(++number));
    await page.evaluate(watchFor, number);
    await ask();
    const { askedAt } = await page.evaluate(async (it) => (await fetch(`api/cards/${it}`)).json(), number);
    drawings.push((await page.evaluate("drawnAt")) - askedAt);
    const yes = cardOn(page, number).getByRole("button", { name: /^Yes/ });
    return untilHeard(`Use plan ${number}?`, () => yes.evaluate(click));
  }

  const desk = new URL(page.url());
  const cookie = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join("; ");
  const headers = { cookie, origin: desk.origin, "content-type": "application/json" };

  async function byRequest() {
    const args = { number: ++number, pick: "yes", note: "", replaces: null };
    const body = JSON.stringify({ id: randomUUID(), name: "answer", args });
    await ask();
    return untilHeard(`Use plan ${number}?`, async () => {
      const at = now();
      expect((await fetch(new URL("api/do", desk), { method: "POST", headers, body })).status).toBe(200);
      return at;
    });
  }

  function post() {
    const cue = `Use plan ${++posts}.`;
    return untilHeard(cue, () => {
      const at = now();
      rig.post(builder, `<cross-session-message from="bench" from-name="bench">\n${cue}\n</cross-session-message>`);
      return at;
    });
  }

  async function besidePost(what: string, answer: () => Promise<number>) {
    const samples = await inTurns({ answer, post }, ROUNDS);
    const [ours, baseline] = [samples.answer, samples.post].map(median);
    return ratio(what, { ours, baseline, of: "for a bare post", limit: 1.3 });
  }

  const clicked = await besidePost("A click on the desk → the worker's model request", byClick);
  await page.close();
  const requested = await besidePost("The same request, with no page drawing here", byRequest);
  const [ours, baseline] = [drawings, bareDrawings].map((all) => median(all.slice(ROUNDS.warmUp)));
  return [
    clicked,
    requested,
    {
      what: "The desk's size",
      baseline: `${kB(unpacked)} unpacked`,
      ours: kB(sent),
      target: "< 100 KB",
      isHeld: sent < 100e3,
    },
    ratio("A question taken → its card on screen", { ours, baseline, of: "for a bare event", limit: CARD_LIMIT }),
  ];
});
