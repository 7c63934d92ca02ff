import { setImmediate as nextTurn, setTimeout as pause } from "node:timers/promises";
import { isStorageFault } from "../../project/files.ts";
import type { Pending } from "../../store/store.ts";
import { type Chore, choreEnded, type Effect } from "../../team/core/effects.ts";
import { sendPush } from "../phone/push.ts";
import { describeFailure } from "../runtime/failures.ts";
import type { Service } from "../runtime/service.ts";
import { sendAlert } from "./alerts.ts";
import { chores } from "./chores.ts";
import { deliver } from "./post.ts";
import { checkPasses, verify } from "./proof.ts";
import { inspect, revive, startNew, stopOld } from "./restarts.ts";

const RETRY_MS = 30_000;

/** Runs stored effects. Those of one lane keep their order: each session's posts, each member's proofs, each restart, the alerts, the pushes, and the work on our two files. */
export class Outbox {
  readonly #service: Service;
  readonly #lanes = new Map<string, Promise<void>>();
  /** The latest effect that asks for the page, and the latest that a written page has covered. */
  readonly #page = { askedBy: 0, writtenFor: 0 };

  constructor(service: Service) {
    this.#service = service;
    for (const pending of service.store.outbox()) this.#enqueue(pending);
    service.engine.onDecided((fresh) => fresh.forEach(this.#enqueue, this));
  }

  get isBusy(): boolean {
    return this.#lanes.size > 0;
  }

  /** Resolves when the charter and the status page on disk are up to date, or have failed to be. */
  async docsWritten(): Promise<void> {
    await this.#lanes.get("docs");
  }

  #enqueue(pending: Pending): void {
    const { effect } = pending;
    const lane = this.#laneOf(effect);
    if (effect.kind === "write_page") this.#page.askedBy = Math.max(this.#page.askedBy, pending.seq);
    const { outage } = this.#service;
    const done: Promise<void> = (this.#lanes.get(lane) ?? nextTurn())
      .then(() => this.#carryOut(pending))
      .then(() => outage.succeeded(`effect ${pending.seq}`))
      .catch((error) => {
        // A charter that cannot be written holds up no work, and is shown in the status.
        if (isStorageFault(error) && effect.kind !== "write_charter") outage.failed(`effect ${pending.seq}`, error);
        this.#service.log(`The effect ${effect.kind} failed`, error);
        void pause(RETRY_MS).then(() => this.#enqueue(pending));
      })
      .then(() => {
        if (this.#lanes.get(lane) === done) this.#lanes.delete(lane);
      });
    this.#lanes.set(lane, done);
  }

  #laneOf(effect: Effect): string {
    if ("session" in effect) return effect.session;
    if ("restart" in effect) return effect.restart;
    if (effect.kind === "verify") return `proof of ${this.#service.engine.team.get("reports", effect.report).by}`;
    return effect.kind === "alert" || effect.kind === "push" ? effect.kind : "docs";
  }

  async #carryOut(pending: Pending): Promise<void> {
    const { askedBy, writtenFor } = this.#page;
    if (pending.effect.kind !== "write_page") await this.#run(pending.effect);
    else if (pending.seq > writtenFor) {
      // The page is written as it is now, which does for all that are queued.
      await this.#run(pending.effect);
      this.#page.writtenFor = askedBy;
    }
    this.#service.store.finish(pending);
  }

  #run(effect: Effect): Promise<void> {
    const service = this.#service;
    switch (effect.kind) {
      case "post":
        return deliver(service, effect);
      case "verify":
        return verify(service, effect.report);
      case "check_passes":
        return checkPasses(service);
      case "alert":
        return sendAlert(service, effect.about);
      case "push":
        return sendPush(service, effect.push);
      case "inspect":
        return inspect(service, effect.restart);
      case "stop_old":
        return stopOld(service, effect.restart);
      case "start_new":
        return startNew(service, effect.restart);
      case "revive":
        return revive(service, effect.session);
      default:
        return this.#doChore(effect.kind);
    }
  }

  /** A failure is shown in the status. The page and its commit come round again by themselves; the charter is retried. */
  async #doChore(chore: Chore): Promise<void> {
    const { engine } = this.#service;
    try {
      await chores[chore](this.#service);
      engine.run(choreEnded, { chore, failure: null });
    } catch (error) {
      engine.run(choreEnded, { chore, failure: describeFailure(this.#service, error) });
      if (chore === "write_charter") throw error;
    }
  }
}
