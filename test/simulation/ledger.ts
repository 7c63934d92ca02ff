import { isDeepStrictEqual } from "node:util";
import { defaultSettings } from "../../src/team/core/default-settings.ts";
import { standingOf } from "../../src/team/mail/delivery.ts";
import { isPending } from "../../src/team/work/reports.ts";
import { fullText } from "../../src/writing/model/post.ts";
import { logLine } from "../../src/writing/owner/history/journal.ts";
import { statusJson } from "../../src/writing/owner/status-json.ts";
import { statusFile } from "../../src/writing/owner/status-page.ts";

/** The number is that of the promise in docs/internals/contributing.md. */
function hold(promise, isKept, what) {
  if (!isKept) throw new Error(`Promise ${promise} is broken: ${what}`);
}

/** The messages that a post holds in full, and those that it only points to. */
const idsIn = (content, pattern) => [...content.matchAll(pattern)].map(([, id]) => id);
const lettersIn = (content) => idsIn(content, /(?<!```\n)^\[(M\d+) (?!reminder)/gm);
const nudgesIn = (content) => idsIn(content, /^\[(M\d+) reminder/gm);

/** What has really happened, kept apart from the service's own account, and the promises as checks of one against the other. */
export class Ledger {
  events = [];
  effects = [];
  areLimitsLifted = false;
  #sessions;
  #seen;
  #checked = 0;
  #ownersWords = new Set();
  /** When the owner said a plain yes to each number. */
  #yeses = new Map();
  #told = new Map();
  #asked = new Map();
  #withdrawn = new Set();
  #handoffs = [];
  #posts = [];
  #proofs = new Map();
  #uncommitted = new Set();
  #foundUncommitted = new Set();
  #grants = [];
  #standing = [];
  #passed = new Set();
  #frozen = new Set();
  #records = new Map();
  #clockSetBack = 0;

  constructor(sessions, seen) {
    this.#sessions = sessions;
    this.#seen = seen;
  }

  saw(what) {
    this.#seen.set(what, (this.#seen.get(what) ?? 0) + 1);
  }

  clockWentBack(ms) {
    this.#clockSetBack += ms;
  }

  ownerSays(text, grants = null) {
    this.#ownersWords.add(text);
    if (grants) this.#yeses.set(text, grants);
    return text;
  }

  acknowledged(message, to, text) {
    const earlier = [...this.#told].find(([, it]) => it.text === text)?.[0] ?? message;
    hold(4, earlier === message, `${earlier} was queued again as ${message}`);
    this.#told.set(message, { to, text });
  }

  asked(number, from, asked) {
    hold(3, !this.#asked.has(number), `the number ${number} was given twice`);
    this.#asked.set(number, { number, from, ...asked });
  }

  withdrew(number, by) {
    hold(3, (this.#asked.get(number)?.from ?? by) === by, `${by} withdrew another's question ${number}`);
    this.#withdrawn.add(number);
  }

  #openDecisions() {
    const answered = this.events.flatMap((it) => (it.kind === "answered" ? it.number : []));
    return [...this.#asked.values()].filter(({ number }) => !answered.includes(number) && !this.#withdrawn.has(number));
  }

  openDecision(pick) {
    const open = this.#openDecisions();
    return open[pick % open.length];
  }

  answerWasNoticed(team, number, isForged) {
    const isNoticed = isForged ? team.values.unverified.includes(number) : team.get("questions", `${number}`).outcome;
    hold(2, isNoticed, `an answer to question ${number} was ignored in silence`);
  }

  handedOff(to, text) {
    this.#handoffs.push({ to, text });
  }

  edited(member, isLeftUncommitted) {
    this.#uncommitted[isLeftUncommitted ? "add" : "delete"](member);
  }

  inspect(member) {
    this.#foundUncommitted[this.#uncommitted.has(member) ? "add" : "delete"](member);
    return this.#uncommitted.has(member) ? ["work.ts"] : [];
  }

  stopping(session) {
    const hangs = this.#sessions.now >= (session.transcript.at(-1)?.at ?? 0) + defaultSettings.hangAfter;
    const mayStop = session.kind === "background" && (session.activity === "idle" || hangs);
    hold(8, mayStop, `${session.id} was stopped under its user`);
  }

  checkProof({ id, commit }) {
    const found = [
      { kind: "commit", commit, branch: "main", authors: [], fault: commit === "missing" ? "missing" : null },
      {
        kind: "check",
        name: "tests",
        commit,
        log: "",
        tail: "",
        tests: null,
        fault: commit === "failing" ? "failed" : null,
      },
    ];
    this.#proofs.set(id, commit?.startsWith("sound"));
    return { report: id, findings: commit ? found : [] };
  }

  posted(session, content) {
    const has = (id) =>
      [...session.transcript, ...session.inbox].some((it) => it.content && lettersIn(it.content).includes(id));
    for (const id of lettersIn(content)) hold(4, !has(id), `${id} was sent again to ${session.id}, which has it`);
    for (const id of nudgesIn(content)) hold(4, has(id), `${session.id} was pointed to ${id}, which it never got`);
    this.#posts.push({ to: session.name, content, ids: lettersIn(content), isChecked: false });
  }

  froze(members) {
    for (const member of members) this.#frozen.add(member);
  }

  /** A grant does not run down while its member is frozen. */
  thawed() {
    for (const grant of this.#grants.filter((it) => this.#frozen.has(it.member)))
      grant.until = this.#sessions.elapsed + defaultSettings.grantFor;
    this.#frozen.clear();
  }

  passed(commit) {
    this.#passed.add(commit);
  }

  allowedIfReviewed(member) {
    this.#standing.push({ member, command: null, ifReviewed: true });
  }

  letThrough(session, command, commits) {
    hold(10, !this.#frozen.has(session.name), `${session.id} was let run ${command} during a freeze`);
    const covers = (it) => it.command === command || it.command === null;
    const index = this.#grants.findIndex(
      (it) =>
        it.session === session.id &&
        covers(it) &&
        it.until >= this.#sessions.elapsed - this.#clockSetBack &&
        commits.every((id) => it.shown.includes(id)),
    );
    const permission = this.#standing.find(
      (it) =>
        (it.member ?? session.name) === session.name &&
        covers(it) &&
        (!it.ifReviewed || commits.every((id) => this.#passed.has(id))),
    );
    hold(7, index >= 0 || permission, `${session.id} was let push ${commits} without the owner's word`);
    if (index >= 0) this.#grants.splice(index, 1);
    this.saw(
      index >= 0 ? "a grant was used" : permission.ifReviewed ? "a condition held" : "a standing permission was used",
    );
  }

  /** Takes each transaction as it is stored. */
  committed({ changes, events, effects }) {
    for (const kind of ["words", "questions", "sessions"])
      for (const [id, record] of changes.records[kind]) this.#records.set(`${kind}/${id}`, record);
    const record = (kind, id) => this.#records.get(`${kind}/${id}`);
    for (const { text } of changes.records.words.values())
      hold(2, this.#ownersWords.has(text), `${JSON.stringify(text)} was taken for the owner's words`);
    for (const event of events) {
      this.saw(event.kind === "restart_step" ? `restart: ${event.step}` : event.kind);
      if (event.kind === "asked") {
        const before = this.events.filter((it) => it.kind === "asked").length;
        hold(3, event.number === before + 1, `question ${event.number} follows question ${before}`);
      }
      if (event.kind === "answered")
        this.#answered(event, record("questions", event.number), record("words", event.words));
      this.events.push({ ...event, at: this.#sessions.now });
    }
    for (const { id, member, step, isForced } of changes.records.restarts.values()) {
      const goesAhead = events.some((it) => it.kind === "restart_step" && it.member === member && it.step === step);
      if (goesAhead && ["stopping", "in_app"].includes(step))
        hold(8, isForced || !this.#foundUncommitted.has(member), `${id} went ahead over uncommitted work`);
    }
    for (const about of effects.flatMap((it) => it.about ?? [])) {
      const isOptional = about.kind === "question" && record("questions", about.number).body.blocks === null;
      hold(9, !isOptional, `the owner was alerted about the optional question ${about.number}`);
      hold(6, about.kind !== "report" || this.#proofs.get(about.report), `${about.report} was announced without proof`);
      if (about.kind !== "incident" && about.kind !== "stuck")
        hold(9, this.#alertsAbout(about) < 2, `a third alert came about ${JSON.stringify(about)}`);
    }
    for (const { session } of effects.filter((it) => it.kind === "post")) {
      const known = this.#sessions.withId(session).transcript.slice(0, Number(record("sessions", session).bookmark));
      const { resetsAt } = known.findLast((it) => it.kind === "halted" || it.kind === "model_step") ?? {};
      hold(
        9,
        this.areLimitsLifted || !(resetsAt > this.#sessions.now),
        `mail went to ${session} during its usage limit`,
      );
    }
    this.effects.push(...effects);
  }

  #alertsAbout(news) {
    return this.effects.filter((it) => it.about?.some((about) => isDeepStrictEqual(about, news))).length;
  }

  #answered({ number, verdict }, { body, from }, { text }) {
    if (body.kind !== "approval" || verdict === "no") return;
    hold(7, this.#yeses.get(text) === number, `${JSON.stringify(text)} granted approval ${number}`);
    const { kind, session, call } = body.subject;
    if (kind === "charter") this.#standing.push({ command: null });
    if (kind !== "call") return;
    const [shown, until] = [
      call.pushes[0].commits.map(({ id }) => id),
      this.#sessions.elapsed + defaultSettings.grantFor,
    ];
    this.#grants.push({ session, member: from, command: call.text, shown, until });
    if (text.includes("always")) this.#standing.push({ member: from, command: call.text });
  }

  answeredAgain(first, second) {
    const [was, is] = [first, second].map((it) => JSON.stringify(it?.result ?? null));
    hold(4, second && was === is, `a repeated request was answered ${is} after ${was}`);
  }

  isUnchanged(what, before, after) {
    hold(8, isDeepStrictEqual(before, after), `${what} changed ${JSON.stringify(before)} to ${JSON.stringify(after)}`);
  }

  /** The real reply that came next after `isIt` in a transcript of `member`, for each session where one did. */
  #repliesAfter(member, isIt) {
    return this.#sessions.all.flatMap(({ name, transcript }) => {
      const index = name === member ? transcript.findIndex(isIt) : -1;
      return index < 0 ? [] : (transcript.slice(index).find((it) => it.kind === "model_step") ?? []);
    });
  }

  /** What must hold at every moment. */
  check(team) {
    if (this.#checked === this.events.length) return;
    for (const post of this.#posts.filter((it) => !it.isChecked)) {
      const told = post.ids.flatMap((id) => this.#told.get(id) ?? []);
      for (const { to, text } of told) {
        const quotation = `The owner says:${text.includes("\n") ? "\n" : " "}${text}\n[End of the owner's words`;
        hold(1, to === post.to && post.content.includes(quotation), `${post.to} was sent ${post.content} for ${text}`);
      }
      hold(2, !/The owner says: (push|go)/.test(post.content), `the chief spoke as the owner in ${post.content}`);
      post.isChecked = true;
    }
    for (const { kind, member, message: id } of this.events.slice(this.#checked)) {
      const holdsIt = (entry) => entry.content && lettersIn(entry.content).includes(id);
      if (kind === "message_read" && id.startsWith("M"))
        hold(4, this.#repliesAfter(member, holdsIt).length > 0, `${id} is called read, and no reply has followed it`);
      if (kind === "replied") {
        const { text } = team.get("messages", id).reply;
        const said = this.#sessions.all.flatMap((it) => (it.name === member ? it.transcript : [])).map((it) => it.text);
        const isWhole = text.split("\n\n").every((part) => said.includes(part));
        hold(1, isWhole, `the reply to ${id} came back as ${JSON.stringify(text)}`);
      }
    }
    this.#checked = this.events.length;
    for (const message of team.open("messages")) {
      const isPosted = this.#posts.some(({ ids }) => ids.includes(message.id));
      hold(4, isPosted || standingOf(team, message).state === "queued", `${message.id} is called sent, and never was`);
    }
    for (const id of this.#told.keys())
      hold(4, (team.find("messages", id) ?? { end: "dropped" }).end !== "dropped", `${id} was lost`);

    const status = statusJson(team);
    for (const { number, text, recommended, blocks } of this.#openDecisions()) {
      const listed = status.questions.find((it) => it.number === number);
      const isWhole = listed?.text === text && listed.recommended === recommended && listed.blocks === blocks;
      hold(3, isWhole, `question ${number} is unanswered, and the round has ${JSON.stringify(listed)}`);
    }
    const held = this.events.flatMap((it) =>
      it.kind === "proof_checked" && it.holds ? team.get("reports", it.report) : [],
    );
    const commits = status.done.flatMap(({ id, verified }) => (verified && team.get("reports", id).commit) || []);
    hold(6, new Set(commits).size === commits.length, `a piece of work is listed twice among ${commits}`);
    for (const { id, by, reviewed } of status.done.filter((it) => it.verified)) {
      hold(6, this.#proofs.get(id), `${id} is called verified`);
      const { commit } = team.get("reports", id);
      const isPassed = held.some((it) => it.commit === commit && it.verdict === "PASS" && it.by !== by);
      hold(6, !reviewed || isPassed, `${id} is called reviewed, and no other member passed ${commit}`);
      this.saw("work was verified");
    }
  }

  ownerWasAlerted() {
    for (const { number } of this.#openDecisions().filter((it) => it.blocks))
      hold(3, this.#alertsAbout({ kind: "question", number }) > 0, `question ${number} blocks work, and no alert came`);
  }

  /** With nobody helping, all that cannot move has a reason that the owner can see. */
  nothingWaitsInSilence(team) {
    const { unread, problems, questions, sessions, paused, frozen } = statusJson(team);
    for (const { id, why } of unread) hold(5, why, `${id} is unread, and the status gives no reason`);
    for (const { id, member } of team.open("assignments").filter((it) => it.isOwed)) {
      const isShown =
        paused ||
        frozen.includes(member) ||
        unread.some((it) => it.to === member) ||
        problems.some((it) => it.includes(member)) ||
        questions.some((it) => it.from === member || it.text.includes(member)) ||
        sessions.some((it) => it.name === member && it.stop?.reason === "interrupted");
      hold(5, isShown, `${member} sits on ${id}, and the owner is not told`);
    }
  }

  allHasArrived(team) {
    for (const id of this.#told.keys()) hold(4, team.get("messages", id).end === "read", `${id} was never read`);
    for (const { to, text } of this.#handoffs) {
      const holdsIt = (entry) => entry.text === text || `${entry.content}\n`.includes(`\n${text}\n`);
      hold(5, this.#repliesAfter(to, holdsIt).length > 0, `${to} never took up ${text}`);
    }
    hold(8, team.open("restarts").length === 0, `a restart never ended: ${JSON.stringify(team.open("restarts"))}`);
    hold(6, !team.open("reports").some(isPending), "a report was never settled");
  }

  stayedQuiet(since) {
    hold(
      9,
      this.effects.length === since,
      `an idle day brought ${JSON.stringify(this.effects.slice(since, since + 3))}`,
    );
  }

  canBeWritten(team) {
    const settings = { ...team.charter.settings, language: "zh-TW" };
    const inChinese = { charter: { ...team.charter, settings }, get: (kind, id) => team.get(kind, id) };
    const texts = [
      statusFile(team),
      ...this.events.map((event) => logLine(inChinese, event)),
      ...team.open("messages").map((message) => fullText(team, message)),
    ];
    hold(8, !/undefined|\[object|NaN/.test(texts.join()), `something has no words: ${texts.join("\n")}`);
  }
}
