// Holds what the service does and shows against the truth. It calls the service's views, and none of its rules.
import { HOUR } from "../../../src/team/core/time.ts";
import { listedJobs } from "../../../src/team/jobs/standing.ts";
import { costsSince } from "../../../src/team/sessions/spending.ts";
import { minorEvents, tellEvent } from "../../../src/writing/owner/history/activity.ts";
import { CHIEF } from "../../support/world.ts";
import { ASSUME_AFTER, MEMBERS, RECAP_HOUR, REVIEWERS } from "./cast.ts";
import { dayOf } from "./truth.ts";

export function hold(check, isTrue, what) {
  if (!isTrue) throw new Error(`Check "${check}" fails: ${what}`);
}

export class Oracle {
  launches = new Map(MEMBERS.map((name) => [name, []]));
  #week;
  #truth;
  #recaps = [];
  #tellings = [];
  #recapped = new Set();
  #doneSinceDry = 0;

  constructor(week) {
    this.#week = week;
    this.#truth = week.truth;
  }

  heard(event) {
    const { works, questions, jobs } = this.#truth;
    if (event.kind === "job_done") this.#done(works.get(event.job));
    if (event.kind === "assumed") {
      const { isPlain, at, kind } = questions.get(event.number);
      hold("assumed", isPlain, `question ${event.number} (${kind}) is no plain decision`);
      hold("assumed", this.#week.now >= at + ASSUME_AFTER, `question ${event.number} had time left`);
    }
    if (event.kind === "jobs_done") {
      hold("dry", jobs.every(this.#truth.hasLanded), "announced with jobs left");
      hold("dry", event.count === this.#doneSinceDry, `${event.count} announced, ${this.#doneSinceDry} done`);
      this.#doneSinceDry = 0;
    }
  }

  /** The service may add a job of its own only for a reviewer's note. It goes first, after the work that the note is on. */
  added({ id, member, notes }) {
    if (notes.length === 0) return;
    const { kind, work, commit } = this.#truth.questions.get(notes[0]);
    hold("once", kind === "note" && commit.by === member, `${id} is for no note on the work of ${member}`);
    this.#truth.add({ id, member, series: null, after: [work] });
    this.#truth.jobs.unshift(this.#truth.jobs.pop());
    this.#week.saw("job from a note");
  }

  #done(job) {
    const { id, outcome, isReported, needsCommit, last, member } = job;
    hold("done", outcome === null, `${id} was ${outcome} already`);
    hold("done", isReported, `${member} has not said that ${id} is finished`);
    hold("done", !needsCommit || (last.hasPassed && !last.isBroken), `${id}'s last commit ${last?.id} has not passed`);
    job.outcome = "done";
    job.doneAt = this.#week.now;
    this.#doneSinceDry++;
  }

  /** An owner who drops the last job is not told. */
  ownerHasActed() {
    if (this.#week.service.team.open("jobs").length === 0) this.#doneSinceDry = 0;
  }

  calledTooOld(member, { id, work }) {
    const isDue = work.isJob && !work.outcome && work.member === member && work.last?.id === id;
    hold("proof", !isDue, `${id} was made for ${work.id}, and is called too old`);
  }

  /** `wasSpent`: the budget was used up when the post was decided on. */
  posted(to, letters, wasSpent) {
    const truth = this.#truth;
    // The owner can always reach the chief: for a reply that they await, or in a chat that they have just cleared.
    const isAwaited = ({ kind, news }) => kind === "brief" || news?.some((it) => it.kind === "reply");
    const isForOwner = to === CHIEF && letters.every(isAwaited);
    hold("budget", !wasSpent || isForOwner, `${to} is woken for ${letters.map(({ kind }) => kind)}`);
    for (const job of letters.flatMap((it) => (it.kind === "job" ? truth.works.get(it.job) : []))) {
      hold("once", job.member === to && !job.outcome, `${job.id} (${job.outcome}) is handed to ${to}`);
      const early = job.isBegun ? undefined : truth.before(job).find((it) => !truth.hasLanded(it));
      hold("order", !early, `${job.id} starts before ${early?.id} is over`);
    }
  }

  launched(name, wasSpent) {
    const { now, ownerStartedAt } = this.#week;
    hold("starts", !this.#week.agent.current.get(name)?.isRunning, `${name} is running already`);
    hold("budget", !wasSpent || now - ownerStartedAt < 1000, `${name} is started`);
    const recent = [...this.launches.get(name).filter((at) => at > Math.max(now - HOUR, ownerStartedAt - 1)), now];
    hold("starts", recent.length <= 3, `${name} is started ${recent.length} times in an hour`);
    this.launches.set(name, recent);
  }

  recapped({ finished }) {
    this.#recaps.push(this.#week.now);
    for (const { job } of finished.filter((it) => it.job)) {
      hold("recap", !this.#recapped.has(job), `${job} is in two recaps`);
      this.#recapped.add(job);
    }
    const missing = this.#truth.jobs.find((it) => it.outcome === "done" && !this.#recapped.has(it.id));
    hold("recap", !missing, `${missing?.id} is in no recap`);
  }

  /** Every job is shown as what it is. */
  checkList() {
    const truth = this.#truth;
    const shown = new Map(listedJobs(this.#week.service.team, 1000).map((it) => [it.job.id, it.standing]));
    for (const job of truth.jobs) {
      const { state, by } = shown.get(job.id);
      const says = `${job.id} is shown as ${state} ${JSON.stringify(by) ?? ""}`;
      if (job.outcome) hold("shown", state === job.outcome, says);
      else if (state === "blocked") hold("shown", this.#isTrue(job, by), says);
      else hold("shown", job.isBegun ? state !== "queued" && !truth.waitsForOwner(job) : state === "queued", says);
      if (state === "blocked") this.#week.saw(`blocked by: ${by.trouble?.kind ?? by.kind}`);
    }
  }

  #isTrue(job, { kind, number, trouble, job: other }) {
    const truth = this.#truth;
    const ahead = new Set(job.isBegun ? [] : truth.before(job));
    for (const it of ahead) for (const earlier of truth.before(it)) ahead.add(earlier);
    if (kind === "hold") return truth.isSpent;
    if (kind === "job") return ahead.has(truth.works.get(other)) && !truth.works.get(other).outcome;
    if (kind === "question") {
      const { isOpen, work, kind: about } = truth.questions.get(number);
      const hasHandedOver = (name) => this.#week.agent.current.get(name).mind.hasHandedOver;
      if (about === "restart") return isOpen && [job.member, ...(job.isReported ? REVIEWERS : [])].some(hasHandedOver);
      return isOpen && (work === job || ahead.has(work));
    }
    if (trouble.kind === "job_stalled") return job.lapses > 0;
    return !this.#week.agent.current.get(trouble.member).isRunning;
  }

  #tell = (event) => JSON.stringify(tellEvent(this.#week.service.team, event));

  noteTelling(event) {
    if (!minorEvents.includes(event.kind)) this.#tellings.push([event, this.#tell(event)]);
  }

  /** Every line of the history still reads as it did when it happened. */
  checkHistory() {
    for (const [event, then] of this.#tellings)
      hold("history", this.#tell(event) === then, `${then} has become ${this.#tell(event)}`);
  }

  checkTokens() {
    const { team } = this.#week.service;
    const since = (day, name) => {
      const { input, output, cacheRead, cacheWrite } = day.members.find((it) => it.name === name).bill.tokens;
      return input + output + cacheRead + cacheWrite;
    };
    const days = [...this.#truth.tokens].map(([day, used]) => ({ ...costsSince(team, day), used }));
    for (const [index, day] of days.entries())
      for (const name of MEMBERS) {
        const counted = since(day, name) - (days[index + 1] ? since(days[index + 1], name) : 0);
        hold("tokens", counted === (day.used[name] ?? 0), `${name} used ${day.used[name]}, not ${counted}`);
      }
  }

  checkEnd(begunAt) {
    const { now, downtimes } = this.#week;
    const left = this.#truth.jobs.filter((it) => !it.outcome).map(({ id }) => id);
    hold("finished", left.length === 0, `${left} never finished`);
    hold("dry", this.#doneSinceDry === 0, "it was not announced");
    const expected = new Set();
    for (let day = dayOf(begunAt); day + RECAP_HOUR * HOUR <= now; day = dayOf(day + 36 * HOUR)) {
      const due = day + RECAP_HOUR * HOUR;
      expected.add(downtimes.find(({ from, until }) => from <= due && due < until)?.until ?? due);
    }
    const isOnTime = (at, index) => Math.abs(at - this.#recaps[index]) < 1000;
    const isRight = this.#recaps.length === expected.size && [...expected].every(isOnTime);
    hold("recap", isRight, `they came at ${this.#recaps.map((it) => new Date(it).toISOString())}`);
  }
}
