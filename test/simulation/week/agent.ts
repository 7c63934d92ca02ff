import { HOUR, SECOND } from "../../../src/team/core/time.ts";
import { stoppedSince } from "../../../src/team/sessions/holds.ts";
import { halted, step } from "../../support/world.ts";
import { Mind } from "./mind.ts";

/** Background sessions as Claude Code runs them. A conversation has a mind, which a resume keeps and a fresh session lacks. */
export class Agent {
  /** Each member's latest session. */
  current = new Map();
  crashed = [];
  /** All share one account. */
  limitedUntil = 0;
  #week;

  constructor(week) {
    this.#week = week;
  }

  launch({ name, resumes }) {
    this.#week.saw(resumes ? "resumed" : "started fresh");
    this.#run(resumes ? this.current.get(name) : this.#fresh(name));
  }

  #fresh(name) {
    const week = this.#week;
    const session = { id: week.unique("s"), name, kind: "background", startedAt: week.now, transcript: [], size: 0 };
    this.current.set(name, Object.assign(session, { mind: new Mind(week, session) }));
    return session;
  }

  #run(session, carriedOver = {}) {
    const { now } = this.#week;
    const process = { process: this.#week.unique("p"), launchedAt: now, inbox: [], isRunning: true, call: null };
    Object.assign(session, process, carriedOver);
    this.#become(session, "idle");
    this.#wake(session);
  }

  end(session) {
    Object.assign(session, { isRunning: false, activity: "idle", next: null });
    this.#week.service.look();
  }

  /** Its supervisor may start it again by itself. */
  crash(session, { isRestarted }) {
    this.crashed = [...this.crashed, session.process].slice(-20);
    this.end(session);
    if (!isRestarted) return;
    this.#week.after(5 * SECOND, () => {
      if (!session.isRunning && this.current.get(session.name) === session) this.#run(session);
    });
  }

  clear(session) {
    const { name, process, launchedAt, inbox } = session;
    Object.assign(session, { isRunning: false, next: null });
    this.#run(this.#fresh(name), { process, launchedAt, inbox });
  }

  deliver(id, entry, letters) {
    const session = [...this.current.values()].find((it) => it.id === id && it.isRunning);
    session?.inbox.push({ entry, letters });
    if (session) this.#wake(session);
    return Boolean(session);
  }

  /** A member's own SendMessage. */
  send(session, to, text) {
    const [id, token] = [this.#week.unique("call"), this.#week.unique("token")];
    const prompt = { kind: "other_prompt", text, sender: session.name, token };
    const ok = this.deliver(this.current.get(to).id, prompt, [{ kind: "handoff", from: session.name, text }]);
    this.#write(session, step("", { calls: [{ ...callWith(id), send: { to, text } }], tokens: session.size }));
    this.#write(session, { kind: "results", results: [{ call: id, print: id, sent: ok ? { ok, token } : { ok } }] });
  }

  #wake(session) {
    if (session.activity === "idle" && session.inbox.length > 0) this.#next(session, SECOND, () => this.#step(session));
  }

  /** A session has one next thing to do, and this replaces any other. */
  #next(session, wait, act) {
    session.next = act;
    this.#week.after(wait, () => session.next === act && act());
  }

  #become(session, activity) {
    Object.assign(session, { activity, since: this.#week.now });
    if (activity === "idle") this.#next(session, HOUR, () => this.end(session));
    this.#week.service.look();
  }

  #write(session, entry) {
    session.transcript.push({ id: this.#week.unique("e"), at: ++this.#week.now, ...entry });
  }

  /** One request to the model, which takes in the mail and then calls a tool or ends the turn. */
  #step(session, { mustStop = false } = {}) {
    const { mind, call } = session;
    if (call) this.#write(session, { kind: "results", results: [{ call, print: call, sent: null }] });
    session.call = null;
    for (const [index, { entry, letters }] of session.inbox.splice(0).entries()) {
      this.#write(session, { ...entry, midTurn: index > 0 || session.activity === "busy" });
      for (const letter of letters) mind.read(letter);
    }
    if (this.limitedUntil > this.#week.now) {
      this.#write(session, halted("usage_limit", this.limitedUntil));
      return this.#become(session, "idle");
    }
    const task = mustStop ? undefined : mind.nextTask();
    if (!task) {
      this.#reply(session, "That is all for now.", { last: true });
      this.#write(session, { kind: "turn_ended" });
      return this.#become(session, "idle");
    }
    session.call = this.#week.unique("call");
    this.#reply(session, "", { calls: [callWith(session.call)] });
    this.#next(session, mind.timeFor(task), () => this.#finish(session, task));
    this.#become(session, "busy");
  }

  #finish(session, task) {
    const mustStop = stoppedSince(this.#week.service.team, session.name) !== null;
    if (mustStop) this.#week.saw("call turned away");
    else session.mind.carryOut(task);
    this.#step(session, { mustStop });
  }

  #reply(session, text, more) {
    const { dice, truth, now } = this.#week;
    session.size += dice.between(1000, 7000);
    const models = dice.chance(0.1) ? ["claude-sonnet-4-5", "a-subagent's-model"] : ["claude-sonnet-4-5"];
    const charges = models.map((model) => {
      const [input, output, cacheRead, cacheWrite] = [900, 4000, 40_000, 3000].map((most) => dice.between(1, most));
      truth.used(session.name, now + 1, input + output + cacheRead + cacheWrite);
      const usage = { input, output, cacheRead, cacheWrite, longCacheWrite: cacheWrite >> 1 };
      return { key: this.#week.unique("reply"), at: now + 1, model, usage };
    });
    this.#write(session, step(text, { ...more, tokens: session.size, charges }));
  }
}

const callWith = (id) => ({ id, doing: "Tool", print: id, waits: false, edits: [], send: null });
