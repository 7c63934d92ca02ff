import { Disconnected } from "../../src/api/rpc.ts";
import { claudeTraits } from "../../src/claude/traits.ts";
import { sha256 } from "../../src/project/sha256.ts";
import { deliver } from "../../src/service/effects/post.ts";
import { Engine } from "../../src/service/runtime/engine.ts";
import { Store } from "../../src/store/store.ts";
import { charterFileWritten } from "../../src/team/authority/amendments.ts";
import { stockTaken } from "../../src/team/authority/freeze.ts";
import { Refused } from "../../src/team/core/refusal.ts";
import { observe } from "../../src/team/observation.ts";
import { alertEnded } from "../../src/team/owner/alerts.ts";
import { pageCommitted } from "../../src/team/owner/page.ts";
import { launchBegins } from "../../src/team/recovery/launches.ts";
import { inspected } from "../../src/team/recovery/restart-steps.ts";
import { sessionToStop } from "../../src/team/recovery/supervising.ts";
import { isFrozen } from "../../src/team/sessions/holds.ts";
import { proofChecked } from "../../src/team/work/proof.ts";
import { liveSessionOf } from "../support/world.ts";

class Fault extends Error {}

/**
 * The real engine, store and posting, between simulated sessions. A fault strikes at a chosen boundary: before or
 * after a commit, before or after a write to an inbox, or before an effect is struck off.
 */
export class Host {
  /** Null while the service is down. */
  engine = null;
  store = new Store(":memory:");
  /** The next fault, and how many boundaries away it is. */
  fuse: { kind: "crash" | "disk" | "link"; left: number } | null = null;
  /** A service knows of a sleep only from the gap between its own two looks, so a new one does not. */
  hasSlept = false;
  #sessions;
  #ledger;
  #outbox = [];

  constructor(sessions, ledger) {
    this.#sessions = sessions;
    this.#ledger = ledger;
    const commit = this.store.commit.bind(this.store);
    this.store.commit = (outcome, ...rest) => {
      this.#boundary("disk");
      const pending = commit(outcome, ...rest);
      ledger.committed(outcome);
      this.#boundary();
      return pending;
    };
  }

