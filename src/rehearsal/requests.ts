// Every request that the sessions send to the model. Each is held until it has a reply.
import type { Turn } from "../stage/endpoint.ts";
import { fail, type ModelReply } from "../stage/steps.ts";
import type { Phase } from "./chat.ts";

export type ModelRequest = Turn & { member: string; phase: Phase };

/** `reply` is null while the request is held. */
export type Exchange = { request: ModelRequest; reply: ModelReply | null };

export class Requests {
  /** Oldest first. One that its session gave up on is taken out, so that a retry counts once. */
  readonly exchanges: Exchange[] = [];
  readonly #waiting = new Map<ModelRequest, (reply: ModelReply) => void>();

  get held(): ModelRequest[] {
    return [...this.#waiting.keys()];
  }

  hold(request: ModelRequest): Promise<ModelReply> {
    const exchange: Exchange = { request, reply: null };
    this.exchanges.push(exchange);
    return new Promise((resolve) => {
      this.#waiting.set(request, (reply) => {
        exchange.reply = reply;
        resolve(reply);
      });
      const abandon = () => {
        if (!this.#waiting.delete(request)) return;
        this.exchanges.splice(this.exchanges.indexOf(exchange), 1);
        resolve(fail(400, "The session gave up waiting"));
      };
      if (request.signal.aborted) abandon();
      else request.signal.addEventListener("abort", abandon);
    });
  }

  /** Does nothing for a request that is no longer held. */
  answer(request: ModelRequest, reply: ModelReply): void {
    this.#waiting.get(request)?.(reply);
    this.#waiting.delete(request);
  }
}
