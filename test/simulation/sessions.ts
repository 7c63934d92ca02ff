import { halted, NOON, step } from "../support/world.ts";

/**
 * What is really so, outside the service: a clock, and sessions that behave as Claude Code does. A transcript
 * reaches the disk later than the listing changes, and an inbox is lost with its process.
 */
export class Sessions {
  now = NOON;
  /** Time that has really gone by, whatever the clock was set to. */
  elapsed = 0;
  all = [];
  dropsPosts = false;
  #serial = 0;

  pass(ms) {
    this.now += ms;
    this.elapsed += ms;
  }

  /** Text that occurs nowhere else in a history. */
  unique = (what) => `${what}#${++this.#serial}.`;

  latest = (name) => this.all.findLast((it) => it.name === name);
  running = (name) => (this.latest(name)?.isRunning ? this.latest(name) : null);
  withId = (id) => this.all.find((it) => it.id === id);

  start(name, kind, carriedOver = {}) {
    const session = { id: this.unique(name), name, kind, startedAt: this.now, transcript: [], onDisk: 0 };
    this.all.push(session);
    this.resume(session);
    return Object.assign(session, carriedOver);
  }

  resume(session) {
    const fresh = { process: this.unique("process"), launchedAt: this.now, inbox: [], call: null, isRunning: true };
    Object.assign(session, fresh, { activity: "idle", since: this.now });
  }

  close(session) {
    Object.assign(session, { isRunning: false, inbox: [], onDisk: session.transcript.length });
  }

  /** `/clear`: the same process goes on with a blank conversation. */
  clear(session) {
    const { name, kind, process, launchedAt, inbox, limitedUntil } = session;
    this.close(session);
    this.start(name, kind, { process, launchedAt, inbox, limitedUntil });
  }

  flush(sessions = this.all) {
    for (const session of sessions) session.onDisk = session.transcript.length;
  }

  write(session, ...entries) {
    for (const entry of entries) {
      this.pass(1);
      session.transcript.push({ id: this.unique("entry"), at: this.now, ...entry });
    }
  }

  /** Takes in what is in the inbox and then `prompts`, which begins a turn unless one is running. */
  takeIn(session, ...prompts) {
    if (session.call) this.write(session, { kind: "results", results: [session.call] });
    session.call = null;
    for (const entry of [...session.inbox.splice(0), ...prompts]) {
      this.write(session, { ...entry, midTurn: session.activity === "busy" });
      this.#become(session, "busy");
    }
  }

  /** The model calls a tool, whose result comes with the session's next step. False if a usage limit ended the turn instead. */
  callTool(session, { send = null, sent = null } = {}) {
    if (this.#meetsLimit(session)) return false;
    const id = this.unique("call");
    this.write(session, step("", { calls: [{ id, doing: "Tool", print: id, waits: false, edits: [], send }] }));
    session.call = { call: id, print: id, sent };
    return true;
  }

  /** Ends the turn with a reply, or with `halt`. */
  conclude(session, halt = null) {
    if (session.activity !== "busy" || this.#meetsLimit(session)) return;
    this.write(session, ...(halt ? [halt] : [step(this.unique("Reply"), { last: true }), { kind: "turn_ended" }]));
    this.#become(session, "idle");
  }

  turn(session, ...prompts) {
    this.takeIn(session, ...prompts);
    this.conclude(session);
  }

  /** An idle session wakes for its inbox within moments. Returns whether any did. */
  wakeForMail() {
    const woken = this.all.filter((it) => it.isRunning && it.activity === "idle" && it.inbox.length > 0);
    for (const session of woken) this.turn(session);
    this.flush();
    return woken.length > 0;
  }

  #meetsLimit(session) {
    if (!(session.limitedUntil > this.now)) return false;
    this.write(session, halted("usage_limit", session.limitedUntil));
    this.#become(session, "idle");
    return true;
  }

  #become(session, activity) {
    if (session.activity !== activity) Object.assign(session, { activity, since: this.now });
  }
}
