import { useLayoutEffect } from "preact/hooks";
import type { JobRow } from "../../api/desk-views.ts";
import { desk } from "../live.ts";
import { Button, Empty, Section, Unread } from "../parts/controls.tsx";
import { Icon } from "../parts/icon.tsx";
import { useListing } from "../reading.ts";
import { commonWords } from "../words/common.ts";
import { jobWords } from "../words/job.ts";
import { AddJob } from "../work/add-job.tsx";
import { JobLine } from "../work/job-row.tsx";
import { conditionOf, Light } from "../work/member.tsx";

function JobsOf({ name, jobs }: { name: string; jobs: readonly JobRow[] }) {
  const t = jobWords.value;
  const member = desk.status.value.members.find((it) => it.name === name);
  const [begun, queued] = [jobs.filter((it) => it.isBegun), jobs.filter((it) => !it.isBegun)];
  // A row that is moved loses the keyboard's focus, and the owner may want to move it further.
  const focused = document.activeElement;
  useLayoutEffect(() => {
    if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
  });
  return (
    <section class="panel" aria-label={name}>
      <header>
        <h2>{name}</h2>
        {member && (
          <p class="condition">
            <Light of={member} />
            {conditionOf(member)}
          </p>
        )}
      </header>
      {begun.length > 0 && <h3 class="label">{t.underWay}</h3>}
      <ul class="lines">
        {begun.map((job) => (
          <JobLine key={job.id} job={job} />
        ))}
      </ul>
      {queued.length > 0 && <h3 class="label">{t.upNext}</h3>}
      <ol class="lines">
        {queued.map((job, index) => (
          <JobLine key={job.id} job={job} above={queued[index - 1]} below={queued[index + 1]} />
        ))}
      </ol>
    </section>
  );
}

/** What the chief has planned beyond the jobs, if the owner has asked it to. */
function Stages() {
  const t = jobWords.value;
  return (
    <ol class="stages">
      {desk.roadmap.value.map(({ stage, items }, position) => {
        const done = items.filter((item) => item.state === "done").length;
        return (
          <li key={position} class="panel stack">
            <header>
              <h3>{stage}</h3>
              <span class="soft">{t.doneOf(done, items.length)}</span>
            </header>
            <progress aria-label={stage} value={done} max={items.length || 1} />
            <ul class="stack">
              {items.map(({ what, state }, index) => (
                <li key={index} class={`item ${state}`}>
                  <span class="mark">{state === "done" && <Icon name="check" />}</span>
                  <span class="what">{what}</span>
                  <span class={state === "now" ? "tag good" : "soft"}>{t.states[state]}</span>
                </li>
              ))}
            </ul>
          </li>
        );
      })}
    </ol>
  );
}

const paging = { step: 10, positionOf: ({ id }: JobRow) => Number(id.slice(1)) };

function Over() {
  const listing = useListing<JobRow>("jobs?", paging, desk.activity.value.latest);
  const { items, more, error } = listing;
  if (!items?.length && !error) return null;
  return (
    <Section title={jobWords.value.over}>
      <Unread of={listing} />
      <ul class="panel lines">
        {items?.map((job) => (
          <JobLine key={job.id} job={job} />
        ))}
      </ul>
      {more && <Button onClick={more}>{commonWords.value.more}</Button>}
    </Section>
  );
}

export function Jobs() {
  const t = jobWords.value;
  const jobs = desk.jobs.value;
  const names = new Set([...desk.status.value.members.map(({ name }) => name), ...jobs.map(({ member }) => member)]);
  const lists = [...names].map((name) => ({ name, jobs: jobs.filter(({ member }) => member === name) }));
  return (
    <div class="stack wide">
      <AddJob />
      {jobs.length === 0 && <Empty icon="jobs" title={t.none} />}
      <div class="stages">{lists.map((it) => it.jobs.length > 0 && <JobsOf key={it.name} {...it} />)}</div>
      {desk.roadmap.value.length > 0 && (
        <Section title={t.roadmap}>
          <Stages />
        </Section>
      )}
      <Over />
    </div>
  );
}
