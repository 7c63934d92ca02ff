import { exec } from "node:child_process";
import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { Disconnected } from "../../src/api/rpc.ts";
import { callOf } from "../../src/claude/calls.ts";
import { vouchFor } from "../../src/team/core/typed.ts";
import { NO_USAGE } from "../../src/team/sessions/prices.ts";
import { until } from "../support/until.ts";
import { receiptFor, TEAM_TOOL, toolUseOf } from "./agent.ts";

/** A reply of the model that ends the turn, such as `halt("usage_limit", resetsAt)`. */
export const halt = (reason: string, resetsAt: number | null = null) => ({ halt: { reason, resetsAt } });

/** A tool call that the session stays in until the test calls `finish`. */
export function longCall(step) {
  let finish: () => void;
  const finished = new Promise<void>((resolve) => {
    finish = resolve;
  });
  return { step: { ...step, finished }, finish };
}

let lastPid = 10_000_000;

/**
 * A session that plays the scripted model's replies: it meets the service's hooks, calls its tools and keeps a transcript.
 * Bash, Write and SendMessage really happen. Any other tool only returns.
 */
export class FakeSession {
  transcript = [];
  /** What its link was last told to offer. */
  tools = [];
  /** What our hooks have shown the owner in its window. */
  notices: string[] = [];
  /** How many posts have been written to its inbox. */
  posts = 0;
  isRunning = false;
  hasCrashed = false;
  /** It has something to do, and is waiting neither for the test nor for the owner. */
  isAtWork = false;
  /** A test may set these: posts vanish, the transcript cannot be read, the context has this size. */
  dropsPosts = false;
  readFailure: Error | null = null;
  tokens = 21_050;
  /** What each of its replies uses. At this model's list price that is 30 cents. */
  billed = { model: "claude-sonnet-4-6", usage: { ...NO_USAGE, input: 100_000 } };

  #id = randomUUID();
  #world;
  #waiting = [];
  #seen = "";
  #link = null;

  /** `asksBefore` names the tools for which it shows a permission dialog. `isElsewhere` puts it in another project. */
  constructor(world, name: string, options = {}) {
    this.#world = world;
    const usual = {
      kind: "desktop",
      appChat: null,
      folder: world.project,
      inbox: "open",
      hasLink: true,
      asksBefore: [],
      isElsewhere: false,
    };
    Object.assign(this, usual, options, { name, startedAt: world.tick() });
    world.sessions.push(this);
  }

  id = () => this.#id;

