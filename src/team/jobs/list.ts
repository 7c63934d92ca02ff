// What the owner does to the list: add jobs, move them, give them to another member, and drop them.

import { isWorker, memberNamed } from "../charter/charter.ts";
import { SERVICE } from "../charter/names.ts";
import type { Draft, Team } from "../core/draft.ts";
import type { Job } from "../core/records/jobs.ts";
import type { Place, Words } from "../core/records/mail.ts";
import { refuse } from "../core/refusal.ts";
import { checkText } from "../core/text.ts";
import type { Typed } from "../core/typed.ts";
import { jobOfMessage } from "../mail/job-mail.ts";
import { dropMessage, queueMessage } from "../mail/messages.ts";
import { announce } from "../mail/news.ts";
import { keepPart, partOf, wholeOf } from "../mail/parts.ts";
import type { Citing } from "../mail/words.ts";
import { citedWords, keepWords } from "../mail/words.ts";
import { closeQuestion, subjectOf } from "../questions/questions.ts";
import { chiefIn } from "../sessions/roster.ts";
import { closeAssignment } from "../work/assignments.ts";
import { jobCalled } from "../work/job-links.ts";
import { hasSeveralLists, isTicked, itemsIn, itemsOrLinesIn, textAround } from "./items.ts";
import { awaitedBy, openJobs, refuseCircles, unfinishedJobs } from "./order.ts";

/** Every input looks at all that are open. */
const MOST_OPEN = 500;

/** `split` says how the words are made into jobs. `inOrder` has each wait until the one before is over. */
export type Wanted = {
  to: string;
  split: "none" | "marked_items" | "items_or_lines";
  inOrder: boolean;
  after: readonly string[];
};

export function ownerAddsJobs(team: Draft, input: Wanted & { typed: Typed; place: Place }): string[] {
  checkText("text", input.typed.text);
  const words = keepWords(team, input.typed, input.place, team.now);
  return addJobs(team, words, itemsOf(team, words, input.split), input);
}

/** What that member has been given of the same message before is not queued again. */
export function chiefAddsJobs(team: Draft, input: Wanted & Citing): { ids: string[]; repeat: boolean } {
  const whole = citedWords(team, chiefIn(team, input.session), input.words);
  const words = partOf(team, whole, input.excerpt);
  checkText("words", words.text);
  const member = workerNamed(team, input.to);
  const given = jobsSince(team, whole.at).filter((it) => it.member === member && it.outcome !== "dropped");
  const earlierAs = (item: Item) =>
    given.filter((it) => [item.words, words.id].includes(it.words) || it.list === item.words);
  const items = itemsOf(team, words, input.split);
  const fresh = items.filter((item) => earlierAs(item).length === 0);
  if (fresh.length > 0) return { ids: addJobs(team, words, fresh, input), repeat: false };
  return { ids: [...new Set(items.flatMap(earlierAs).map(({ id }) => id))], repeat: true };
}

function jobsSince(team: Team, time: number): Job[] {
  const jobs: Job[] = [];
  for (let number = team.values.counters.jobs ?? 0; number > 0; number--) {
    const job = team.find("jobs", `J${number}`);
    if (job && job.at < time) break;
    if (job) jobs.unshift(job);
  }
  return jobs;
}

function workerNamed(team: Team, name: string): string {
  const member = memberNamed(team.charter, name);
  return isWorker(team.charter, member) ? member : refuse({ code: "job_for_chief" });
}

/** Whoever gets it is told of the rest, so nothing counts as left out. */
const stretchOf = (team: Draft, words: Words, taken: string[]): string =>
  keepPart(team, words, { taken, left: [""] }).id;

type Item = Pick<Job, "words" | "list" | "context">;

function itemsOf(team: Draft, words: Words, split: Wanted["split"]): Item[] {
  const { id, text } = words;
  const least = words.part && itemsIn(wholeOf(team, words).text).length > 0 ? 1 : 2;
  const found = split === "none" ? [] : split === "marked_items" ? itemsIn(text, least) : itemsOrLinesIn(text);
  if (found.length < least) return [{ words: id, list: null, context: null }];
  if (hasSeveralLists(text, found)) refuse({ code: "several_lists" });
  const items = found.filter((item) => !isTicked(text, item));
  if (items.length === 0) refuse({ code: "all_ticked" });
  refuseTooMany(team, items.length);
  const around = textAround(text, found);
  const context = around.length > 0 ? stretchOf(team, words, around) : null;
  return items.map(({ start, end }) => ({
    words: stretchOf(team, words, [text.slice(start, end)]),
    list: id,
    context,
  }));
}

function refuseTooMany(team: Team, more: number): void {
  if (team.open("jobs").length + more > MOST_OPEN) refuse({ code: "too_many_jobs", limit: MOST_OPEN });
}

function addJobs(team: Draft, words: Words, items: readonly Item[], { to, inOrder, after }: Wanted): string[] {
  refuseTooMany(team, items.length);
  const member = workerNamed(team, to);
  const awaited = after.map((id) => jobCalled(team, id).id);
  const last = openJobs(team).at(-1)?.place ?? 0;
  const series = inOrder ? `${wholeOf(team, words).id}/${member}` : null;
  return items.map((item, index) =>
    addJob(team, { ...item, member, place: last + 1 + index, after: awaited, series, notes: [] }),
  );
}

