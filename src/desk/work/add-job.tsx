import { useState } from "preact/hooks";
import { draftOf } from "../drafts.ts";
import { desk } from "../live.ts";
import { Button, Failure } from "../parts/controls.tsx";
import { send, useAttempt } from "../requests.ts";
import { commonWords } from "../words/common.ts";
import { jobWords } from "../words/job.ts";

export const workers = (): string[] => desk.status.value.members.flatMap(({ name, job }) => (job === null ? [] : name));

const ways = { one: {}, list: { isList: true }, inOrder: { inOrder: true } };
type Way = keyof typeof ways;

export function AddJob() {
  const t = jobWords.value;
  const attempt = useAttempt();
  const [draft, chosen] = [draftOf("job"), draftOf("job-to")];
  const [wayOfLines, setWay] = useState<Way>("one");
  const hasLines = draft.text.trim().includes("\n");
  const way = hasLines ? wayOfLines : "one";
  // A half-typed job stays addressed to a member who has left, and is then refused.
  const isKept = draft.text !== "" || workers().includes(chosen.text);
  const to = (isKept && chosen.text) || (workers()[0] ?? "");
  const submit = () =>
    attempt.run(() => draft.spend((text, id) => send("addJob", { to, text, ...ways[way] }, `${id}/${to}/${way}`)));
  return (
    <div class="panel stack add-job" aria-busy={attempt.isBusy}>
      <textarea
        rows={1}
        aria-label={t.newJob}
        placeholder={t.newJobHint}
        value={draft.text}
        onInput={(event) => {
          chosen.set(to);
          draft.set(event.currentTarget.value);
        }}
      />
      {hasLines && (
        <select aria-label={t.howMany} value={way} onChange={(event) => setWay(event.currentTarget.value as Way)}>
          {Object.entries(t.ways).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      )}
      <div class="row between">
        <label class="inline">
          {t.jobFor}
          <select value={to} onChange={(event) => chosen.set(event.currentTarget.value)}>
            {[...new Set([...workers(), to])].map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
        <Button look="primary" onClick={submit}>
          {commonWords.value.add}
        </Button>
      </div>
      <Failure of={attempt} />
    </div>
  );
}
