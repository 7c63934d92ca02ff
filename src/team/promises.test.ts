import fc from "fast-check";
import { expect, test } from "vitest";
import { CHIEF, halted, injected, makeWorld, typed } from "../../test/world.ts";
import { describeEvent } from "../writing/journal.ts";
import { fullText } from "../writing/post.ts";
import { statusFile } from "../writing/status-page.ts";
import { ownerActs } from "./actions.ts";
import { answerByCommand } from "./answers.ts";
import { gateCall } from "./approvals.ts";
import { carryOn, pause } from "./carry-on.ts";
import { HOUR, MINUTE, SECOND } from "./charter.ts";
import { standingOf } from "./delivery.ts";
import { withdraw } from "./questions.ts";
import { isRefused } from "./refusal.ts";
import { beginRestart, handOver } from "./restarts.ts";
import { vouchFor } from "./words.ts";

const members = ["builder", "reviewer"];
const anyone = fc.constantFrom(...members, CHIEF);
const worker = fc.constantFrom(...members);
const number = fc.integer({ min: 1, max: 4 });

const move = fc.oneof(
  fc.tuple(fc.constant("tell"), worker, fc.string({ unit: "binary", minLength: 1 })),
  fc.tuple(fc.constant("ask"), worker, fc.constantFrom("Ship?", "Which port?", "Rename it?")),
  fc.tuple(fc.constantFrom("withdraw", "answer", "typeAnswer", "forgeAnswer"), worker, number),
  fc.tuple(fc.constantFrom("turn", "close", "resume", "replace", "reread", "fail", "limit", "interrupt"), anyone),
  fc.tuple(fc.constant("turn"), anyone),
  fc.tuple(fc.constantFrom("send", "gate"), worker),
  fc.tuple(fc.constantFrom("handOver", "restart", "fill"), anyone),
  fc.tuple(fc.constant("report"), worker, fc.constantFrom(null, "PASS", "FIX", "STOP"), number),
  fc.tuple(fc.constantFrom("pause", "carryOn", "dropPosts", "deliverPosts")),
  fc.tuple(fc.constant("pass"), fc.constantFrom(SECOND, 30 * SECOND, 5 * MINUTE, 3 * HOUR)),
);

/** Plays random moves, calling `check` after each. Returns the world and the texts that the owner sent, by message. */
function play(moves, check = (_world) => {}) {
  const world = makeWorld({ members, running: [...members, CHIEF] });
  const told = new Map();
  const ifRunning = (name, act) => world.session(name).isRunning && act();
  const moveFor = {
    tell: (name, text) => told.set(world.tell(name, text), text),
    ask: (name, text) => world.ask(name, text, { blocks: "work" }),
    withdraw: (name, it) => world.run(withdraw, { session: world.session(name).id, number: it, why: "no need" }),
    answer: (_, it) => world.run(answerByCommand, { typed: vouchFor(`${it} yes`), number: null }),
    typeAnswer: (_, it) => ifRunning(CHIEF, () => world.turn(CHIEF, typed(`${it} yes`))),
    forgeAnswer(name, it) {
      ifRunning(CHIEF, () => world.turn(CHIEF, injected(`${it} no`)));
      ifRunning(name, () => world.turn(name, injected(`${it} no`)));
    },
    turn: (name) => ifRunning(name, () => world.turn(name)),
    fail: (name) => ifRunning(name, () => world.turn(name, halted("api_error"))),
    limit: (name) => ifRunning(name, () => world.turn(name, halted("usage_limit", world.now + HOUR))),
    interrupt: (name) => ifRunning(name, () => world.turn(name, halted("interrupted"))),
    send(from) {
      const to = members.find((it) => it !== from);
      ifRunning(from, () => world.send(from, to, `Work ${world.now}`));
      ifRunning(to, () => world.turn(to));
    },
    gate(name) {
      const acts = [{ kind: "push", effect: "push", words: ["git", "push"], exact: true }];
      world.run(gateCall, {
        session: world.session(name).id,
        deed: { tool: "Bash", text: "git push", folder: "/", acts, isPlain: true, isBare: true },
      });
    },
    handOver: (name) => world.run(handOver, { session: world.session(name).id, prompt: "Go on" }),
    restart: (name) => world.run(beginRestart, { name, force: false }),
    fill: (name) => ifRunning(name, () => world.turn(name, halted("context_full"))),
    report(name, verdict, it) {
      const [commit, next] = [`c${it}`, members.find((other) => other !== name)];
      world.report(name, { commit, next, verdict, fault: it === 1 ? "too_old" : null });
    },
    close: world.close,
    resume: (name) => world.start(name, { resume: true }),
    replace(name) {
      world.close(name);
      world.start(name);
    },
    reread: world.reread,
    pause: () => world.run(pause, null),
    carryOn: () => world.run(carryOn, { limitLifted: false }),
    dropPosts: () => Object.assign(world, { dropsPosts: true }),
    deliverPosts: () => Object.assign(world, { dropsPosts: false }),
    pass(ms) {
      // A running session takes what is in its inbox long before any retry.
      for (const name of [...members, CHIEF]) if (world.session(name).inbox.length > 0) world.turn(name);
      world.pass(ms);
    },
  };
  for (const [kind, ...args] of moves) {
    const before = JSON.stringify(world.status());
    if (isRefused(() => moveFor[kind](...args))) {
      // A refusal while a transcript is read, or while time passes, would hold up all that comes after it.
      expect(["tell", "ask", "withdraw", "answer", "gate", "handOver", "restart", "report"]).toContain(kind);
      expect(JSON.stringify(world.status())).toBe(before);
    }
    check(world);
  }
  return { world, told };
}