export function addJob(
  team: Draft,
  job: Pick<Job, "member" | "words" | "list" | "context" | "notes" | "place" | "after" | "series">,
): string {
  const id = `J${team.count("jobs")}`;
  team.put("jobs", { ...job, ...notBegun, id, at: team.now, settled: [], outcome: null, closedAt: null });
  team.journal({ kind: "job_added", member: job.member, job: id });
  return id;
}

const notBegun = { takenAt: null, hasCommits: false, report: null, hasWorkedOn: false, nudges: 0, stalledOn: null };

function unfinishedJob(team: Team, id: string): Job {
  const job = jobCalled(team, id);
  return job.outcome ? refuse({ code: "job_over", id: job.id, outcome: job.outcome }) : job;
}

/** What is left out stays. `position` counts from 1 in its member's list, and `after` replaces what it waits for. */
export type Move = {
  id: string;
  to?: string | undefined;
  position?: number | undefined;
  after?: readonly string[] | undefined;
};

export function moveJob(team: Draft, { id: wanted, to, position, after }: Move): string {
  const job = unfinishedJob(team, wanted);
  const { id } = job;
  if (to === undefined && position === undefined && after === undefined) refuse({ code: "no_move" });
  const member = to === undefined ? job.member : workerNamed(team, to);
  if (member !== job.member) {
    recall(team, job, member);
    team.update("jobs", id, { ...notBegun, member });
  }
  if (after) team.update("jobs", id, { after: after.map((it) => jobCalled(team, it).id) });
  // In a series its place also says what it waits for, and that does not change with its member.
  const isNewToList = member !== job.member && job.series === null;
  if (position !== undefined || isNewToList) placeAt(team, id, position ?? Number.POSITIVE_INFINITY);
  refuseCircles(team);
  team.journal({ kind: "job_moved", member, job: id });
  return id;
}

/** Puts a job next to another of its member's. A position could mean another place by the time that it arrives. */
export function moveJobBeside(team: Draft, input: { id: string; side: "before" | "after"; other: string }): void {
  const { id, member } = unfinishedJob(team, input.id);
  const others = unfinishedJobs(team).filter((it) => it.member === member && it.id !== id);
  const index = others.findIndex((it) => it.id === input.other);
  if (index < 0) refuse({ code: "job_elsewhere", id: input.other });
  moveJob(team, { id, position: index + (input.side === "before" ? 1 : 2) });
}

function placeAt(team: Draft, id: string, position: number): void {
  const job = team.get("jobs", id);
  const others = openJobs(team).filter((it) => it.id !== id);
  const next = others.filter((it) => it.member === job.member && !it.outcome)[position - 1];
  const ordered = others.toSpliced(next ? others.indexOf(next) : others.length, 0, job);
  for (const [index, it] of ordered.entries()) if (it.place !== index) team.update("jobs", it.id, { place: index });
}

/** A job that waited for it now waits for whatever it did. */
export function dropJob(team: Draft, wanted: string): string {
  const job = unfinishedJob(team, wanted);
  const { id, member } = job;
  const inherited = awaitedBy(team, job).map((it) => it.id);
  recall(team, job, null);
  closeJob(team, team.update("jobs", id, { outcome: "dropped" }));
  for (const { id: other, after } of team.open("jobs").filter((it) => it.after.includes(id)))
    team.update("jobs", other, { after: [...new Set([...after, ...inherited])] });
  team.journal({ kind: "job_dropped", member, job: id });
  return id;
}

export const dropJobs = (team: Draft, ids: readonly string[]): string[] =>
  [...new Set(ids.map((id) => jobCalled(team, id).id))].map((id) => dropJob(team, id));

export function closeJob(team: Draft, { id, outcome }: Job): void {
  team.update("jobs", id, { closedAt: team.now });
  team.markPageStale();
  const count = team.values.jobsDone + Number(outcome === "done");
  const isDry = team.open("jobs").length === 0;
  team.set({ jobsDone: isDry ? 0 : count });
  // An owner who drops the last one knows.
  if (!isDry || outcome !== "done") return;
  team.journal({ kind: "jobs_done", member: null, count });
  announce(team, { kind: "jobs_done", count });
}

/** Ends all that is under way for a job, and tells those who have had it in hand. */
function recall(team: Draft, { id: job, member, takenAt }: Job, to: string | null): void {
  const informed = new Set(takenAt === null ? [] : [member]);
  for (const message of team.open("messages").filter((it) => jobOfMessage(team, it) === job)) {
    if (message.attempts.length > 0) informed.add(message.to);
    dropMessage(team, message);
  }
  for (const assignment of team.open("assignments").filter((it) => it.job === job)) {
    informed.add(assignment.member);
    closeAssignment(team, assignment);
  }
  for (const { id } of team.open("handoffs").filter((it) => it.job === job))
    team.update("handoffs", id, { route: { kind: "done" } });
  for (const { id } of team.open("reports").filter((it) => it.job === job))
    team.update("reports", id, { next: null, isHandingOn: false, finishing: null });
  for (const question of team.open("questions"))
    if (question.job === job && !subjectOf(question, "dialog")) closeQuestion(team, question.number, null);
  for (const name of informed)
    if (isWorker(team.charter, name)) queueMessage(team, SERVICE, name, { kind: "recalled", job, to });
}
