import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer as readAll } from "node:stream/consumers";
import { messageOf } from "../project/files.ts";
import { type Failure, fail, type ModelReply, type Step, say } from "./steps.ts";

/** What the model was shown in one request. */
export type Turn = {
  session: string;
  at: number;
  /** Everything since the model last spoke: prompts, mail, hook notes and tool results. */
  news: string;
  /** The result of the tool that the model called last, if that is what it now sees. */
  result: string | null;
  /** The whole conversation. */
  all: string;
  tools: Tool[];
  /** `news`, block by block. */
  blocks: NewsBlock[];
  /** The size of the request's body. */
  bytes: number;
  /** Aborts if the session gives up waiting for the reply. */
  signal: AbortSignal;
};

export type Tool = { name: string; description?: string; input_schema?: { properties?: object; required?: string[] } };

/** `resultOf` is the tool whose result this is. */
export type NewsBlock = { text: string; resultOf: string | null; isError: boolean };

/** What the API says that a reply used, in its own field names. */
type ApiUsage = {
  input_tokens: number;
  output_tokens: number;
  cache_read_input_tokens: number;
  cache_creation_input_tokens: number;
  cache_creation?: { ephemeral_5m_input_tokens: number; ephemeral_1h_input_tokens: number };
  speed?: string;
  inference_geo?: string;
  iterations?: object[];
};

/** What is left out stays as usual: `USUAL_USAGE`, and the model that was asked for. */
export type Bill = Partial<ApiUsage> & { model?: string };

type Spoken = Exclude<ModelReply, Failure>;
type Billed = Spoken & { bill?: Bill };

const USUAL_USAGE: ApiUsage = {
  input_tokens: 1000,
  cache_read_input_tokens: 20_000,
  cache_creation_input_tokens: 0,
  output_tokens: 50,
};

/** A reply with a usage or a model of its own. */
export const billed = (reply: Spoken, bill: Bill): Billed => ({ ...reply, bill });

export type Script = (turn: Turn) => Billed | Failure | Promise<Billed | Failure>;

/** `escapes` are the other hosts that a session tried to reach. */
export type Endpoint = { url: string; escapes: string[]; close(): void };

type Part = {
  type?: string;
  role?: string;
  text?: string;
  content?: string | Part[];
  id?: string;
  name?: string;
  tool_use_id?: string;
  is_error?: boolean;
};
type Request = { model: string; messages: Part[]; tools?: Tool[] };

/** A stand-in for the Messages API on loopback, which replies as `script` says. */
export async function startEndpoint(script: Script): Promise<Endpoint> {
  const escapes: string[] = [];
  let serial = 0;

  async function reply(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (request.method !== "POST" || !/^\/v1\/messages(\?|$)/.test(request.url ?? "")) {
      request.resume().on("end", () => response.writeHead(404).end());
      return;
    }
    const waiting = new AbortController();
    response.on("close", () => response.writableEnded || waiting.abort());
    const body = await readAll(request);
    const { model, messages, tools = [] } = JSON.parse(body.toString()) as Request;
    const session = String(request.headers["x-claude-code-session-id"]);
    const sent = { session, at: Date.now(), tools, bytes: body.length, signal: waiting.signal };
    const step: Billed | Failure =
      tools.length > 0 ? await script({ ...sent, ...readConversation(messages) }) : say("Side call");
    serial += 1;
    if ("status" in step) refuse(response, step);
    else stream(response, "steps" in step ? step.steps : [step], { model, ...step.bill }, serial);
  }

  const server = createServer((request, response) =>
    reply(request, response).catch((error) => refuse(response, fail(400, `The script failed: ${messageOf(error)}`))),
  );
  // The sessions' HTTPS proxy is this server, so any attempt to leave the machine lands here.
  server.on("connect", (request, socket) => {
    escapes.push(String(request.url));
    socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    escapes,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

function textOf(content: Part["content"] = []): string {
  return typeof content === "string" ? content : content.map((part) => part.text ?? textOf(part.content)).join("\n");
}

const partsOf = ({ content = [] }: Part): Part[] => (typeof content === "string" ? [{ text: content }] : content);

function readConversation(messages: Part[]): Pick<Turn, "news" | "result" | "all" | "blocks"> {
  const fresh = messages.slice(messages.findLastIndex((it) => it.role === "assistant") + 1);
  const calls = messages.flatMap(partsOf).filter((part) => part.type === "tool_use");
  const blocks = fresh.flatMap(partsOf).map((part) => ({
    text: textOf([part]),
    resultOf: calls.find((call) => call.id === part.tool_use_id)?.name ?? null,
    isError: part.is_error ?? false,
  }));
  const result = blocks.find((block) => block.resultOf !== null)?.text ?? null;
  return { news: textOf(fresh), result, all: textOf(messages), blocks };
}

function refuse(response: ServerResponse, { status, message, headers }: Failure): void {
  response.writeHead(status, { "content-type": "application/json", "x-should-retry": "false", ...headers });
  response.end(JSON.stringify({ type: "error", error: { type: "api_error", message } }));
}

function stream(response: ServerResponse, steps: readonly Step[], { model, ...used }: Bill, serial: number): void {
  const send = (type: string, data = {}) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  const usage = { ...USUAL_USAGE, ...used };
  // The API knows the output only at the end. A reply with the usual count gives it at once.
  const atFirst = used.output_tokens ? { ...usage, output_tokens: 1, iterations: undefined } : usage;
  response.writeHead(200, { "content-type": "text/event-stream" });
  send("message_start", {
    message: { id: `msg_${serial}`, type: "message", role: "assistant", model, content: [], usage: atFirst },
  });
  for (const [index, step] of steps.entries()) {
    const [block, delta] =
      "tool" in step
        ? [
            { type: "tool_use", id: `toolu_${serial}_${index}`, name: step.tool, input: {} },
            { type: "input_json_delta", partial_json: JSON.stringify(step.input) },
          ]
        : [
            { type: "text", text: "" },
            { type: "text_delta", text: step.text },
          ];
    send("content_block_start", { index, content_block: block });
    send("content_block_delta", { index, delta });
    send("content_block_stop", { index });
  }
  const hasCalls = steps.some((step) => "tool" in step);
  send("message_delta", { delta: { stop_reason: hasCalls ? "tool_use" : "end_turn" }, usage });
  send("message_stop");
  response.end();
}
