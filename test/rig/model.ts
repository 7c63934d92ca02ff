import { once } from "node:events";
import { createServer } from "node:http";
import { text as readBody } from "node:stream/consumers";
import { until } from "./until.ts";

/** What the model endpoint received in one request. */
export type Turn = {
  session: string;
  at: number;
  /** Everything since the model last spoke: prompts, mail, hook notes and tool results. */
  news: string;
  /** The result of the tool that the model called last, if that is what it now sees. */
  result: string | null;
  /** The whole conversation. */
  all: string;
  tools: { name: string }[];
};

export const say = (text: string) => ({ text });
export const call = (tool: string, input = {}) => ({ tool, input });
export const team = (tool: string, input = {}) => call(`mcp__plugin_chief_team__${tool}`, input);
export const fail = (status: number, message: string, headers = {}) => ({ status, message, headers });

/** A stand-in for the Messages API on loopback. It is the only part of a test that is not real. */
export async function startModel() {
  const turns: Turn[] = [];
  const escapes: string[] = [];
  const rules = [];
  const playing = new Map();
  const outages = new Map();
  let serial = 0;

  async function nextStep(turn: Turn) {
    const outage = outages.get(turn.session);
    if (outage && turn.at < outage.until) return outage.failure;
    const rule = rules.find((it) => !it.used && it.session() === turn.session && turn.news.includes(it.cue));
    if (rule) {
      rule.used = true;
      playing.set(turn.session, [...rule.steps]);
    }
    const step = playing.get(turn.session)?.shift() ?? say("Noted.");
    return typeof step === "function" ? await step(turn) : step;
  }

  const server = createServer(async (request, response) => {
    const body = await readBody(request);
    if (request.method !== "POST" || !/^\/v1\/messages(\?|$)/.test(request.url)) {
      response.writeHead(404).end();
      return;
    }
    const asked = JSON.parse(body);
    let step = say("Side call");
    if (asked.tools?.length) {
      const turn = toTurn(String(request.headers["x-claude-code-session-id"]), asked);
      turns.push(turn);
      step = await nextStep(turn);
    }
    serial += 1;
    if ("status" in step) refuse(response, step);
    else stream(response, step, asked.model, serial);
  });
  // The sessions' HTTPS proxy is this server, so any attempt to leave the machine lands here.
  server.on("connect", (request, socket) => {
    escapes.push(request.url);
    socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const turnsOf = (session) => turns.filter((turn) => turn.session === session.id());
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    turns,
    escapes,
    turnsOf,
    /** The next time `session` is shown `cue`, it plays `steps`, one per request. */
    on(session, cue: string, ...steps) {
      rules.push({ session: session.id, cue, steps });
    },
    /** Every request of `session` gets `failure`, up to `until` or until the function that this returns is called. */
    outage(session, failure, until = Number.POSITIVE_INFINITY) {
      const id = session.id();
      outages.set(id, { failure, until });
      return () => outages.delete(id);
    },
    /** Waits for the request that first showed `text` to `session`. */
    heard: (session, text: string) =>
      until(`${session.name} is shown ${JSON.stringify(text)}`, () =>
        turnsOf(session).find((turn) => turn.news.includes(text)),
      ),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

function textOf(content): string {
  if (typeof content === "string") return content;
  return (content ?? []).map((block) => block.text ?? textOf(block.content)).join("\n");
}

function toTurn(session: string, { messages, tools }): Turn {
  const fresh = messages.slice(messages.findLastIndex((it) => it.role === "assistant") + 1);
  const result = fresh.flatMap((it) => it.content).find((block) => block.type === "tool_result");
  return {
    session,
    at: Date.now(),
    news: textOf(fresh),
    result: result ? textOf(result.content) : null,
    all: textOf(messages),
    tools,
  };
}

function refuse(response, { status, message, headers }) {
  response.writeHead(status, { "content-type": "application/json", "x-should-retry": "false", ...headers });
  response.end(JSON.stringify({ type: "error", error: { type: "api_error", message } }));
}

function stream(response, step, model: string, serial: number) {
  const send = (type, data = {}) => response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  const usage = {
    input_tokens: 1000,
    cache_read_input_tokens: 20_000,
    cache_creation_input_tokens: 0,
    output_tokens: 50,
  };
  const [block, delta] = step.tool
    ? [
        { type: "tool_use", id: `toolu_${serial}`, name: step.tool, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(step.input) },
      ]
    : [
        { type: "text", text: "" },
        { type: "text_delta", text: step.text },
      ];
  response.writeHead(200, { "content-type": "text/event-stream" });
  send("message_start", {
    message: { id: `msg_${serial}`, type: "message", role: "assistant", model, content: [], usage },
  });
  send("content_block_start", { index: 0, content_block: block });
  send("content_block_delta", { index: 0, delta });
  send("content_block_stop", { index: 0 });
  send("message_delta", { delta: { stop_reason: step.tool ? "tool_use" : "end_turn" }, usage });
  send("message_stop");
  response.end();
}

/** What a subscription's usage limit looks like. The session must be signed in, not on an API key. */
export const usageLimit = (resetsAt: number) =>
  fail(429, "limit", {
    "anthropic-ratelimit-unified-status": "rejected",
    "anthropic-ratelimit-unified-reset": String(resetsAt / 1000),
    "anthropic-ratelimit-unified-representative-claim": "five_hour",
    "anthropic-ratelimit-unified-overage-status": "rejected",
  });

export const signedIn = { ANTHROPIC_API_KEY: undefined, CLAUDE_CODE_OAUTH_TOKEN: "dummy-token" };

/** A step at which the model keeps its session waiting, until the test releases it with what to do. */
export function heldStep() {
  let release: (step) => void;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  return { step: () => released, release };
}
