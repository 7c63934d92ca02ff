import { claudeTraits } from "../../src/claude/traits.ts";
import { charterFileWritten } from "../../src/team/authority/amendments.ts";
import { defaultSettings } from "../../src/team/core/default-settings.ts";
import { Draft } from "../../src/team/core/draft.ts";
import { Refused } from "../../src/team/core/refusal.ts";
import { blankValues, Records, Values } from "../../src/team/core/schema.ts";
import { applyChanges, blankTables, kinds } from "../../src/team/core/state.ts";
import { vouchFor } from "../../src/team/core/typed.ts";
import { decide, tick } from "../../src/team/decide.ts";
import { ownerAddsJobs } from "../../src/team/jobs/list.ts";
import { listedJobs } from "../../src/team/jobs/standing.ts";
import { tell } from "../../src/team/mail/messages.ts";
import { carried, postEnded, postLeaving } from "../../src/team/mail/posts.ts";
import { observe } from "../../src/team/observation.ts";
import { alertEnded } from "../../src/team/owner/alerts.ts";
import { pageCommitted } from "../../src/team/owner/page.ts";
import { dailyRecapSince, recapSince, recapWritten } from "../../src/team/owner/recap.ts";
import { ask } from "../../src/team/questions/questions.ts";
import { launchBegins, launchFailed } from "../../src/team/recovery/launches.ts";
import { inspected } from "../../src/team/recovery/restart-steps.ts";
import { establish } from "../../src/team/setup/setup.ts";
import { proofChecked } from "../../src/team/work/proof.ts";
import { report } from "../../src/team/work/reports.ts";
import { statusJson } from "../../src/writing/owner/status-json.ts";
import { stateOfJob } from "../../src/writing/owner/work/jobs.ts";
import { recapLines } from "../../src/writing/owner/work/recap.ts";

export const CHIEF = "chief-of-staff";
export const withChief = { running: ["builder", "reviewer", CHIEF] };
export const NOON = Date.UTC(2026, 0, 5, 12);

export const surroundingsAt = (now, traits = {}) => ({
  now,
  utcOffset: 0,
  upSince: 0,
  traits: { ...claudeTraits, ...traits },
});

function missing(kind, id) {
  throw new Error(`No ${kind} record ${id}`);
}

/**
 * The rules with a clock that the test turns, for what would take hours of real time. It stands where the
 * service does: it feeds in what sessions write, and carries out effects by noting them down.
 */
