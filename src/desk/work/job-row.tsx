import { useLayoutEffect, useRef } from "preact/hooks";
import type { Tone } from "../../api/desk-reads.ts";
import type { JobRow } from "../../api/desk-views.ts";
import { Failure, IconButton, Ours, SureButton, Tag } from "../parts/controls.tsx";
import { type Attempt, send, useAttempt } from "../requests.ts";
import { addressOf } from "../route.ts";
import { jobWords } from "../words/job.ts";

const tones: Partial<Record<JobRow["state"], Tone>> = { working: "good", in_review: "good", blocked: "warn" };

export const isOver = ({ state }: JobRow): boolean => state === "done" || state === "dropped";

export const JobState = ({ job: { state, label, why, card } }: { job: JobRow }) => (
  <>
    <Tag tone={tones[state] ?? null}>{label}</Tag>{" "}
    {card === null ? <Ours>{why ?? ""}</Ours> : <a href={`#${card}`}>{why}</a>}
  </>
);

export const DropButton = ({ id, attempt }: { id: string; attempt: Attempt }) => (
  <SureButton
    label={`${jobWords.value.dropJob} ${id}`}
    sure={jobWords.value.dropSure}
    onSure={() => attempt.run(() => send("dropJobs", { ids: [id] }))}
  >
    {jobWords.value.dropJob}
  </SureButton>
);

/** `above` and `below` are the jobs that it can change places with. */
type Props = { job: JobRow; above?: JobRow | undefined; below?: JobRow | undefined };

export function JobLine({ job, above, below }: Props) {
  const t = jobWords.value;
  const attempt = useAttempt();
  const { id, member, text, state } = job;
  // The page moves instead of the row, as far as it can, so that the next tap moves the same job again.
  const row = useRef<HTMLLIElement>(null);
  const tappedAt = useRef<number | null>(null);
  useLayoutEffect(() => {
    if (row.current && tappedAt.current !== null)
      scrollBy(0, row.current.getBoundingClientRect().top - tappedAt.current);
    tappedAt.current = null;
  }, [above?.id]);
  const move = (side: "before" | "after", other: JobRow | undefined) => {
    if (!other) return null;
    return () => {
      tappedAt.current = row.current?.getBoundingClientRect().top ?? null;
      void attempt.run(() => send("moveJobBeside", { id, side, other: other.id }));
    };
  };
  return (
    <li class={`job ${state}`} aria-label={id} ref={row}>
      <a class="what exact" href={addressOf("jobs", id)}>
        {text}
      </a>
      <div class="row">
        <p class="soft standing">
          {isOver(job) ? `${id} · ${member}` : id} <JobState job={job} />
        </p>
        {(above || below) && (
          <>
            <IconButton icon="up" label={t.moveUp(id)} onClick={move("before", above)} />
            <IconButton icon="down" label={t.moveDown(id)} onClick={move("after", below)} />
          </>
        )}
        {!isOver(job) && <DropButton id={id} attempt={attempt} />}
      </div>
      <Failure of={attempt} />
    </li>
  );
}
