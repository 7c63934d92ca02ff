import { HOUR, MINUTE } from "../../../src/team/core/time.ts";
import { BUILDERS, REVIEWERS } from "./cast.ts";
import { hold } from "./oracle.ts";

/** A check, a reminder and a launch, one after another. */
const PATIENCE = 6 * MINUTE;

/** Watches for a member that does nothing while, in truth, it has a job that can run. */
export class Idleness {
  longest = 0;
  #since = new Map();
  #week;

  constructor(week) {
    this.#week = week;
  }

  /** Nothing will change before `until`. */
  watch(until) {
    const { now, service, truth, agent } = this.#week;
    const isExcused = !service.engine || truth.isSpent || agent.limitedUntil + 3 * MINUTE > now;
    const waiting = isExcused ? [] : this.#waiting();
    this.#since = new Map(waiting.map((it) => [it, this.#since.get(it) ?? now]));
    for (const [what, since] of this.#since) {
      hold("idle", until - since <= PATIENCE, `${what} since ${new Date(since).toISOString()}`);
      this.longest = Math.max(this.longest, until - since);
    }
  }

  #isIdle = (name) => {
    const { agent, oracle, now } = this.#week;
    const { activity, isRunning } = agent.current.get(name) ?? {};
    const isOutOfStarts = !isRunning && oracle.launches.get(name).filter((at) => at > now - HOUR).length >= 3;
    return activity !== "busy" && !isOutOfStarts;
  };

  #waiting() {
    const { truth, service } = this.#week;
    // Whether it is true that these are stalled is another check's.
    const stalled = service.team.values.incidents.map(({ trouble }) => trouble.job);
    const hasStoppedToAsk = (job) => job.isLeft && job.questions.some((it) => it.isOpen);
    const canGoOn = (job) => !truth.waitsForOwner(job) && !hasStoppedToAsk(job) && !stalled.includes(job.id);
    const isBeingReviewed = !REVIEWERS.every(this.#isIdle);
    const reviewing = REVIEWERS.flatMap((name) => this.#week.agent.current.get(name)?.mind.todo ?? []);
    // A reviewer that is at work may have it next, or have yet to read it.
    const isWithReviewer = (job) =>
      isBeingReviewed &&
      (job.outcome
        ? job.last?.askedOf.size > 0 || reviewing.some((it) => it.commit?.work === job)
        : this.#mayBeInReview(job));
    const isOver = (job) =>
      truth.hasLanded(job) && (job.outcome === "dropped" || !this.#isLanding(job, isWithReviewer));
    return BUILDERS.filter(this.#isIdle).flatMap((name) => {
      const own = truth.jobs.filter((job) => job.member === name && job.outcome !== "dropped");
      const begun = own.filter((job) => job.isBegun && canGoOn(job) && (!job.outcome || isWithReviewer(job)));
      const job =
        begun.length > 0
          ? begun.find((it) => !isWithReviewer(it))
          : own.find((it) => !it.isBegun && truth.before(it).every(isOver));
      return job ? `${name} could be at ${job.id}` : [];
    });
  }

  #mayBeInReview = ({ last, isReported, questions }) =>
    (isReported && last !== null && !last.isBroken) || questions.some(({ kind }) => kind === "review");

  /** Its author has a turn for it after the PASS, and may be in the middle of other work. */
  #isLanding = (job, isWithReviewer) => !this.#isIdle(job.member) || isWithReviewer(job);
}
