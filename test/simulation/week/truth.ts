import { BUDGET } from "./cast.ts";

/** The owner's local day, as the time at which it began. */
export const dayOf = (time) => new Date(time).setHours(0, 0, 0, 0);

/** What is really so, from what the owner and the members did. It uses none of the rules. */
export class Truth {
  /** Jobs, and errands: other work that a member was asked for. */
  works = new Map();
  /** The jobs in the owner's order. */
  jobs = [];
  commits = new Map();
  questions = new Map();
  /** What the question that a member is now causing is about. */
  asking = null;
  /** By day, and then by member. */
  tokens = new Map();
  liftedOn = null;
  #reviews = new Map();
  #week;

  constructor(week) {
    this.#week = week;
  }

  #work(fields) {
    const work = { last: null, isReported: false, needsCommit: true, lapses: 0, questions: [], ...fields };
    this.works.set(work.id, work);
    return work;
  }

  errand = (member, id) => this.works.get(id) ?? this.#work({ id, member, isJob: false });

  add(fields) {
    this.jobs.push(this.#work({ ...fields, isJob: true, isBegun: false, outcome: null }));
  }

  give(job, member) {
    Object.assign(job, { member, last: null, isReported: false, isBegun: false, isHard: false });
    if (!job.series) this.jobs = [...this.jobs.filter((it) => it !== job), job];
  }

  putFirst(job) {
    const others = this.jobs.filter((it) => it !== job);
    const first = others.findIndex((it) => it.member === job.member && !it.outcome);
    this.jobs = others.toSpliced(first < 0 ? others.length : first, 0, job);
  }

  drop(job) {
    const inherited = job.isBegun ? [] : this.before(job).filter((it) => !this.hasLanded(it));
    for (const other of this.jobs) if (other.after.includes(job)) other.after = [...other.after, ...inherited];
    job.outcome = "dropped";
  }

  /** The jobs that the owner wants over before this one starts. */
  before(job) {
    const earlier = job.series ? this.jobs.slice(0, this.jobs.indexOf(job)) : [];
    return [...earlier.filter((it) => it.series === job.series), ...job.after];
  }

  waitsForOwner = (work) => work.questions.some((it) => it.isOpen && it.isBlocking);

  hasLanded = (job) => job.outcome === "dropped" || (job.outcome === "done" && !this.waitsForOwner(job));

  commit(by, work, isBroken) {
    const commit = {
      id: this.#week.unique("c"),
      by,
      work,
      at: this.#week.now,
      isBroken,
      verdicts: new Map(),
      askedOf: new Set(),
    };
    this.commits.set(commit.id, commit);
    Object.assign(work, { last: commit, isReported: false });
    return commit;
  }

  reported(work, next) {
    Object.assign(work, { isReported: true, isLeft: false });
    if (next) work.last.askedOf.add(next);
  }

  judged(report, commit, by, verdict) {
    this.#reviews.set(report, { commit, verdict });
    commit.verdicts.set(by, verdict);
    if (verdict === "PASS") commit.hasPassed = true;
  }

  /** Only its number and, for one about a review, the report and which of the two kinds it is are taken from the service. */
  asked(number, subject) {
    const review = this.#reviews.get(subject?.report);
    const isNote = subject?.kind === "review_note";
    const ofReview = review && {
      kind: isNote ? "note" : "review",
      commit: review.commit,
      work: review.commit.work,
      isBlocking: !isNote,
      isPlain: review.verdict !== "STOP",
    };
    const about = ofReview ?? (subject && subject.kind !== "call" ? { kind: subject.kind } : this.asking);
    const question = { ...about, number, at: this.#week.now, isOpen: true };
    this.questions.set(number, question);
    question.work?.questions.push(question);
  }

  used(member, at, count) {
    const byMember = this.tokens.get(dayOf(at)) ?? {};
    this.tokens.set(dayOf(at), { ...byMember, [member]: (byMember[member] ?? 0) + count });
  }

  get isSpent() {
    const today = dayOf(this.#week.now);
    return this.liftedOn !== today && Object.values(this.tokens.get(today) ?? {}).reduce((a, b) => a + b, 0) >= BUDGET;
  }
}
