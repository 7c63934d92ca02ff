import { MINUTE, SECOND } from "../../../src/team/core/time.ts";
import { CHIEF } from "../../support/world.ts";
import { acts } from "./acts.ts";
import { REVIEWERS } from "./cast.ts";

const MINUTES = { build: [10, 90], review: [3, 25] };

/** What one conversation knows and means to do. It learns from its mail, and from what anyone can see in git. */
export class Mind {
  todo = [];
  /** The commits that it has been told to put right. */
  faulted = new Set();
  /** The questions at which it has stopped. */
  awaited = new Set();
  recalled = new Set();
  reported = new Set();
  hasHandedOver = false;
  session;
  #week;

  constructor(week, session) {
    this.#week = week;
    this.session = session;
  }

  nextTask = () => this.todo.find(({ kind }) => kind === "handOver") ?? this.todo[0];

  timeFor({ kind, work }) {
    const { between } = this.#week.dice;
    const isMadeAlready = kind === "build" && work.last && !this.faulted.has(work.last);
    return kind in MINUTES && !isMadeAlready ? between(...MINUTES[kind]) * MINUTE : between(5, 40) * SECOND;
  }

  carryOut(task) {
    this.todo = this.todo.filter((it) => it !== task);
    acts[task.kind](this.#week, this, task);
  }

  plan(kind, about = {}) {
    const key = `${kind} ${about.work?.id ?? about.commit?.id ?? about.member}`;
    if (this.recalled.has(about.work ?? about.commit?.work) || this.todo.some((it) => it.key === key)) return;
    this.todo.push({ kind, key, ...about });
  }

  read(letter) {
    const { truth } = this.#week;
    const work = truth.works.get(letter.job);
    if (this.session.name === CHIEF) this.#readAsChief(letter);
    else if (letter.kind === "job") {
      this.recalled.delete(work);
      this.reported.delete(work);
      this.plan("build", { work });
    } else if (letter.kind === "recalled") {
      if (!REVIEWERS.includes(this.session.name)) this.recalled.add(work);
      this.todo = this.todo.filter((it) => (it.work ?? it.commit?.work) !== work);
    } else if (letter.kind === "words") this.#readWords(truth.works.get(/[JE]\d+/.exec(letter.text)[0]));
    else if (letter.kind === "handoff") this.#readHandoff(letter);
    else if (letter.kind === "proof_failed") this.#putRight(truth.commits.get(letter.commit));
    else if (letter.kind === "answer" || letter.kind === "assumed") this.#readAnswer(letter);
    else if (letter.kind === "lapsed") this.plan("land", { commit: truth.questions.get(letter.number).commit });
    else for (const item of letter.items) if (!this.#hasDealtWith(item)) this.read(item);
    if (letter.kind === "hand_over") this.plan("handOver");
    if (letter.kind === "reminder" && this.todo.every(({ kind }) => kind === "land")) this.plan("sayNothingIsNeeded");
  }

  #hasDealtWith({ kind, job, text = "" }) {
    const work = this.#week.truth.works.get(kind === "words" ? /[JE]\d+/.exec(text)[0] : job);
    return ["job", "words"].includes(kind) && this.reported.has(work);
  }

  #readAsChief({ news = [] }) {
    for (const { key } of news) if (key?.startsWith("oversize/")) this.plan("restart", { member: key.split("/")[1] });
  }

  #readWords(work) {
    if (work.member === this.session.name) this.plan("build", { work });
    else if (work.last) this.plan("review", { commit: work.last });
  }

  #readHandoff({ text, verdict = /PASS|FIX/.exec(text)?.[0], commit: id }) {
    const commit = this.#week.truth.commits.get(id ?? /\bc\d+/.exec(text)?.[0]);
    if (!commit) return;
    if (REVIEWERS.includes(this.session.name)) this.plan("review", { commit });
    else if (verdict === "PASS") this.plan("land", { commit });
    else this.#putRight(commit);
  }

  #putRight(commit) {
    if (!commit) return;
    this.faulted.add(commit);
    if (commit.work.last === commit) this.plan("build", { work: commit.work });
  }

  #readAnswer({ number, verdict = "yes" }) {
    const { kind, work, commit, isBlocking } = this.#week.truth.questions.get(number);
    this.awaited.delete(number);
    if (kind === "push") this.plan("land", { commit, isApproved: true });
    else if (kind === "review") this.plan("passOn", { commit });
    else if (kind === "note" && verdict === "yes")
      this.plan("build", { work: this.#week.truth.errand(this.session.name, `N${number}`) });
    else if (isBlocking) this.plan("build", { work });
  }
}
