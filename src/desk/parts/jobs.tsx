import { useState } from "preact/hooks";
import type { JobRow } from "../../api/desk.ts";
import { draftOf } from "../drafts.ts";
import { desk } from "../live.ts";
import { send, useAttempt } from "../requests.ts";
import { words } from "../words.ts";
import { Button, Failure, SureButton } from "./controls.tsx";
import { Icon } from "./icon.tsx";

const workers = (): string[] => desk.status.value.members.flatMap(({ name, job }) => (job === null ? [] : name));

const isOver = ({ state }: JobRow): boolean => state === "done" || state === "dropped";

function Job({ job, isFirst }: { job: JobRow; isFirst: boolean }) {
  const t = words.value;
  const attempt = useAttempt();
  const { id, member, text, state, standing } = job;
  const move = (where: { to?: string; position?: number }) => attempt.run(() => send("moveJob", { id, ...where }));
  return (
    <li class={`job ${state}`} aria-label={id}>
      <p class="what">
        {state === "done" && <Icon name="check" />} {text}
      </p>
      <p class="soft">
        {id} · {standing}
      </p>
      {!isOver(job) && (
        <div class="row">
          {!isFirst && (
            <Button look="quiet" onClick={() => move({ position: 1 })}>
              {t.putFirst}
            </Button>
          )}
          <select
            aria-label={t.giveTo(id)}
            value={member}
            onChange={(event) => move({ to: event.currentTarget.value })}
          >
            {[...new Set([...workers(), member])].map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
          <SureButton sure={t.dismissSure} onSure={() => attempt.run(() => send("dropJobs", { ids: [id] }))}>
            {t.dropJob}
          </SureButton>
        </div>
      )}
      <Failure of={attempt} />
    </li>
  );
}

export function JobsOf({ member }: { member: string }) {
  const t = words.value;
  const jobs = desk.jobs.value.filter((job) => job.member === member);
  const [done, all] = [jobs.filter(({ state }) => state === "done"), jobs.filter(({ state }) => state !== "dropped")];
  return (
    <li class="panel stack">
      <header>
        <h2>{member}</h2>
        <span class="soft">{t.doneOf(done.length, all.length)}</span>
      </header>
      <progress aria-label={member} value={done.length} max={all.length || 1} />
      <ul class="lines">
        {jobs.map((job, index) => (
          <Job key={job.id} job={job} isFirst={index === 0} />
        ))}
      </ul>
    </li>
  );
}

const ways = { one: {}, list: { isList: true }, inOrder: { inOrder: true } };
type Way = keyof typeof ways;

export function AddJob() {
  const t = words.value;
  const attempt = useAttempt();
  const [draft, chosen] = [draftOf("job"), draftOf("job-to")];
  const [way, setWay] = useState<Way>("one");
  const to = workers().includes(chosen.text) ? chosen.text : (workers()[0] ?? "");
  const submit = () =>
    attempt.run(() => draft.spend((text, id) => send("addJob", { to, text, ...ways[way] }, `${id}/${to}/${way}`)));
  return (
    <div class="panel stack">
      <textarea
        rows={2}
        aria-label={t.newJob}
        placeholder={t.wordForWord}
        value={draft.text}
        onInput={(event) => draft.set(event.currentTarget.value)}
      />
      <div class="row">
        <label class="inline">
          {t.to}
          <select value={to} onChange={(event) => chosen.set(event.currentTarget.value)}>
            {workers().map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
        <select aria-label={t.howMany} value={way} onChange={(event) => setWay(event.currentTarget.value as Way)}>
          {Object.entries(t.ways).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
        <Button look="primary" onClick={submit}>
          {t.add}
        </Button>
      </div>
      <Failure of={attempt} />
    </div>
  );
}
