import type { Readable, Writable } from "node:stream";
import { clientSays } from "../project/language.ts";

const METHOD_NOT_FOUND = -32601;
const INVALID_REQUEST = -32600;
const INTERNAL_ERROR = -32603;
const LONGEST_LINE = 2 ** 25;
/** Enough of either end of a line to hold its id. */
const EDGE = 200;

export class RpcError extends Error {
  readonly code: number;

  constructor(code: number, message: string) {
    super(message);
    this.code = code;
  }
}

/** The other end went away, so whether it acted on a request is not known. */
export class Disconnected extends Error {}

export type Handler = (method: string, params: unknown) => unknown;

type Frame = {
  id?: string | number;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { code: number; message: string };
};

/**
 * JSON-RPC 2.0, one message to a line, in both directions. It carries MCP to Claude Code and our own API to
 * the service. A link lives in every session, so it does without the MCP SDK and its start-up time and memory.
 */
export class Peer {
  readonly closed: Promise<void>;
  readonly #output: Writable;
  readonly #handle: Handler;
  readonly #waiting = new Map<unknown, { resolve(result: unknown): void; reject(error: Error): void }>();
  #lastId = 0;
  #isOpen = true;

  constructor(input: Readable, output: Writable, handle: Handler) {
    this.#output = output;
    this.#handle = handle;
    let rest = "";
    /** The start of a line that has passed the limit. Only its end is kept besides. */
    let cut: string | null = null;
    input.setEncoding("utf8").on("data", (chunk: string) => {
      const lines = chunk.split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? "";
      for (const line of lines) {
        if (cut === null) void this.#receive(line);
        else this.#turnDown(cut, line.slice(-EDGE));
        cut = null;
      }
      if (rest.length <= LONGEST_LINE) return;
      cut ??= rest.slice(0, EDGE);
      rest = rest.slice(-EDGE);
    });
    output.on("error", () => input.destroy());
    this.closed = new Promise<void>((resolve) =>
      input.on("close", resolve).on("end", resolve).on("error", resolve),
    ).then(() => {
      this.#isOpen = false;
      for (const { reject } of this.#waiting.values()) reject(new Disconnected("The connection closed"));
    });
  }

  request(method: string, params: unknown): Promise<unknown> {
    if (!this.#isOpen) return Promise.reject(new Disconnected("The connection is closed"));
    const id = ++this.#lastId;
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, { resolve, reject });
      this.#send({ id, method, params });
    });
  }

  get isWaiting(): boolean {
    return this.#waiting.size > 0;
  }

  notify(method: string, params?: unknown): void {
    this.#send({ method, params });
  }

  close(): void {
    this.#output.end();
  }

  #send(frame: Frame): void {
    if (this.#output.writable) this.#output.write(`${JSON.stringify({ jsonrpc: "2.0", ...frame })}\n`);
  }

  /** Whoever waits for an over-long line gets an error. We write the id before the content, and Claude Code after it. */
  #turnDown(head: string, tail: string): void {
    const [, id] = /^\{"jsonrpc":"2.0","id":(\d+)/.exec(head) ?? /"id":(\d+)\}\s*$/.exec(tail) ?? [];
    if (id === undefined) return;
    const message = clientSays().overLong(LONGEST_LINE / 2 ** 20);
    const frame = { id: Number(id), error: { code: INVALID_REQUEST, message } };
    if (/^\{(?:"jsonrpc":"2.0",)?(?:"id":\d+,)?"method":/.test(head)) this.#send(frame);
    else void this.#receive(JSON.stringify(frame));
  }

  async #receive(line: string): Promise<void> {
    const frame = parseFrame(line);
    if (!frame) return;
    const { id, method, error } = frame;
    if (method === undefined) {
      const waiting = this.#waiting.get(id);
      this.#waiting.delete(id);
      if (error) waiting?.reject(new RpcError(error.code, error.message));
      else waiting?.resolve(frame.result);
      return;
    }
    try {
      const result = (await this.#handle(method, frame.params)) ?? {};
      if (id !== undefined) this.#send({ id, result });
    } catch (failure) {
      const code = failure instanceof RpcError ? failure.code : INTERNAL_ERROR;
      if (id !== undefined) this.#send({ id, error: { code, message: (failure as Error).message } });
    }
  }
}

function parseFrame(line: string): Frame | null {
  try {
    const frame: unknown = JSON.parse(line);
    return typeof frame === "object" ? frame : null;
  } catch {
    return null;
  }
}

export function unknownMethod(method: string): never {
  throw new RpcError(METHOD_NOT_FOUND, `Unknown method: ${method}`);
}