  /** Anything but a crash can only happen at a boundary of its own `kind`. */
  #boundary(kind = null) {
    const { fuse } = this;
    if (!this.engine) throw new Fault();
    if (!fuse || (fuse.kind !== "crash" && fuse.kind !== kind) || --fuse.left > 0) return;
    this.fuse = null;
    this.#ledger.saw(`fault: ${fuse.kind}`);
    if (fuse.kind === "crash") this.engine = null;
    throw fuse.kind === "link" ? new Disconnected() : new Fault();
  }

  /** Starts the service if it is down, with nothing but what is stored. */
  boot() {
    if (this.engine) return;
    this.engine = new Engine(this.store, { now: () => this.#sessions.now, traits: claudeTraits, log: this.#log });
    this.hasSlept = false;
    this.#outbox = this.store.outbox();
    this.engine.onDecided((pending) => this.#outbox.push(...pending));
  }

  /** `isRereading`: transcripts are read from the start, as after they have moved. */
  #look({ isRereading = false } = {}) {
    const running = this.#sessions.all.filter((it) => it.isRunning);
    const live = running.map((it) => liveSessionOf({ ...it, process: `${it.process}@` }));
    const members = () => this.engine.team.open("sessions").filter((it) => it.member);
    const read = (followed) =>
      followed.flatMap(({ id, bookmark }) => {
        const { transcript, onDisk } = this.#sessions.withId(id);
        const events = transcript.slice(isRereading ? 0 : Number(bookmark), onDisk);
        return events.length > 0 ? { session: id, events, bookmark: String(onDisk) } : [];
      });
    const before = members();
    const crashed = this.#sessions.all.flatMap((it) => (it.killed ? `${it.killed}@` : []));
    this.engine.run(observe, { live, crashed, unreadable: [], hasSlept: this.hasSlept, readings: read(before) });
    this.hasSlept = false;
    const readings = read(members().filter(({ id }) => !before.some((it) => it.id === id)));
    if (readings.length > 0) this.engine.run(observe, { live, crashed, unreadable: [], hasSlept: false, readings });
  }

  /** Does `work` on a service that is up to date, again and again until no fault cuts it short. */
  #persist(work) {
    for (;;) {
      try {
        this.boot();
        return work();
      } catch (error) {
        if (!(error instanceof Fault)) throw error;
      }
    }
  }

  look = (how?) => this.#persist(() => this.#look(how));

  /** As a client makes it: under the same id until there is an answer. Null if it is refused. */
  request(rule, input, id?) {
    return this.#persist(() => {
      this.#look();
      try {
        return { result: this.engine.run(rule, input, id) };
      } catch (error) {
        if (error instanceof Refused) return null;
        throw error;
      }
    });
  }

  /** Runs one effect. Each lane keeps its order, and `pick` chooses among the lanes. False if there is none. */
  async runEffect(pick = 0) {
    if (!this.engine) this.look();
    const laneOf = ({ effect }) => effect.session ?? effect.restart ?? effect.member ?? effect.kind;
    const heads = this.#outbox.filter((it) => this.#outbox.find((other) => laneOf(other) === laneOf(it)) === it);
    const pending = heads[pick % heads.length];
    if (!pending) return false;
    try {
      await this.#carryOut(pending.effect);
      this.#boundary("disk");
      this.store.finish(pending);
      this.#outbox = this.#outbox.filter((it) => it !== pending);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
    }
    return true;
  }

  async catchUp(pick = 0) {
    this.look();
    while (await this.runEffect(pick));
  }

  async #carryOut(effect) {
    const [ledger, { engine }] = [this.#ledger, this];
    if (effect.kind === "post") return deliver(this.#asService(), effect);
    if (effect.kind === "write_charter")
      engine.run(charterFileWritten, { charter: engine.team.charter, needsCommit: false });
    if (effect.kind === "commit_page") engine.run(pageCommitted, engine.team.values.page.revision);
    if (effect.kind === "alert") engine.run(alertEnded, { about: effect.about, failure: null });
    if (effect.kind === "take_stock") engine.run(stockTaken, []);
    if (effect.kind === "verify" && !isFrozen(engine.team, engine.team.get("reports", effect.report).by))
      engine.run(proofChecked, ledger.checkProof(engine.team.get("reports", effect.report)));
    if (!["inspect", "stop", "launch"].includes(effect.kind)) return;
    this.#look();
    if (effect.kind === "launch") this.#launch(effect.member);
    else if (effect.kind === "stop") this.#stop(effect.member);
    else {
      const { id, old, member } = engine.team.get("restarts", effect.restart);
      const inspection = { branch: "main", commit: "c", uncommitted: ledger.inspect(member), lastLines: [] };
      const upTo = engine.team.get("sessions", old).progress.calledAt;
      engine.run(inspected, { restart: id, inspection, originalPrompt: "Build", upTo });
    }
  }

  /** It does whatever the rules ask, with none of a real agent's care not to launch twice. */
  #launch(member) {
    const launch = this.engine.run(launchBegins, member);
    if (!launch) return;
    const sessions = this.#sessions;
    const old = launch.old && sessions.withId(launch.old.id);
    if (launch.resumes) sessions.resume(Object.assign(old, { kind: "background" }));
    else sessions.start(member, "background");
    this.#ledger.saw(launch.resumes ? "launch: resumed" : "launch: fresh");
    this.#boundary();
  }

  #stop(member) {
    const old = sessionToStop(this.engine.team, member);
    if (!old) return;
    this.#ledger.stopping(this.#sessions.withId(old.id));
    this.#sessions.close(this.#sessions.withId(old.id));
  }

  #asService() {
    const post = async (id, { number, text: content }) => {
      const session = this.#sessions.withId(id);
      this.#boundary("link");
      this.#ledger.posted(session, content);
      if (!this.#sessions.dropsPosts) session.inbox.push({ kind: "our_post", post: number, content });
      this.#boundary("link");
    };
    return {
      engine: this.engine,
      agent: { post, awaitsLink: () => false, fingerprint: sha256 },
      observer: { look: () => this.#look() },
      links: { startedAt: 0 },
      log: this.#log,
    };
  }

  /** Whatever the service would log, other than a fault that we caused, is a bug. */
  #log(what, error) {
    if (error instanceof Fault || error instanceof Disconnected) return;
    throw error instanceof Error ? error : new Error(`${what}: ${error}`);
  }
}
