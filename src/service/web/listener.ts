import { once } from "node:events";
import type { RequestListener, Server } from "node:http";
import { errorCode, messageOf } from "../../project/files.ts";
import type { Store } from "../../store/store.ts";
import type { Desk } from "../../team/core/records/owner.ts";
import { deskListening, liveTickets } from "../../team/owner/desk.ts";
import type { Engine } from "../runtime/engine.ts";
import type { Log } from "../runtime/log.ts";

/** Below the ports that systems hand out for outgoing connections, which could take ours while we are away. */
const PORTS = { first: 20_000, count: 12_000, tries: 20 };
const RETRY_MS = 10_000;
/** A phone drops its connection whenever its screen goes dark. */
const WANTED_AFTER_USE_MS = 10 * 60_000;
const MOST_CONNECTIONS = 200;

/** Keeps the desk's sockets as the charter and the owner's sharing want them. */
export class DeskListener {
  /** How many pages are connected, and when one last was. */
  pages = 0;
  usedAt = 0;
  readonly #engine: Engine;
  readonly #log: Log;
  readonly #firstChoice: number;
  readonly #servers = new Map<string, Server>();
  #handle: RequestListener = () => {};
  #wanted: string | null = null;
  #retryAt = Number.POSITIVE_INFINITY;
  #work = Promise.resolve();

  constructor({ engine, store, log, leaving }: { engine: Engine; store: Store; log: Log; leaving: AbortSignal }) {
    this.#engine = engine;
    this.#log = log;
    this.#firstChoice = PORTS.first + (Number.parseInt(store.id.slice(0, 8), 16) % PORTS.count);
    leaving.addEventListener("abort", () => this.#closeAllBut([]));
  }

  /** Whether the service should stay for it. A shared desk must be there whenever a phone comes to it. */
  get isWanted(): boolean {
    const { team } = this.#engine;
    const isInUse = this.pages > 0 || team.now < this.usedAt + WANTED_AFTER_USE_MS || liveTickets(team).length > 0;
    return this.#servers.size > 0 && (isInUse || team.values.desk.sharing !== null);
  }

  start(handle: RequestListener): Promise<void> {
    this.#handle = handle;
    this.#engine.onDecided(() => void this.settled());
    return this.settled();
  }

  /** Resolves once the sockets, and what the team knows of them, are up to date. */
  settled(): Promise<void> {
    const { charter, desk } = this.#engine.team.values;
    const wanted = charter?.settings.desk ? JSON.stringify(desk.sharing) : "off";
    if (wanted === this.#wanted && this.#engine.team.now < this.#retryAt) return this.#work;
    [this.#wanted, this.#retryAt] = [wanted, Number.POSITIVE_INFINITY];
    this.#work = this.#work
      .then(async () => {
        const outcome = await this.#arrange();
        if (outcome.failure) this.#retryAt = this.#engine.team.now + RETRY_MS;
        this.#engine.run(deskListening, outcome);
      })
      .catch((error) => {
        this.#retryAt = this.#engine.team.now + RETRY_MS;
        this.#log("The desk could not be opened", error);
      });
    return this.#work;
  }

  async #arrange(): Promise<Pick<Desk, "port" | "failure">> {
    const { charter, desk } = this.#engine.team.values;
    const shared = desk.sharing?.kind === "address" ? [desk.sharing.host] : [];
    const hosts = charter?.settings.desk ? ["127.0.0.1", ...shared] : [];
    this.#closeAllBut(hosts);
    let port: number | null = null;
    try {
      for (const host of hosts)
        port = await this.#listen(host, port ?? desk.usualPort ?? this.#firstChoice, port === null);
      return { port, failure: null };
    } catch (error) {
      return { port, failure: messageOf(error) };
    }
  }

  #closeAllBut(hosts: readonly string[]): void {
    for (const [host, server] of this.#servers) {
      if (hosts.includes(host)) continue;
      server.close().closeAllConnections();
      this.#servers.delete(host);
    }
  }

  async #listen(host: string, first: number, mayMove: boolean): Promise<number> {
    const address = this.#servers.get(host)?.address();
    if (address && typeof address === "object") return address.port;
    const { createServer } = await import("node:http");
    for (let port = first; ; port++) {
      const server = createServer({ headersTimeout: 10_000, requestTimeout: 30_000 }, this.#handle);
      server.maxConnections = MOST_CONNECTIONS;
      try {
        await once(server.listen(port, host), "listening");
        this.#servers.set(
          host,
          server.on("error", (error) => this.#log("The desk's socket failed", error)),
        );
        return port;
      } catch (error) {
        const isTaken = ["EADDRINUSE", "EACCES"].includes(errorCode(error) ?? "");
        if (!isTaken || !mayMove || port >= first + PORTS.tries) throw error;
      }
    }
  }
}