export function makeWorld({
  members = ["builder", "reviewer"],
  running = members,
  settings = {},
  permissions = [],
  traits = {},
} = {}) {
  const all = blankTables();
  const seen = new Set();
  const state = {
    values: blankValues,
    open: blankTables(),
    history: { find: (kind, id) => all[kind].get(id), hasSeen: (key) => seen.has(key), standInFor: missing },
  };
  const sessions = new Map();
  const outbox = [];
  let [serial, nextLook] = [0, null];

  function commit(rule, input) {
    const decision = decide(state, rule, input, surroundingsAt(world.now, traits));
    if (!decision.ok) throw new Refused(decision.refusal);
    for (const { cause } of decision.newlySetAside) throw cause;
    // Through JSON and the schemas, as the store does it.
    Values.parse(JSON.parse(JSON.stringify(decision.changes.values)));
    for (const kind of kinds)
      for (const [id, record] of decision.changes.records[kind])
        all[kind].set(id, Records.shape[kind].parse(JSON.parse(JSON.stringify(record))));
    for (const key of decision.changes.seen) seen.add(key);
    applyChanges(state, decision.changes);
    nextLook = decision.nextLook;
    world.events.push(...decision.events);
    outbox.push(...decision.effects);
    return decision.result;
  }

  function carryOut(effect) {
    world.effects.push({ ...effect, at: world.now });
    if (effect.kind === "write_charter")
      commit(charterFileWritten, { charter: state.values.charter, needsCommit: false });
    if (effect.kind === "commit_page") commit(pageCommitted, state.values.page.revision);
    if (effect.kind === "alert") commit(alertEnded, { about: effect.about, failure: world.alertFailure });
    if (effect.kind === "write_recap")
      commit(recapWritten, recapLines(world.team, recapSince(world.team, dailyRecapSince(world.team))));
    if (effect.kind === "inspect") {
      const inspection = { branch: "main", commit: "c1", startIn: null, uncommitted: world.uncommitted, lastLines: [] };
      commit(inspected, { restart: effect.restart, inspection, originalPrompt: "Build the shop", upTo: world.now });
    }
    const launch = effect.kind === "launch" && commit(launchBegins, effect.member);
    if (launch) world.launches.push(launch);
    if (launch && world.launchFailure) commit(launchFailed, { member: effect.member, why: world.launchFailure });
    if (effect.kind !== "post") return;
    const { post } = effect;
    const letters = carried(world.team, (attempt) => attempt.post === post).map(({ message, attempt }) => ({
      ...message,
      nudge: attempt.nudge,
    }));
    commit(postLeaving, { post, fingerprint: "" });
    commit(postEnded, { post, stage: "posted" });
    world.posts.push({ post, to: letters[0].to, at: world.now, letters });
    if (!world.dropsPosts) [...sessions.values()].find((it) => it.id === effect.session)?.inbox.push(post);
  }

  function look(readings = []) {
    const live = [...sessions.values()].filter((it) => it.isRunning).map(liveSessionOf);
    const crashed = [...sessions.values()].flatMap((it) => (it.hasCrashed ? it.process : []));
    world.run(observe, { readings, unreadable: [], live, crashed, hasSlept: false });
  }

  const world = {
    now: NOON,
    events: [],
    effects: [],
    posts: [],
    /** They bring no session until the test starts one. */
    launches: [],
    launchFailure: null,
    dropsPosts: false,
    uncommitted: [],
    alertFailure: null,
    get team() {
      return new Draft(state, surroundingsAt(world.now, traits));
    },
    status: () => statusJson(world.team),
    problems: () => world.status().problems.join("\n"),
    alerts: () => world.effects.filter((it) => it.kind === "alert"),
    postsTo: (member, kind?) =>
      world.posts.filter(
        (it) => it.to === member && (!kind || it.letters.some(({ content }) => content.kind === kind)),
      ),
    session: (name) => sessions.get(name),

    run(rule, input) {
      const result = commit(rule, input);
      while (outbox.length > 0) carryOut(outbox.shift());
      return result;
    },

    /** Lets time pass, stopping wherever a duty asked to. */
    pass(ms) {
      const end = world.now + ms;
      while (nextLook !== null && nextLook <= end) {
        world.now = nextLook;
        world.run(tick, null);
      }
      world.now = end;
      world.run(tick, null);
    },

    /** A new session, or with `resume` the last one of that name in a new process. */
    start(name, { resume = false, kind = "terminal", process = null, appChat = null } = {}) {
      const id = (resume && sessions.get(name)?.id) || `${name}-${++serial}`;
      const fresh = {
        id,
        name,
        kind,
        appChat,
        process: process ?? `${++serial}`,
        activity: "idle",
        since: world.now,
        startedAt: world.now,
        isRunning: true,
        inbox: [],
      };
      sessions.set(name, { ...fresh, transcript: (resume && sessions.get(name)?.transcript) || [] });
      look();
    },

    close(name, { hasCrashed = false } = {}) {
      Object.assign(sessions.get(name), { isRunning: false, hasCrashed, inbox: [] });
      look();
    },

    /** The session writes to its transcript, and is then in `activity`. */
    write(name, activity, ...entries) {
      const session = sessions.get(name);
      const events = entries.map((entry) => ({ id: `${++serial}`, at: ++world.now, ...entry }));
      session.transcript.push(...events);
      Object.assign(session, { activity, since: world.now });
      const charges = events.flatMap(({ id: key, at, billed }) => (billed ? { key, at, ...billed } : []));
      look([{ session: session.id, events, charges, bookmark: "" }]);
    },

    /** As after a transcript is moved or rewritten. */
    reread: (name) => look([{ session: sessions.get(name).id, events: sessions.get(name).transcript, bookmark: "" }]),

    /** A whole turn, which begins with whatever is in the session's inbox. */
    turn(name, ...entries) {
      const mail = sessions
        .get(name)
        .inbox.splice(0)
        .map((post, index) => ({ kind: "our_post", post, midTurn: index > 0 }));
      const isCutOff = entries.at(-1)?.kind === "halted";
      world.write(
        name,
        "idle",
        ...mail,
        ...entries,
        ...(isCutOff ? [] : [step("Noted.", { last: true }), { kind: "turn_ended" }]),
      );
    },

    /** One member's SendMessage, and its arrival. */
    send(from, to, text) {
      const [id, token] = [`call-${++serial}`, `token-${serial}`];
      const sent = sessions.get(to)?.isRunning ? { ok: true, token } : { ok: false };
      const call = { id, doing: "SendMessage", print: id, waits: false, edits: [], send: { to, text } };
      world.turn(from, step("", { calls: [call] }), { kind: "results", results: [{ call: id, print: id, sent }] });
      if (sent.ok) world.write(to, "busy", { kind: "other_prompt", text, sender: from, token, midTurn: false });
    },

    /** A member reports. Its commit, if it names one, is found to have `fault`, and `more` is found besides. */
    report(name, { commit = null, next = null, verdict = null, fault = null, job = null }, more = []) {
      const id = world.run(report, { ...reportBy(sessions.get(name), { commit, next, verdict }), job });
      const findings = [{ kind: "commit", commit, branch: "main", authors: [], fault }, ...more];
      if (commit) world.run(proofChecked, { report: id, findings });
      return id;
    },

    /** Each line is a job. Returns their ids. */
    addJobs: (to, text, { inOrder = false, after = [] } = {}) =>
      world.run(ownerAddsJobs, {
        to,
        typed: vouchFor(text),
        place: { kind: "command" },
        split: "items_or_lines",
        inOrder,
        after,
      }),
    /** Each job's state, with why if there is more to say. */
    jobs: () =>
      Object.fromEntries(listedJobs(world.team, 1000).map((view) => [view.job.id, stateOfJob(world.team, view)])),

    tell: (to, text) => world.run(tell, { to, typed: vouchFor(text) }).message,
    ask: (name, text, more = {}) =>
      world.run(ask, {
        session: sessions.get(name).id,
        asked: { kind: "decision", text, recommended: "yes", blocks: null, choices: [], risk: false, ...more },
      }).number,
  };

  const charter = {
    members: members.map((name) => ({ name, job: "works", model: "default" })),
    settings: { ...defaultSettings, resume: true, ...settings },
    checks: [],
    permissions,
  };
  world.run(establish, { charter, seats: [], commit: false, sendWorkerLine: false });
  for (const name of running) world.start(name);
  return world;
}

