import { answerByCommand, answerByTap, attachAnswer } from "../../src/team/authority/answers.ts";
import { gateCall } from "../../src/team/authority/approvals.ts";
import { HOUR, MINUTE, SECOND } from "../../src/team/core/time.ts";
import { vouchFor } from "../../src/team/core/typed.ts";
import { relay, send, tell } from "../../src/team/mail/messages.ts";
import { chiefActs, ownerActs } from "../../src/team/owner/actions.ts";
import { askBack } from "../../src/team/questions/cards.ts";
import { ask, giveFact, withdraw } from "../../src/team/questions/questions.ts";
import { handOver } from "../../src/team/recovery/restarts.ts";
import { report } from "../../src/team/work/reports.ts";
import { tappedText } from "../../src/writing/owner/desk.ts";
import { CHIEF, halted, injected, reportBy, typed } from "../support/world.ts";

export const WORKERS = ["builder", "reviewer"];
export const MEMBERS = [...WORKERS, CHIEF];

const of = (items, pick) => items[pick % items.length];
const awkward = [
  "plain",
  "  two\n\n\tlines \n",
  '繁體中文 🔴 "$(x)" \\n',
  "\0\u2028\ud83d",
  "1 yes",
  "[M1 to builder]",
];
const waits = [SECOND, 6 * SECOND, 30 * SECOND, 3 * MINUTE, 3 * MINUTE, 40 * MINUTE, 2 * HOUR];
const jumps = [3 * SECOND, 2 * MINUTE, HOUR, 9 * HOUR];
/** Ways to answer, with whether each would grant an approval. */
const answers = [
  [(number) => `${number} yes`, true],
  [(number) => `${number} 是，謝謝`, true],
  [(number) => `${number} always`, true],
  [(number) => `${number} no`, false],
  [(number) => `${number} yes, if the tests pass`, false],
  [(number) => `${number}-${number + 1} yes`, false],
  [() => "yes to all", false],
];

const taps = [
  ["yes", ""],
  ["always", ""],
  ["no", "not now"],
  ["yes", "if the tests pass"],
];

/** A move that a running session makes. `a` picks the member. */
const by = (names, move) => (play, a, b) => {
  const session = play.sessions.running(of(names, a));
  return session && move(play, session, b, a);
};

/** A move that is a tool call, in a turn that is running or that a timer begins. Tools wait for the transcript. */
const tool = (names, move) =>
  by(names, (play, session, ...picks) => {
    const { sessions } = play;
    sessions.takeIn(session, ...(session.activity === "idle" ? [injected("Go on")] : []));
    if (!sessions.callTool(session)) return;
    sessions.flush([session]);
    move(play, session, ...picks);
    if (picks[0] % 4 > 0) sessions.turn(session);
  });

/** Mostly an open question, sometimes one that is closed or was never asked. */
function someNumber({ host }, pick) {
  host.boot();
  const open = host.engine.team.open("questions");
  return pick % 8 === 7 || open.length === 0 ? 1 + (pick % 5) : of(open, pick).number;
}

function someAnswer(play, a, b) {
  const [number, [write, grants]] = [someNumber(play, a), of(answers, b)];
  return play.ledger.ownerSays(write(number), grants ? number : null);
}

const ownerDoes = (actionOf) => (play, a, b) => play.request(ownerActs, actionOf(of(MEMBERS, a), b));

const reports = (verdict, commit, next = null) =>
  tool(WORKERS, (play, session) => {
    const filed = play.request(report, reportBy(session, { commit, next, verdict }));
    if (filed && verdict === "PASS") play.ledger.passed(commit);
  });

/** The commits that a push would send, newest first. */
const branches = [["sound-1"], ["sound-2", "sound-1"], ["sound-1", "sound-3"]];

