// The jobs as a list, and one job's story from the owner's words to the push.

import type { JobStory, Page } from "../../api/desk-reads.ts";
import type { JobRow } from "../../api/desk-views.ts";
import type { JournalLine } from "../../store/store.ts";
import type { Team } from "../../team/core/draft.ts";
import type { Event } from "../../team/core/events.ts";
import type { Job } from "../../team/core/records/jobs.ts";
import { clipExact } from "../../team/core/text.ts";
import { MINUTE } from "../../team/core/time.ts";
import { type JobView, jobStanding } from "../../team/jobs/standing.ts";
import { jobOfMessage } from "../../team/mail/job-mail.ts";
import { subjectOf } from "../../team/questions/questions.ts";
import { costsSince } from "../../team/sessions/spending.ts";
import { factsOf, latestOfEach, subjectOfReport } from "../../team/work/facts.ts";
import { jobCalled, jobOfCommit } from "../../team/work/job-links.ts";
import { viewWords } from "../../writing/owner/desk-views.ts";
import { minorEvents } from "../../writing/owner/history/activity.ts";
import { describePlace } from "../../writing/owner/history/journal.ts";
import { jobWords, textOfJob, whyOfJob } from "../../writing/owner/work/jobs.ts";
import { describeBill } from "../../writing/owner/work/spending.ts";
import type { Service } from "../runtime/service.ts";
import { momentsOf, withoutRepeats } from "./activity.ts";
import { imageNames, shown } from "./exchanges.ts";

const LONGEST_ROW = 200;
const PAGE = 10;
/** Of the whole team's journal, while one job was under way. */
const MOST_LINES = 20_000;
const MOST_PUSH_LINES = 1000;

export function jobRow(team: Team, view: JobView): JobRow {
  const { job, standing } = view;
  const blocker = standing.state === "blocked" ? standing.by : null;
  return {
    id: job.id,
    member: job.member,
    text: shown(
      clipExact(
        textOfJob(team, job)
          .trim()
          .replace(/\s*\n\s*/g, "\n"),
        LONGEST_ROW,
      ),
    ),
    state: standing.state,
    isBegun: job.takenAt !== null,
    label: jobWords(team.charter.settings.language).states[standing.state],
    why: whyOfJob(team, view),
    card: blocker?.kind === "question" ? blocker.number : null,
  };
}

const rowOf = (team: Team, job: Job): JobRow => jobRow(team, { job, standing: jobStanding(team, job) });

/** Those that are done or dropped, newest first. */
export function jobsOver(team: Team, from: number | undefined): Page<JobRow> {
  const items: JobRow[] = [];
  let number = Math.min(from ?? Number.POSITIVE_INFINITY, team.values.counters.jobs ?? 0);
  for (; number > 0; number--) {
    const job = team.find("jobs", `J${number}`);
    if (!job?.outcome) continue;
    if (items.length === PAGE) break;
    items.push(rowOf(team, job));
  }
  return { items, next: number > 0 ? number : null };
}

function jobOfEvent(team: Team, event: Event): string | null {
  if ("job" in event) return event.job;
  if ("report" in event) return team.get("reports", event.report).job;
  if ("number" in event) return team.get("questions", String(event.number)).job;
  if ("handoff" in event) {
    // One that only brings a report to the next member says nothing that the report has not.
    const { job, report } = team.get("handoffs", event.handoff);
    return report === null ? job : null;
  }
  if (!("message" in event)) return null;
  const message = team.get("messages", event.message);
  const { content } = message;
  return content.kind === "comment" ? (jobOfCommit(team, content.line.commit) ?? null) : jobOfMessage(team, message);
}

const ownEvents: readonly Event["kind"][] = ["job_added", "job_taken", "job_moved", "job_done", "job_dropped"];

const approvalEvents: readonly Event["kind"][] = [
  "asked",
  "answered",
  "withdrawn",
  "grant_used",
  "approved_call_ended",
];
/** A push is found on the remote a moment before or after the result of its command is read. */
const PUSH_ENDS_WITHIN = MINUTE;

/** The push of a job's work, and the approval of that, may come long after the job is over, and from another member. */
function linesOfPush({ store, engine: { team } }: Service, job: Job): JournalLine[] {
  if (job.report === null) return [];
  const report = team.get("reports", job.report);
  const commit = subjectOfReport(report);
  const pushedAt = factsOf(team, commit, "pushed").at(-1)?.at;
  const span = { since: report.at, until: pushedAt && pushedAt + PUSH_ENDS_WITHIN, limit: MOST_PUSH_LINES };
  const sendsIt = (number: number) =>
    subjectOf(team.get("questions", String(number)), "call")?.call.pushes?.some(({ commits }) =>
      commits.some(({ id }) => id === commit),
    );
  return store
    .journal({ ...span, only: [...approvalEvents, "pushed"] })
    .filter(({ event }) => ("number" in event ? sendsIt(event.number) : jobOfEvent(team, event) === job.id));
}

/** The journal has no index of jobs, so only the stretch in which this one was under way is read. */
function linesOf(service: Service, job: Job): JournalLine[] {
  const { store, engine } = service;
  const { team } = engine;
  const isIts = ({ event }: JournalLine) => jobOfEvent(team, event) === job.id;
  const span = { since: job.at, until: job.closedAt ?? undefined, limit: MOST_LINES };
  const own = store.journal({ ...span, only: ownEvents }).filter(isIts);
  const begun = own.find(({ event }) => event.kind === "job_taken");
  const work = begun ? store.journal({ ...span, after: begun.seq, except: [...minorEvents, ...ownEvents] }) : [];
  const all = [...own, ...work.filter(isIts), ...linesOfPush(service, job)];
  return latestOfEach(all, ({ seq }) => String(seq)).sort((a, b) => a.seq - b.seq);
}

export function jobStory(service: Service, id: string): JobStory {
  const { team } = service.engine;
  const { language } = team.charter.settings;
  const job = jobCalled(team, id);
  const words = team.get("words", job.words);
  const lines = linesOf(service, job);
  const begunAt = lines.find(({ event }) => event.kind === "job_taken")?.at;
  const costs =
    begunAt === undefined
      ? null
      : costsSince(team, Math.min(begunAt, job.takenAt ?? begunAt), job.closedAt ?? team.now);
  const bill = costs?.jobs.find((it) => it.id === job.id)?.bill;
  return {
    job: rowOf(team, job),
    words: {
      label: viewWords(language).you(describePlace(words.place, language)),
      at: words.at,
      text: shown(textOfJob(team, job)),
      context: job.context && team.get("words", job.context).text,
      images: imageNames(words),
    },
    // The page has the job's words at its top, and need not link to itself.
    moments: withoutRepeats(
      lines.flatMap((line) =>
        momentsOf(team, line).map((it) => ("job" in line.event ? { ...it, quote: null, link: null } : it)),
      ),
    ),
    spent: bill ? describeBill(bill, language) : null,
  };
}
