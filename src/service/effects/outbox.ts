// Runs the effects that decisions have stored. Those of one lane keep their order: each session's posts, each report,
// each restart, each member's launches, the alerts, the phone's pushes, the looks at the remotes, and our two files.
import { setImmediate as nextTurn } from "node:timers/promises";
import { isStorageFault } from "../../project/files.ts";
import { commitNewCharter } from "../../project/our-files.ts";
import type { Pending } from "../../store/store.ts";
import type { Effect } from "../../team/core/effects.ts";
import { effectFailed, effectSucceeded } from "../../team/core/failed-effects.ts";
import { same } from "../../team/core/text.ts";
import { writeCharterFile } from "../docs/charter.ts";
import { commitPage, movePage, writePage } from "../docs/page.ts";
import { sendPush } from "../phone/push.ts";
import { lookAtRemotes } from "../proof/pushes.ts";
import { verify } from "../proof/verify.ts";
import { describeFailure } from "../runtime/failures.ts";
import type { Service } from "../runtime/service.ts";
import { sendAlert, writeRecap } from "./alerts.ts";
import { launchMember, stopMember } from "./launches.ts";
import { deliver } from "./post.ts";
import { inspect } from "./restarts.ts";
import { takeStock } from "./stock.ts";

/** For when not even a failure can be stored, and the rules cannot count the tries. */
const OUTAGE_RETRY_MS = 30_000;

function perform(service: Service, effect: Effect): Promise<void> {
  switch (effect.kind) {
    case "post":
      return deliver(service, effect);
    case "verify":
      return verify(service, effect.report);
    case "look_at_remotes":
      return lookAtRemotes(service, effect.targets);
    case "alert":
      return sendAlert(service, effect.about);
    case "write_recap":
      return writeRecap(service);
    case "push":
      return sendPush(service, effect.push);
    case "inspect":
      return inspect(service, effect.restart);
    case "launch":
      return launchMember(service, effect.member);
    case "stop":
      return stopMember(service, effect.member);
    case "stop_old":
    case "start_new":
    case "revive":
      return Promise.resolve();
    case "take_stock":
      return takeStock(service);
    case "write_charter":
      return writeCharterFile(service);
    case "commit_docs":
      return commitNewCharter(service.project);
    case "write_page":
      return writePage(service);
    case "commit_page":
      return commitPage(service);
    case "move_page":
      return movePage(service);
  }
}

export class Outbox {
  readonly #service: Service;
  readonly #lanes = new Map<string, Promise<void>>();
  /** The latest effect that asks for the page, and the latest that a try at writing it has covered. */
  readonly #page = { askedBy: 0, triedFor: 0 };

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
    // The work may bring more, such as the page that shows its failure.
    while (this.#lanes.has("docs")) await this.#lanes.get("docs");
  }

  /** As `docsWritten`, and setup's commit has been made or has failed. It may wait for a signer, so it has its own lane. */
  async setUp(): Promise<void> {
    await this.#lanes.get("commit_docs");
    await this.docsWritten();
  }

  #enqueue(pending: Pending): void {
    const { effect, seq } = pending;
    const { outage, log, leaving } = this.#service;
    if (leaving.aborted) return;
    const lane = this.#laneOf(effect);
    if (effect.kind === "write_page") this.#page.askedBy = Math.max(this.#page.askedBy, seq);
    const done: Promise<void> = (this.#lanes.get(lane) ?? nextTurn())
      .then(() => this.#carryOut(pending))
      .then(() => outage.succeeded(`effect ${seq}`))
      .catch((error) => {
        if (leaving.aborted) return;
        if (isStorageFault(error)) outage.failed(`effect ${seq}`, error);
        log(`The end of the effect ${effect.kind} could not be stored`, error);
        void outage.nextChance(OUTAGE_RETRY_MS).then(() => this.#enqueue(pending));
      })
      .then(() => {
        if (this.#lanes.get(lane) === done) this.#lanes.delete(lane);
      });
    this.#lanes.set(lane, done);
  }

  #laneOf(effect: Effect): string {
    if ("session" in effect) return effect.session;
    if ("restart" in effect) return effect.restart;
    if ("member" in effect) return `member ${effect.member}`;
    if ("report" in effect) return effect.report;
    return ["alert", "write_recap", "push", "look_at_remotes", "commit_docs", "take_stock"].includes(effect.kind)
      ? effect.kind
      : "docs";
  }

  async #carryOut(pending: Pending): Promise<void> {
    if (this.#service.leaving.aborted) return;
    if (pending.effect.kind === "commit_docs") await this.docsWritten();
    const { askedBy, triedFor } = this.#page;
    if (pending.effect.kind !== "write_page") await this.#try(pending.effect);
    else if (pending.seq > triedFor) {
      // The page is written as it is now, which does for all that are queued.
      await this.#try(pending.effect);
      this.#page.triedFor = askedBy;
    }
    this.#service.store.finish(pending);
  }

  /** The rules show a failure, and decide whether there is another try. */
  async #try(effect: Effect): Promise<void> {
    const { engine, log, leaving } = this.#service;
    try {
      await perform(this.#service, effect);
    } catch (error) {
      if (leaving.aborted) return;
      log(`The effect ${effect.kind} failed`, error);
      return engine.run(effectFailed, { effect, why: describeFailure(this.#service, error) });
    }
    if (engine.team.values.failedEffects.some((it) => same(it.effect, effect))) engine.run(effectSucceeded, effect);
  }
}
