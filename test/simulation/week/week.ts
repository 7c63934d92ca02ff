import { DAY, HOUR, MINUTE } from "../../../src/team/core/time.ts";
import { tick } from "../../../src/team/decide.ts";
import { establish } from "../../../src/team/setup/setup.ts";
import { Agent } from "./agent.ts";
import { charter } from "./cast.ts";
import { makeDice } from "./dice.ts";
import { Idleness } from "./idleness.ts";
import { Oracle } from "./oracle.ts";
import { addJobs, answerAll, carryOn, changeMind, startTeam, unstick } from "./owner.ts";
import { Service } from "./service.ts";
import { dayOf, Truth } from "./truth.ts";

/** A Monday at nine, on the owner's clock. */
const MONDAY = new Date(2026, 0, 5, 9).getTime();

/** The share of the jobs that the owner gives on each day. */
const GIVEN = [0.35, 0.15, 0.1, 0.25, 0.05, 0.1];

/** The clock, and all that happens by it. */
class Week {
  now = MONDAY;
  hasFaults = true;
  ownerStartedAt = MONDAY;
  downtimes = [];
  counts = {};
  log = [];
  #agenda = [];
  #serial = 0;

  constructor(seed, path) {
    this.dice = makeDice(seed);
    this.truth = new Truth(this);
    this.oracle = new Oracle(this);
    this.idleness = new Idleness(this);
    this.agent = new Agent(this);
    this.service = new Service(this, path);
  }

  unique = (prefix) => `${prefix}${++this.#serial}`;
  slips = (share) => this.hasFaults && this.dice.chance(share);
  note = (...what) => this.log.push([this.now, ...what]);

  saw(what) {
    this.counts[what] = (this.counts[what] ?? 0) + 1;
  }

  /** A member has let a piece of work fall without a word. */
  lapse(work) {
    work.lapses++;
    this.saw("left without a word");
    this.note(work.id, "is left");
  }

  decided(events, changed) {
    const { questions, works } = this.truth;
    for (const event of events) {
      const { kind, number } = event;
      this.note(event);
      this.saw(kind === "budget" ? `budget: ${event.level}` : kind);
      if (kind === "asked") this.truth.asked(number, changed.questions.get(String(number)).body.subject);
      if (["answered", "assumed", "withdrawn"].includes(kind)) questions.get(number).isOpen = false;
      if (kind === "job_taken") works.get(event.job).isBegun = true;
      if (kind === "job_added") this.oracle.added(changed.jobs.get(event.job));
      this.oracle.heard(event);
    }
  }

  after(wait, act) {
    const at = this.now + wait;
    this.#agenda.splice(this.#agenda.findLastIndex((it) => it.at <= at) + 1, 0, { at, act });
  }

  runUntil(end) {
    const { service } = this;
    for (;;) {
      service.runEffects();
      const midnight = dayOf(dayOf(this.now) + 36 * HOUR);
      const look = service.engine?.nextLook ?? end;
      const at = Math.max(Math.min(this.#agenda[0]?.at ?? end, look, midnight, end), this.now);
      if (at > this.now + 1000) this.idleness.watch(at);
      this.now = at;
      if (at >= end) return;
      if (at >= look) service.request(tick, null);
      else if (at >= this.#agenda[0]?.at) this.#agenda.shift().act();
    }
  }

  /** `act` happens at some time within `span`, if the service is up then. */
  #sometime(span, what, act) {
    this.after(this.dice.between(1, span), () => {
      if (!this.service.engine) return;
      this.note(what);
      if (act() !== false) this.saw(what);
    });
  }

  #planFaults() {
    const { dice, agent, service } = this;
    const toSomeone = (act) => () => {
      const running = [...agent.current.values()].filter((it) => it.isRunning);
      return running.length > 0 && act(dice.oneOf(running));
    };
    const faults = [
      [6, "crash", toSomeone((it) => agent.crash(it, { isRestarted: dice.chance(0.4) }))],
      [2, "cleared chat", toSomeone((it) => agent.clear(it))],
      [
        1,
        "usage limit",
        () => (agent.limitedUntil = Math.max(agent.limitedUntil, this.now + dice.between(20, 200) * MINUTE)),
      ],
      [3, "service restart", () => service.boot()],
      [8, "list checked", () => this.oracle.checkList()],
    ];
    for (const [times, what, act] of faults)
      for (let left = times; left > 0; left--) this.#sometime(10 * HOUR, what, act);
  }

  /** Nothing runs until the owner's next visit. */
  #reboot() {
    this.service.engine = null;
    this.downtimes.push({ from: this.now });
    for (const session of this.agent.current.values())
      if (session.isRunning) this.agent.crash(session, { isRestarted: false });
  }

  #visit() {
    if (!this.service.engine) {
      this.downtimes.at(-1).until = this.ownerStartedAt = this.now;
      this.service.boot();
      startTeam(this);
      this.service.runEffects();
    }
    this.oracle.checkList();
    unstick(this);
    answerAll(this);
  }

  live({ days, jobs }) {
    const { dice, truth, service, oracle } = this;
    service.boot();
    service.request(establish, { charter, seats: [], commit: false, sendWorkerLine: false });
    startTeam(this);
    const rebootDay = dice.between(0, days - 1);
    for (let day = 0; day < days; day++) {
      this.#visit();
      addJobs(this, Math.round(jobs * (GIVEN[day] ?? 0)));
      this.#planFaults();
      for (let left = 4; left > 0; left--)
        this.#sometime(2 * HOUR, "change of mind", () => {
          changeMind(this);
          oracle.ownerHasActed();
        });
      if (day === 3) this.#sometime(14 * HOUR, "word on the budget", () => truth.isSpent && carryOn(this));
      if (day === rebootDay) this.#sometime(16 * HOUR, "reboot", () => this.#reboot());
      this.runUntil(MONDAY + (day + 1) * DAY);
    }
    this.counts["done within the week"] = this.counts.job_done;
    this.hasFaults = false;
    for (let visits = 0; visits < 40 && (visits === 0 || service.team.open("jobs").length > 0); visits++) {
      this.#visit();
      this.runUntil(this.now + 4 * HOUR);
    }
    oracle.checkList();
    oracle.checkHistory();
    oracle.checkTokens();
    oracle.checkEnd(MONDAY);
  }
}

const lineOf = ([at, ...what]) => `${new Date(at).toISOString().slice(8, 19)} ${JSON.stringify(what)}`;

/** Throws at the first check that fails, with the `log` so far. Returns how often each thing happened. */
export function liveWeek(seed, { days = 7, jobs = 200, path = ":memory:" } = {}) {
  const week = new Week(seed, path);
  try {
    week.live({ days, jobs });
    return { ...week.counts, "longest idle seconds": Math.round(week.idleness.longest / 1000) };
  } catch (error) {
    for (const kind of ["assignments", "handoffs", "questions", "messages"])
      for (const record of week.service.engine?.team.open(kind) ?? []) week.note("still open", record);
    error.message += ` (seed ${seed}, at ${new Date(week.now).toISOString()})`;
    throw Object.defineProperty(error, "log", { value: week.log.map(lineOf) });
  } finally {
    week.service.store.close();
  }
}