  asListed(linked: boolean) {
    const { name, folder, kind, startedAt, launchedAt, activity, since, inbox } = this;
    const presence = { process: String(this.pid), launchedAt, activity, since, linked, inbox };
    return {
      ...{ id: this.#id, name, address: `fake:${this.pid}`, folder, kind, startedAt, origin: "new" },
      appChat: kind === "desktop" ? this.appChat : null,
      inMainCheckout: folder === this.#world.project,
      launch: { model: null, isPlain: true },
      presence: { state: "running", hasBackgroundWork: false, isWatched: false, ...presence },
    };
  }

  /** Starts it, or starts it again in a new process. */
  async resume(pid = ++lastPid) {
    Object.assign(this, { pid, isRunning: true, hasCrashed: false, launchedAt: this.#world.tick() });
    this.#become("idle");
    await this.relink();
    return this;
  }

  async relink() {
    if (!this.isRunning || !this.hasLink || this.isElsewhere) return;
    this.#link = await this.#world.connect(this.pid, (tools) => {
      this.tools = tools;
    });
  }

  async close() {
    Object.assign(this, { isRunning: false, isAtWork: false });
    this.#waiting = [];
    this.#link?.close();
  }

  async crash() {
    this.hasCrashed = true;
    await this.close();
  }

  /** The owner clears the chat. Returns the new session, which has the same process. */
  async clear() {
    const { name, kind, folder, pid } = this;
    await this.close();
    return new FakeSession(this.#world, name, { kind, folder }).resume(pid);
  }

  /** Returns what our hook gives it once its context has been compacted. */
  async compact() {
    return (await this.#hook({ kind: "compacted" })).context;
  }

  async type(text: string) {
    this.#take({ text, mail: [], event: { kind: "owner_prompt", typed: vouchFor(text) } });
  }

  /** A prompt that nothing marks as the owner's, like one that a timer fires. */
  inject(text: string, form = "bare") {
    this.#take({ text, form, mail: [], event: { kind: "other_prompt", text, sender: null, token: null } });
  }

  /** A message from another session. */
  hear(text: string, sender: string | null = null, token = randomUUID()) {
    this.#take({ text, mail: [text], event: { kind: "other_prompt", text, sender, token } });
  }

  receive({ number, text }) {
    this.posts++;
    if (!this.dropsPosts) this.#take({ text, mail: [text], event: { kind: "our_post", post: number } });
  }

  idle = () => until(`${this.name} is idle`, () => this.activity === "idle");

  shows = (text: string) =>
    until(`${this.name} shows ${JSON.stringify(text)}`, () => this.notices.find((it) => it.includes(text)));

  write(event) {
    this.transcript.push({ id: randomUUID(), at: this.#world.tick(), ...event });
    this.#world.changed();
  }

  #become(activity) {
    Object.assign(this, { activity, since: this.#world.tick(), isAtWork: activity === "busy" });
    this.#world.changed();
  }

  #take(prompt) {
    this.#waiting.push(prompt);
    if (this.activity !== "idle") return;
    this.#become("busy");
    const { pid } = this;
    this.#work(() => this.isRunning && this.pid === pid).catch(this.#world.fail);
  }

  async #work(isAlive) {
    let result = null;
    let isInTurn = false;
    while (isAlive() && (isInTurn || this.#waiting.length > 0)) {
      const news = [result?.text, result?.context, ...(await this.#takePrompts(isInTurn))].filter(Boolean).join("\n");
      const step = await this.#askModel(news, result?.text ?? null);
      if (!isAlive()) return;
      isInTurn = "tool" in step;
      result = isInTurn ? await this.#callTool(step, isAlive) : null;
      if (!isInTurn) await this.#endTurn(step);
    }
    if (isAlive()) this.#become("idle");
  }

  async #takePrompts(isInTurn: boolean) {
    const news = [];
    for (const [index, { text, mail, event, form: given }] of this.#waiting.splice(0).entries()) {
      const form = given ?? (mail.length > 0 ? "mail" : "bare");
      const { context, title } = await this.#hook({ kind: "prompt", form, text, shown: text, mail, unhookedTools: [] });
      this.name = title ?? this.name;
      this.write({ ...event, midTurn: isInTurn || index > 0 });
      this.#noteRidingMail(context);
      news.push(text, context);
    }
    return news;
  }

  #noteRidingMail(context = "") {
    const post = new RegExp(receiptFor(0).replace("0", "(\\d+)")).exec(context)?.[1];
    if (post) this.write({ kind: "our_post", post: Number(post), midTurn: true });
  }

  #askModel(news: string, result: string | null) {
    this.#seen += `${news}\n`;
    const turn = { session: this.#id, at: this.#world.tick(), news, result, all: this.#seen, tools: this.tools };
    const step = this.#world.model.reply(turn);
    return step instanceof Promise ? this.#waitFor(step) : step;
  }

  async #waitFor(promise) {
    this.isAtWork = false;
    const value = await promise;
    this.isAtWork = this.isRunning;
    return value;
  }

  #modelStep(text: string, calls) {
    const { tokens, billed } = this;
    this.write({ kind: "model_step", text, calls, last: calls.length === 0, tokens, model: "fake", billed });
  }

  async #endTurn(step) {
    if (step.halt) return this.write({ kind: "halted", ...step.halt });
    this.#modelStep(step.text, []);
    await this.#hook({ kind: "turn_ended", said: step.text });
    this.write({ kind: "turn_ended" });
  }

  async #callTool(step, isAlive) {
    const [id, use] = [randomUUID(), toolUseOf(step, this.folder)];
    const send = use.kind === "message" ? { to: use.to, text: use.input.message } : null;
    const { edits, waits, command } = callOf({ name: use.tool, input: use.input }, this.folder);
    this.#modelStep("", [{ id, doing: `${use.tool}: ${use.text}`, print: use.text, send, edits, waits, command }]);
    const { decision, context, sendTo } = await this.#hook({ kind: "tool_call", use, callId: id });
    this.#noteRidingMail(context);
    const refusal = decision?.permission === "deny" ? decision.reason : decision ? null : await this.#askUser(use);
    if (step.finished) await this.#waitFor(step.finished);
    if (!isAlive()) return null;
    const {
      text,
      sent = null,
      hasFailed = Boolean(refusal),
    } = refusal ? { text: refusal } : await this.#perform(use, id, sendTo);
    this.write({
      kind: "results",
      results: [{ call: id, print: text, sent, hasFailed, wasRefused: Boolean(refusal) }],
    });
    return { text, context };
  }

  /** Nobody is at its window, so only the service can answer. Returns why the call may not run, if it may not. */
  async #askUser(use) {
    if (!this.asksBefore.includes(use.tool)) return null;
    this.#become("dialog");
    const { dialog } = await this.#hook({ kind: "permission_dialog", use, print: use.text, id: randomUUID() });
    this.#become("busy");
    return dialog?.behavior === "allow" ? null : (dialog?.message ?? "Nobody answered");
  }

  async #perform(use, call: string, sendTo = use.to) {
    if (use.kind === "team_tool") {
      const request = { id: randomUUID(), name: use.tool.slice(TEAM_TOOL.length), args: use.input, call };
      return { text: await this.#request("tool", request).catch((error) => error.message) };
    }
    if (use.kind === "message") {
      const isIt = (it) => it.isRunning && [it.name, `fake:${it.pid}`].includes(sendTo);
      const [receiver, token] = [this.#world.sessions.find(isIt), randomUUID()];
      receiver?.hear(use.input.message, this.name, token);
      return receiver ? { text: "Sent", sent: { ok: true, token } } : { text: "No such session", sent: { ok: false } };
    }
    if (use.kind === "edit") writeFileSync(use.file, use.input.content);
    if (use.kind !== "command") return { text: "Done" };
    const options = { cwd: this.folder, env: this.#world.environment(0) };
    return new Promise((resolve) =>
      exec(use.text, options, (error, out, errors) =>
        resolve({ text: (out + errors).trim(), hasFailed: error !== null }),
      ),
    );
  }

  async #hook(hook) {
    if (!this.#link || !this.isRunning) return {};
    const common = { session: this.#id, subagent: null, window: 200_000, mode: "default" };
    const reply = JSON.parse(await this.#request("hook", { ...common, ...hook }));
    if (reply.notice) this.notices.push(reply.notice);
    return reply;
  }

  /** As a link does, it asks the next service again if this one dies on the request. */
  async #request(method: string, params) {
    for (;;) {
      const link = this.#link;
      try {
        return await link.request(method, params);
      } catch (error) {
        if (!(error instanceof Disconnected)) throw error;
        await until(`${this.name} is linked again`, () => this.#link !== link || !this.isRunning);
        if (!this.isRunning) return "{}";
      }
    }
  }
}