export const liveSessionOf = ({
  id,
  name,
  process,
  activity,
  since,
  startedAt,
  launchedAt = startedAt,
  kind,
  appChat,
}) => ({
  id,
  name,
  address: null,
  appChat: appChat ?? null,
  folder: "/project",
  inMainCheckout: true,
  kind,
  origin: "new",
  launch: { model: null, isPlain: true },
  startedAt,
  presence: {
    state: "running",
    process,
    launchedAt,
    activity,
    since,
    hasBackgroundWork: false,
    linked: true,
    inbox: "open",
  },
});

export const step = (text, more = {}) => ({
  kind: "model_step",
  text,
  calls: [],
  last: false,
  tokens: 1000,
  model: "m",
  ...more,
});
export const reportBy = ({ id }, { commit, next, verdict }) => {
  const claims = commit ? [{ kind: "commit", revision: commit, id: commit }] : [];
  return { session: id, summary: "Done", claims, commit, next, verdict, notes: [] };
};

export const typed = (text) => ({ kind: "owner_prompt", typed: vouchFor(text), midTurn: false });
export const injected = (text) => ({ kind: "other_prompt", text, sender: null, token: null, midTurn: false });
export const halted = (reason, resetsAt = null) => ({ kind: "halted", reason, resetsAt });
