import { defaultSettings } from "../../src/team/core/default-settings.ts";
import { HOUR, MINUTE } from "../../src/team/core/time.ts";
import { tell } from "../../src/team/mail/messages.ts";
import { ownerActs } from "../../src/team/owner/actions.ts";
import { establish } from "../../src/team/setup/setup.ts";
import { statusJson } from "../../src/writing/owner/status-json.ts";
import { CHIEF, typed } from "../support/world.ts";
import { Host } from "./host.ts";
import { Ledger } from "./ledger.ts";
import { MEMBERS, moves, WORKERS } from "./moves.ts";
import { Sessions } from "./sessions.ts";

/** One history, from setup until the team has come to rest. */
class Play {
  sessions = new Sessions();
  ledger;
  host;
  branch = ["sound-1"];
  #requests = [];
  /** The latest that the clock has shown. */
  #latest = 0;

  constructor(seen) {
    this.ledger = new Ledger(this.sessions, seen);
    this.host = new Host(this.sessions, this.ledger);
  }

  request(rule, input) {
    const id = this.sessions.unique("request");
    const answer = this.host.request(rule, input, id);
    if (answer) this.#requests.push({ rule, input, id, answer });
    return answer;
  }

  carryOn(limitLifted) {
    this.request(ownerActs, { kind: "carry_on", limitLifted });
    this.ledger.thawed();
  }

  repeatRequest(pick) {
    const { rule, input, id, answer } = this.#requests[pick % this.#requests.length];
    // One that changed nothing left no record of its id, and is simply made again.
    if (!this.host.store.resultOf(id) && rule !== tell) return;
    this.changesNothing("repeating a request", () =>
      this.ledger.answeredAgain(answer, this.host.request(rule, input, id)),
    );
  }

  changesNothing(what, work) {
    const snapshot = () => {
      this.host.look();
      return { status: statusJson(this.host.engine.team), lines: this.ledger.events.length };
    };
    const before = snapshot();
    work();
    this.ledger.isUnchanged(what, before, snapshot());
  }

  crash() {
    this.changesNothing("a crash", () => Object.assign(this.host, { engine: null }));
  }

  async catchUp(pick = 0) {
    this.sessions.flush();
    await this.host.catchUp(pick);
  }

  /** Whatever takes only moments comes about. */
  async #comeToRest() {
    this.sessions.wakeForMail();
    do await this.catchUp();
    while (this.sessions.wakeForMail());
    this.host.look();
    this.ledger.check(this.host.engine.team);
  }

  /** Lets time pass, stopping wherever a duty asked to. */
  async pass(ms) {
    const { sessions, host, ledger } = this;
    const end = sessions.now + ms;
    await this.#comeToRest();
    for (let uneventful = 0; sessions.now < end; ) {
      const lines = ledger.events.length;
      // A held restart looks at its folder twice a minute for hours. Timers that come late spare us most of that.
      const soonest = uneventful > 10 && ms > 10 * MINUTE ? 10 * MINUTE : 1;
      sessions.pass(
        Math.min(Math.max(Math.ceil((host.engine.nextLook ?? end) - sessions.now), soonest), end - sessions.now),
      );
      await this.#comeToRest();
      uneventful = ledger.events.length === lines ? uneventful + 1 : 0;
    }
  }

  passWhileDown(ms) {
    this.host.engine = null;
    this.sessions.wakeForMail();
    this.sessions.pass(ms);
  }

  /** The computer sleeps, or its clock is put forward: whatever was under way is just where it was. */
  sleep(ms, diesOnWaking) {
    this.host.look();
    this.sessions.pass(ms);
    this.host.hasSlept = true;
    if (diesOnWaking) this.host.engine = null;
    this.host.look();
  }

  setClockBack(ms) {
    this.#latest = Math.max(this.#latest, this.sessions.now);
    this.sessions.now -= ms;
    this.host.look();
    this.ledger.clockWentBack(ms);
  }

  async begin({ restarts, kinds }) {
    const members = WORKERS.map((name) => ({ name, job: "works", model: "default" }));
    const settings = { ...defaultSettings, resume: true, restarts };
    const charter = { members, settings, checks: [], permissions: [] };
    this.request(establish, { charter, seats: [], commit: false, sendWorkerLine: false });
    for (const [index, name] of MEMBERS.entries()) this.sessions.start(name, kinds[index]);
    await this.catchUp();
  }

  /** The faults end. First the team is left alone, then the owner does all that they are asked to. */
  async end() {
    const { sessions, host, ledger } = this;
    host.fuse = null;
    sessions.dropsPosts = false;
    for (const session of sessions.all.filter((it) => it.isRunning)) sessions.turn(session);
    await this.pass(Math.max(this.#latest - sessions.now, 0) + 3 * MINUTE);
    ledger.ownerWasAlerted();
    await this.pass(3 * HOUR);
    ledger.nothingWaitsInSilence(host.engine.team);

    ledger.areLimitsLifted = true;
    for (let round = 0; round < 3; round++) {
      for (const name of MEMBERS) {
        const restart = host.engine.team.open("restarts").find((it) => it.member === name);
        const session = sessions.latest(name);
        ledger.edited(name, false);
        if (restart?.old === session.id && ["by_owner", "in_app"].includes(restart.step)) {
          sessions.close(session);
          sessions.start(name, session.kind);
        } else if (!session.isRunning) sessions.resume(session);
        sessions.latest(name).limitedUntil = 0;
        sessions.turn(sessions.latest(name), typed(ledger.ownerSays("Go on")));
        await this.catchUp();
      }
      this.carryOn(true);
      await this.pass(10 * MINUTE);
    }
    ledger.allHasArrived(host.engine.team);
    await this.pass(3 * HOUR);
    const before = ledger.effects.length;
    await this.pass(24 * HOUR);
    ledger.stayedQuiet(before);

    this.request(ownerActs, { kind: "set", settings: { language: "zh-TW", chief: `${CHIEF}-2` } });
    this.request(ownerActs, { kind: "remove", name: "reviewer" });
    ledger.canBeWritten(host.engine.team);
  }
}

/** Plays a history, and throws at the first broken promise. `seen` counts the situations that came up. */
export async function play({ steps, ...setup }, seen = new Map()) {
  const game = new Play(seen);
  try {
    await game.begin(setup);
    for (const [name, a, b, isHurried] of steps) {
      game.sessions.pass(2);
      await moves[name][1](game, a, b);
      // A hurried move is followed by the next before transcripts are on disk and effects have run.
      if (!isHurried) await game.catchUp(a);
      if (game.host.engine) game.ledger.check(game.host.engine.team);
    }
    await game.end();
  } catch (error) {
    throw Object.assign(error, { journal: game.ledger.events.map((it) => JSON.stringify(it)).join("\n") });
  } finally {
    game.host.store.close();
  }
}