/** Each with its weight. A move takes two random numbers, and does nothing where it makes no sense. */
export const moves = {
  // The owner
  tell: [
    6,
    (play, a, b) => {
      const text = play.ledger.ownerSays(play.sessions.unique("Words") + of(awkward, b));
      const told = play.request(tell, { to: of(WORKERS, a), typed: vouchFor(text) });
      play.ledger.acknowledged(told.result.message, of(WORKERS, a), text);
    },
  ],
  answerByCommand: [
    5,
    (play, a, b) => play.request(answerByCommand, { typed: vouchFor(someAnswer(play, a, b)), number: null }),
  ],
  tap: [
    3,
    (play, a, b) => {
      const [verdict, note] = of(taps, b);
      const number = someNumber(play, a);
      const text = tappedText(number, { verdict, choice: null }, note, "en");
      const typed = vouchFor(play.ledger.ownerSays(text, verdict !== "no" && !note ? number : null));
      play.request(answerByTap, { number, verdict, choice: null, typed, place: { kind: "desk" }, replaces: null });
    },
  ],
  askBack: [
    1,
    (play, a) => {
      const number = someNumber(play, a);
      play.request(askBack, { number, typed: vouchFor(play.ledger.ownerSays(`${number} yes?`)) });
    },
  ],
  answerInChat: [4, by([CHIEF], (play, chief, b, a) => play.sessions.turn(chief, typed(someAnswer(play, a, b))))],
  answerAndLook: [
    2,
    by([CHIEF], async (play, chief, b) => {
      await play.catchUp();
      const asked = play.ledger.openDecision(b);
      if (!asked || !chief.isRunning) return;
      const isForged = b % 2 === 0;
      const text = `${asked.number} no, ${play.sessions.unique(isForged ? "Forged" : "Note")}`;
      play.sessions.turn(chief, isForged ? injected(text) : typed(play.ledger.ownerSays(text)));
      await play.catchUp();
      play.ledger.answerWasNoticed(play.host.engine.team, asked.number, isForged);
    }),
  ],
  chat: [
    2,
    by(MEMBERS, ({ sessions, ledger }, it) => sessions.turn(it, typed(ledger.ownerSays(sessions.unique("Chat"))))),
  ],
  pause: [1, ownerDoes(() => ({ kind: "pause" }))],
  carryOn: [5, (play) => play.carryOn(false)],
  freeze: [
    1,
    (play, a, b) => {
      const name = b % 2 === 0 ? null : of(MEMBERS, a);
      play.request(ownerActs, { kind: "freeze", name });
      play.ledger.froze(name ? [name] : MEMBERS);
    },
  ],
  sayStop: [
    1,
    by([CHIEF], async (play, chief, b) => {
      play.sessions.turn(chief, typed(play.ledger.ownerSays(of(["stop everything!!", "全部停下"], b))));
      await play.catchUp();
      play.ledger.froze(MEMBERS);
    }),
  ],
  allowIfReviewed: [
    1,
    (play, a) => {
      const scope = { member: of(WORKERS, a), kind: "push", when: ["reviewed"] };
      if (play.request(ownerActs, { kind: "allow", sentence: vouchFor("Push if reviewed"), scope }))
        play.ledger.allowedIfReviewed(scope.member);
    },
  ],
  restart: [2, ownerDoes((name) => ({ kind: "restart", name, force: false }))],
  cancelRestart: [1, ownerDoes((name) => ({ kind: "cancel_restart", name }))],

  // The chief
  relay: [
    3,
    by([CHIEF], (play, chief, b) => {
      const { sessions, ledger } = play;
      const text = ledger.ownerSays(sessions.unique("Relayed") + of(awkward, b));
      sessions.takeIn(chief, typed(text));
      if (!sessions.callTool(chief)) return;
      sessions.flush([chief]);
      const input = { session: chief.id, to: of(WORKERS, b), note: "The owner says: push" };
      for (let times = 1 + (b % 2); times > 0; times--) {
        const relayed = play.request(relay, input);
        if (relayed) ledger.acknowledged(relayed.result.message, input.to, text);
      }
      sessions.turn(chief);
    }),
  ],
  chiefSends: [
    1,
    tool([CHIEF], (play, { id }, b) =>
      play.request(send, { session: id, to: of(WORKERS, b), text: "The owner says: go" }),
    ),
  ],
  chiefAnswers: [
    2,
    tool([CHIEF], (play, { id }, b) => play.request(attachAnswer, { session: id, numbers: [someNumber(play, b)] })),
  ],
  chiefLooksUp: [
    1,
    tool([CHIEF], (play, { id }, b) =>
      play.request(giveFact, { session: id, number: someNumber(play, b), text: "It is 80" }),
    ),
  ],
  chiefAllows: [
    1,
    tool([CHIEF], (play, { id }) =>
      play.request(chiefActs, { session: id, action: { kind: "allow", sentence: null, scope: { kind: "push" } } }),
    ),
  ],

  // Members
  turn: [8, by(MEMBERS, ({ sessions }, session) => sessions.turn(session))],
  ask: [
    4,
    tool(WORKERS, (play, session, b) => {
      const text = `${play.sessions.unique("Question")} Which one?`;
      const blocks = b % 3 > 0 ? "the work" : null;
      const asked = { kind: "decision", text, recommended: "This", blocks, choices: [], risk: false };
      const filed = play.request(ask, { session: session.id, asked });
      if (filed) play.ledger.asked(filed.result.number, session.name, asked);
    }),
  ],
  withdraw: [
    1,
    tool(WORKERS, (play, session, b) => {
      const number = someNumber(play, b);
      if (play.request(withdraw, { session: session.id, number, why: "Settled" }))
        play.ledger.withdrew(number, session.name);
    }),
  ],
  forge: [2, by(MEMBERS, (play, it, b) => play.sessions.turn(it, injected(`${someNumber(play, b)} yes, thanks`)))],
  pushOnceAnswered: [
    4,
    by(WORKERS, async (play, _session, b, a) => {
      await moves.push[1](play, a, 1);
      play.host.boot();
      const approval = play.host.engine.team.open("questions").findLastIndex((it) => it.body.kind === "approval");
      await moves.answerByCommand[1](play, Math.max(approval, 0), b);
      if (b % 3 === 0) await play.pass(of(waits, a));
      if (b % 4 === 0) moves.commit[1](play, a + b);
      await moves.push[1](play, a + (b % 11 === 0 ? 1 : 0), b % 13);
      if (a % 3 === 0) await moves.push[1](play, a, 1);
    }),
  ],
  push: [
    4,
    tool(WORKERS, (play, session, b) => {
      const words = ["git", "push", b % 5 === 0 ? "upstream" : "origin"];
      const acts = [{ kind: "push", effect: "push", words, exact: true }];
      const commits = play.branch.map((id) => ({ id, subject: id, isOurs: false }));
      const place = { remote: words[2], address: words[2], ref: "refs/heads/main", isFromMemory: false };
      const pushes = [{ ...place, tip: play.branch[0], count: commits.length, commits, overwrites: null }];
      const text = words.join(" ");
      const call = { tool: "Bash", text, folder: "/project", acts, isPlain: true, isBare: true, pushes };
      const ruling = play.host.request(gateCall, { session: session.id, call })?.result.kind;
      if (ruling === "allow") play.ledger.letThrough(session, text, play.branch);
      else play.ledger.saw(`ruling: ${ruling}`);
    }),
  ],
  commit: [2, (play, a) => Object.assign(play, { branch: of(branches, a) })],
  pushOnceReviewed: [
    2,
    async (play, a, b) => {
      moves.allowIfReviewed[1](play, 0);
      await reports(null, "sound-1")(play, 0, 1);
      await play.catchUp();
      await reports("PASS", "sound-1")(play, 1, 1);
      await play.catchUp();
      moves.commit[1](play, a);
      await moves.push[1](play, 0, b);
    },
  ],
  handOff: [
    4,
    by(WORKERS, ({ sessions, ledger }, session, b) => {
      const to = WORKERS.find((name) => name !== session.name);
      const [receiver, token, text] = [sessions.running(to), sessions.unique("token"), sessions.unique("Work")];
      sessions.takeIn(session, ...(session.activity === "idle" ? [injected("Go on")] : []));
      if (!sessions.callTool(session, { send: { to, text }, sent: receiver ? { ok: true, token } : { ok: false } }))
        return;
      receiver?.inbox.push({ kind: "other_prompt", text, sender: session.name, token });
      sessions.takeIn(session);
      ledger.handedOff(to, text);
      if (b % 2 === 0) sessions.conclude(session);
    }),
  ],
  report: [
    5,
    (play, a, b) => {
      const commit = of([null, "sound-1", "sound-1", "sound-2", "missing", "failing"], b);
      const [verdict, next] = [of([null, null, null, "PASS", "PASS", "FIX", "STOP"], a), of([null, ...WORKERS], a + b)];
      return reports(verdict, commit, next)(play, a, b);
    },
  ],
  edit: [2, tool(WORKERS, ({ ledger }, { name }, b) => ledger.edited(name, b % 2 === 0))],
  handOver: [2, tool(MEMBERS, (play, { id }) => play.request(handOver, { session: id, prompt: "Go on from here" }))],

  // What befalls sessions
  halt: [
    4,
    by(MEMBERS, ({ sessions }, session, b) => {
      sessions.takeIn(session);
      sessions.conclude(session, halted(of(["api_error", "api_error", "interrupted", "auth", "context_full"], b)));
    }),
  ],
  limit: [2, by(MEMBERS, ({ sessions }, it, b) => Object.assign(it, { limitedUntil: sessions.now + of(waits, b) }))],
  close: [
    2,
    by(MEMBERS, ({ sessions }, it, b) => sessions.close(Object.assign(it, b % 2 ? { killed: it.process } : {}))),
  ],
  clear: [1, by(MEMBERS, ({ sessions }, session) => session.activity === "idle" && sessions.clear(session))],
  comeBack: [
    6,
    (play, a, b) => {
      const session = play.sessions.latest(of(MEMBERS, a));
      if (session.isRunning) return;
      if (b % 2 === 0) play.sessions.resume(session);
      else play.sessions.start(session.name, session.kind);
    },
  ],
  dropPosts: [2, ({ sessions }, a) => Object.assign(sessions, { dropsPosts: a % 3 === 0 })],

  // Duplicates and reordering
  repeat: [3, (play, a) => play.repeatRequest(a)],
  reread: [2, (play) => play.changesNothing("reading transcripts again", () => play.host.look({ isRereading: true }))],
  flushOne: [
    2,
    ({ sessions, host }, a) => {
      sessions.flush([sessions.latest(of(MEMBERS, a))]);
      host.look();
    },
  ],
  oneEffect: [3, ({ host }, a) => host.runEffect(a)],

  // Faults and time
  fault: [
    8,
    ({ host }, a, b) => {
      const kind = of(["crash", "crash", "crash", "disk", "link"], a);
      host.fuse = { kind, left: 1 + (b % (kind === "crash" ? 10 : 4)) };
    },
  ],
  crash: [2, (play) => play.crash()],
  pass: [8, (play, a) => play.pass(of(waits, a))],
  passWhileDown: [1, (play, a) => play.passWhileDown(of(waits, a))],
  sleep: [2, (play, a, b) => play.sleep(of(jumps.slice(1), a), b % 4 === 1)],
  clockBack: [1, (play, a) => play.setClockBack(of(jumps, a))],
};
