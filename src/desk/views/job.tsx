// One job: the owner's words, what can be done to it, and its story.

import { useState } from "preact/hooks";
import type { JobStory } from "../../api/desk-reads.ts";
import type { JobRow } from "../../api/desk-views.ts";
import { PageTitle } from "../frame/frame.tsx";
import { desk } from "../live.ts";
import { Button, Failure, Section, Unread, Warning } from "../parts/controls.tsx";
import { Own } from "../parts/exchange.tsx";
import { OwnPictures } from "../parts/picture.tsx";
import { Timeline } from "../parts/timeline.tsx";
import { useRead } from "../reading.ts";
import { send, useAttempt } from "../requests.ts";
import { jobWords } from "../words/job.ts";
import { workers } from "../work/add-job.tsx";
import { DropButton, isOver, JobState } from "../work/job-row.tsx";

function Changes({ job: { id, member, isBegun } }: { job: JobRow }) {
  const t = jobWords.value;
  const attempt = useAttempt();
  // A closed list changes its value with every arrow key, so a choice takes effect only with the button.
  const [chosen, choose] = useState("");
  const others = workers().filter((name) => name !== member);
  const to = others.includes(chosen) ? chosen : "";
  const isNext = desk.jobs.value.find((it) => it.member === member && !it.isBegun)?.id === id;
  const move = (where: { to?: string; position?: number }) => attempt.run(() => send("moveJob", { id, ...where }));
  return (
    <>
      <div class="row" aria-busy={attempt.isBusy}>
        {!isBegun && !isNext && <Button onClick={() => move({ position: 1 })}>{t.putFirst}</Button>}
        {others.length > 0 && (
          <label class="inline">
            {t.giveTo}
            <select value={to} onChange={(event) => choose(event.currentTarget.value)}>
              {["", ...others].map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </label>
        )}
        {to && <Button onClick={() => move({ to })}>{t.give}</Button>}
        <DropButton id={id} attempt={attempt} />
      </div>
      {to && isBegun && <Warning>{t.beginsAgain(member)}</Warning>}
      <Failure of={attempt} />
    </>
  );
}

export function Job({ id }: { id: string }) {
  const t = jobWords.value;
  const reading = useRead<JobStory>(`jobs/${encodeURIComponent(id)}`, desk.activity.value.latest);
  const story = reading.value;
  const job = desk.jobs.value.find((it) => it.id === id) ?? story?.job;
  return (
    <div class="stack wide column">
      <PageTitle>{t.job(id)}</PageTitle>
      <Unread of={reading} />
      {story && job && (
        <>
          <div class="panel stack">
            <Own title={story.words.label} at={story.words.at}>
              <p class="exact">{story.words.text}</p>
              <OwnPictures names={story.words.images} />
            </Own>
            {story.words.context && (
              <div class="reply">
                <p class="label">{t.listSaid}</p>
                <p class="exact">{story.words.context}</p>
              </div>
            )}
            <p class="standing">
              <b>{job.member}</b> <JobState job={job} />
            </p>
            {story.spent && <p class="soft">{t.spent(story.spent)}</p>}
            {!isOver(job) && <Changes job={job} />}
          </div>
          <Section title={t.story}>
            <Timeline moments={story.moments} />
          </Section>
        </>
      )}
    </div>
  );
}
