import type { SSEStreamingApi } from "hono/streaming";
import { isStorageFault } from "../../project/files.ts";
import { HOUR } from "../../team/core/time.ts";
import { deviceSeen } from "../../team/owner/desk.ts";
import { describeFailure } from "../runtime/failures.ts";
import type { Service } from "../runtime/service.ts";
import { snapshotOf } from "../views/snapshot.ts";

/** A page that hears nothing for twice this long says that it is stale. */
const PING_MS = 5000;
/** An answer is stored, leaves and is sent in three steps. Drawn as one they do not flicker, or slow the session down. */
const GATHER_MS = 50;

/** Streams the desk's view to its pages. Each gets the parts that differ from what it has, so a slow one skips ahead. */
export class Live {
  readonly #service: Service;
  readonly #sleepers = new Set<() => void>();
  #gathering: NodeJS.Timeout | null = null;
  #view = { revision: -1, at: 0, parts: new Map<string, string>() };

  constructor(service: Service) {
    this.#service = service;
    service.engine.onDecided(() => {
      if (service.store.revision === this.#view.revision || this.#sleepers.size === 0) return;
      this.#gathering ??= setTimeout(() => {
        this.#gathering = null;
        for (const wake of this.#sleepers) wake();
      }, GATHER_MS);
    });
  }

  /** Ends when the page leaves, its device is signed out, or it is no longer welcome. */
  async serve(stream: SSEStreamingApi, id: string, isWelcome: () => boolean): Promise<void> {
    const { desk, engine, store, outage, leaving } = this.#service;
    const sent = new Map<string, string>();
    const device = () => engine.team.values.devices.find((it) => it.id === id);
    desk.pages++;
    try {
      while (!stream.aborted && !leaving.aborted && device() && isWelcome()) {
        if (this.#service.now() > (device()?.seenAt ?? 0) + HOUR) this.#noteVisit(id);
        const { revision } = store;
        const { cause } = outage;
        const unstored = Object.entries({ device: id, outage: cause ? describeFailure(this.#service, cause) : null });
        const parts = [...this.#parts(), ...unstored.map(([name, part]) => [name, JSON.stringify(part)] as const)];
        const changed = parts.filter(([name, json]) => sent.get(name) !== json);
        for (const [name, json] of changed) sent.set(name, json);
        const fields = [...changed, ["now", this.#service.now()]].map(([name, json]) => `"${name}":${json}`);
        await stream.writeSSE({ data: `{${fields.join()}}` });
        if (store.revision === revision) await this.#nextChange();
      }
    } finally {
      desk.pages--;
      desk.usedAt = this.#service.now();
    }
  }

  /** A disk that takes nothing must not close the page that can say so. */
  #noteVisit(id: string): void {
    try {
      this.#service.engine.run(deviceSeen, id);
    } catch (error) {
      if (!isStorageFault(error)) throw error;
    }
  }

  /** Some of it follows from the time alone, so it is made again now and then. */
  #parts(): Map<string, string> {
    const { revision } = this.#service.store;
    if (revision !== this.#view.revision || this.#service.now() > this.#view.at + 6 * PING_MS) {
      const parts = Object.entries(snapshotOf(this.#service));
      this.#view = {
        revision,
        at: this.#service.now(),
        parts: new Map(parts.map(([name, part]) => [name, JSON.stringify(part)])),
      };
    }
    return this.#view.parts;
  }

  #nextChange(): Promise<void> {
    return new Promise((resolve) => {
      const wake = () => {
        clearTimeout(timer);
        this.#sleepers.delete(wake);
        resolve();
      };
      const timer = setTimeout(wake, PING_MS);
      this.#sleepers.add(wake);
    });
  }
}