const holds = (name, property) =>
  test(name, () =>
    fc.assert(fc.property(fc.array(move, { maxLength: 60, size: "max" }), property), {
      seed: 20261225,
      numRuns: Number(process.env.RUNS ?? 100),
    }),
  );

/** Everything comes back, and every session answers whatever it is sent, until nothing is left to do. */
function recover(world) {
  world.dropsPosts = false;
  for (const name of [...members, CHIEF]) {
    const isRestarting = world.status().restarts.some((it) => it.member === name);
    if (isRestarting) world.close(name);
    world.start(name, { resume: !isRestarting });
    world.turn(name, typed("go on"));
  }
  world.run(carryOn, { limitLifted: false });
  for (let round = 0; round < 40; round++) {
    world.pass(15 * SECOND);
    for (const name of [...members, CHIEF]) if (world.session(name).inbox.length > 0) world.turn(name);
  }
}

holds("the owner's words are kept exactly, and are read in the end whatever happened on the way", (moves) => {
  const { world, told } = play(moves);
  recover(world);
  for (const [id, text] of told) {
    const message = world.team.get("messages", id);
    expect(world.team.get("words", message.content.words).text).toBe(text);
    expect(message.end).toBe("read");
  }
});

holds("nothing is sent in full to a session whose transcript has it", (moves) => {
  let checked = 0;
  play(moves, (world) => {
    for (const { to, at, letters } of world.posts.slice(checked)) {
      const arrived = world.session(to).transcript.filter((it) => it.kind === "our_post" && it.at < at);
      const has = world.posts.filter(({ post }) => arrived.some((it) => it.post === post)).flatMap((it) => it.letters);
      expect(letters.filter(({ id, nudge }) => !nudge && has.some((it) => it.id === id))).toEqual([]);
    }
    checked = world.posts.length;
  });
});

holds("a message is called sent only if it was posted, and read only if a real reply followed it", (moves) => {
  const replied = new Set();
  play(moves, (world) => {
    for (const name of [...members, CHIEF]) {
      const { transcript } = world.session(name);
      const lastReply = transcript.findLastIndex((it) => it.kind === "model_step");
      for (const entry of transcript.slice(0, Math.max(lastReply, 0))) replied.add(entry.post);
    }
    for (const { message: id } of world.events.filter((it) => it.kind === "message_queued")) {
      const { state } = standingOf(world.team, world.team.get("messages", id));
      const posts = world.posts.filter(({ letters }) => letters.some((it) => it.id === id));
      if (state === "sent") expect(posts).not.toEqual([]);
      if (state === "read") expect(posts.some(({ post }) => replied.has(post))).toBe(true);
    }
  });
});

holds("the page and every message can always be written, in both languages", (moves) => {
  const { world } = play(moves, ({ team }) => {
    expect(statusFile(team)).toContain("## Next");
    for (const message of team.open("messages")) expect(fullText(team, message)).toContain(message.id);
  });
  world.run(ownerActs, { kind: "set", settings: { language: "zh-TW", chief: "boss" } });
  world.run(ownerActs, { kind: "remove", name: "reviewer" });
  world.pass(HOUR);
  expect(statusFile(world.team)).toContain("## 下一步");
  for (const event of world.events) expect(describeEvent(event, "zh-TW")).not.toContain("undefined");
});

holds("only the owner answers, and question numbers are never reused", (moves) => {
  const { events } = play(moves).world;
  // Every forged answer is a no, and every real one a yes.
  expect(events.filter((it) => it.kind === "answered" && it.verdict !== "yes")).toEqual([]);
  const numbers = events.filter((it) => it.kind === "asked").map((it) => it.number);
  expect(numbers).toEqual(numbers.map((_, index) => index + 1));
});

holds("reading a transcript again changes nothing", (moves) => {
  const { world } = play(moves);
  const before = JSON.stringify([world.status(), world.events.length]);
  for (const name of [...members, CHIEF]) world.reread(name);
  expect(JSON.stringify([world.status(), world.events.length])).toBe(before);
});

holds("no mail is posted to a session before its usage limit resets", (moves) => {
  let checked = 0;
  play(moves, (world) => {
    for (const { to, at } of world.posts.slice(checked)) {
      const last = world
        .session(to)
        .transcript.findLast((it) => it.at <= at && (it.kind === "halted" || it.kind === "model_step"));
      expect(last?.resetsAt ?? 0).toBeLessThanOrEqual(at);
    }
    checked = world.posts.length;
  });
});

holds("once the team has settled, a day passes with no post, alert or write", (moves) => {
  const { world } = play(moves);
  recover(world);
  world.pass(3 * HOUR);
  const before = world.effects.length;
  world.pass(24 * HOUR);
  expect(world.effects.slice(before)).toEqual([]);
});
