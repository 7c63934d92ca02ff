import { claudeTraits } from "../../../src/claude/traits.ts";
import { Engine } from "../../../src/service/runtime/engine.ts";
import { Store } from "../../../src/store/store.ts";
import { charterFileWritten } from "../../../src/team/authority/amendments.ts";
import { Refused } from "../../../src/team/core/refusal.ts";
import { SECOND } from "../../../src/team/core/time.ts";
import { carried, postEnded, postLeaving } from "../../../src/team/mail/posts.ts";
import { observe } from "../../../src/team/observation.ts";
import { alertEnded } from "../../../src/team/owner/alerts.ts";
import { dailyRecapSince, recapSince, recapWritten } from "../../../src/team/owner/recap.ts";
import { launchBegins } from "../../../src/team/recovery/launches.ts";
import { inspected } from "../../../src/team/recovery/restart-steps.ts";
import { sessionToStop } from "../../../src/team/recovery/supervising.ts";
import { mustBeFresh } from "../../../src/team/work/credit.ts";
import { proofChecked } from "../../../src/team/work/proof.ts";
import { recapLines } from "../../../src/writing/owner/work/recap.ts";
import { liveSessionOf } from "../../support/world.ts";
import { letterOf } from "./letters.ts";

/** The real engine and store. Effects act on the simulated sessions. */
export class Service {
  /** Null while it is down. */
  engine = null;
  store;
  #week;
  #outbox = [];
  #untold = [];
  #read = new Map();

  constructor(week, path) {
    this.#week = week;
    this.store = new Store(path);
    this.#keepWhatIsRead();
    const commit = this.store.commit.bind(this.store);
    this.store.commit = (outcome, ...rest) => {
      week.decided(outcome.events, outcome.changes.records);
      this.#untold.push(...outcome.events);
      for (const [kind, changed] of Object.entries(outcome.changes.records))
        for (const id of changed.keys()) this.#read.delete(kind + id);
      return commit(outcome, ...rest).map((pending) => ({ ...pending, wasSpent: week.truth.isSpent }));
    };
  }

  /** Reading the same closed records for every input would take half of the time. */
  #keepWhatIsRead() {
    const load = this.store.load.bind(this.store);
    this.store.load = () => {
      const state = load();
      this.#read.clear();
      const find = (kind, id) => {
        if (!this.#read.has(kind + id)) this.#read.set(kind + id, state.history.find(kind, id));
        return this.#read.get(kind + id);
      };
      return { ...state, history: { ...state.history, find } };
    };
  }

  get team() {
    return this.engine.team;
  }

  /** With nothing but what is stored. It reads the end of each transcript once more, as after a lost bookmark. */
  boot() {
    const log = (_, error) => {
      throw error;
    };
    this.engine = new Engine(this.store, { now: () => this.#week.now, traits: claudeTraits, log });
    this.#outbox = this.store.outbox();
    this.engine.onDecided((pending) => {
      this.#outbox.push(...pending);
      for (const event of this.#untold.splice(0)) this.#week.oracle.noteTelling(event);
    });
    this.look({ overlap: 20 });
  }

  /** Null if it is refused. */
  request(rule, input) {
    try {
      return this.engine.run(rule, input) ?? true;
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.#week.saw(`refused: ${error.refusal.code}`);
      return null;
    }
  }

  look({ overlap = 0 } = {}) {
    if (!this.engine) return;
    const { current, crashed } = this.#week.agent;
    const sessions = [...current.values()];
    const readings = sessions.flatMap(({ id, transcript }) => {
      const known = this.team.find("sessions", id);
      const events = known ? transcript.slice(Math.max(Number(known.bookmark) - overlap, 0)) : [];
      const charges = events.flatMap((it) => it.charges ?? []);
      return events.length > 0 ? { session: id, events, charges, bookmark: String(transcript.length) } : [];
    });
    const live = sessions.filter((it) => it.isRunning).map(liveSessionOf);
    this.engine.run(observe, { readings, live, crashed, unreadable: [], hasSlept: false });
  }

  runEffects() {
    while (this.engine && this.#outbox.length > 0) {
      const pending = this.#outbox.shift();
      if (pending.effect.kind === "verify") this.#verifySoon(pending);
      else {
        this.#carryOut(pending);
        this.store.finish(pending);
      }
    }
  }

  /** A check takes a while, and is begun anew by the next service if this one ends first. */
  #verifySoon(pending) {
    const [week, { engine }] = [this.#week, this];
    week.after(week.dice.between(1, 90) * SECOND, () => {
      if (this.engine !== engine) return;
      const report = this.team.get("reports", pending.effect.report);
      const findings = report.claims.map((claim) => this.#findingOn(report, claim));
      engine.run(proofChecked, { report: report.id, findings });
      this.store.finish(pending);
    });
  }

  #findingOn(report, { kind, name }) {
    const { commit } = report;
    const made = this.#week.truth.commits.get(commit);
    if (kind === "file") return { kind, path: "findings.md", commit: null, copy: null, fault: null };
    if (kind === "pushed") return { kind, commit, on: [{ remote: "origin", branch: "main" }], why: null, fault: null };
    if (kind === "check")
      return { kind, name, commit, log: "", tail: "", tests: null, fault: made.isBroken ? "failed" : null };
    const isOld = mustBeFresh(this.team, report, commit) && made.at + SECOND <= report.assignedAt;
    if (isOld) this.#week.oracle.calledTooOld(report.by, made);
    return { kind, commit, branch: "main", authors: [], fault: isOld ? "too_old" : null };
  }

  #carryOut({ effect, wasSpent }) {
    const [{ agent, oracle }, { engine, team }] = [this.#week, this];
    switch (effect.kind) {
      case "post":
        return this.#post(effect, wasSpent);
      case "write_charter":
        return engine.run(charterFileWritten, { charter: team.charter, needsCommit: false });
      case "alert":
        return engine.run(alertEnded, { about: effect.about, failure: null });
      case "write_recap": {
        const recap = recapSince(team, dailyRecapSince(team));
        oracle.recapped(recap);
        return engine.run(recapWritten, recapLines(team, recap));
      }
      case "inspect": {
        const inspection = { branch: "main", commit: "c", startIn: null, uncommitted: [], lastLines: [] };
        return engine.run(inspected, { restart: effect.restart, inspection, originalPrompt: null, upTo: team.now });
      }
      case "launch": {
        const launch = engine.run(launchBegins, effect.member);
        if (launch) oracle.launched(effect.member, wasSpent);
        return launch && agent.launch(launch);
      }
      case "stop":
        return sessionToStop(team, effect.member) && agent.end(agent.current.get(effect.member));
    }
  }

  #post({ post, session }, wasSpent) {
    const { engine, team } = this;
    const due = carried(team, (it) => it.post === post && it.stage === "due");
    if (due.length === 0) return;
    const letters = due.map(({ message }) => letterOf(team, message));
    engine.run(postLeaving, { post, fingerprint: "" });
    this.#week.oracle.posted(due[0].message.to, letters, wasSpent);
    const isTaken = this.#week.agent.deliver(session, { kind: "our_post", post }, letters);
    engine.run(postEnded, { post, stage: isTaken ? "posted" : "failed" });
  }
}
