import type { ComponentChildren } from "preact";
import { type Draft, draftOf } from "../drafts.ts";
import { useAttempt } from "../requests.ts";
import { commonWords } from "../words/common.ts";
import { settingsWords } from "../words/settings.ts";
import { Failure, Field, Form, SureButton, Warning } from "./controls.tsx";

/** `consequences` say what else goes when it is removed. */
type Entry = {
  title: string;
  detail: string;
  consequences?: readonly string[];
  remove: (() => Promise<unknown>) | null;
};

type Props = {
  name: string;
  entries: readonly Entry[];
  /** The labels of the two things that are typed for a new entry. */
  fields: readonly [string, string];
  add(first: string, second: string): Promise<unknown>;
  /** Says which entry a new one of this name would take the place of. */
  replaced?(first: string): string | null;
  /** Any further controls for a new entry. */
  children?: ComponentChildren;
};

export function EditableList({ name, entries, fields, add, replaced, children }: Props) {
  const t = settingsWords.value;
  const attempt = useAttempt();
  const [first, second] = [0, 1].map((index) => draftOf(`${name}/${index}`)) as [Draft, Draft];
  const warning = replaced?.(first.text);
  const submit = () => attempt.run(() => first.spend((one) => second.spend((other) => add(one, other))));
  return (
    <div class="panel stack">
      {entries.length > 0 && (
        <ul class="lines">
          {entries.map(({ title, detail, consequences = [], remove }) => (
            <li key={title} class="entry">
              <p>
                <b>{title}</b> <span class="soft">{detail}</span>
              </p>
              {remove && (
                <SureButton sure={t.removeSure} consequences={consequences} onSure={() => attempt.run(remove)}>
                  {commonWords.value.remove}
                </SureButton>
              )}
            </li>
          ))}
        </ul>
      )}
      <Form onSubmit={submit}>
        <Field label={fields[0]} draft={first} />
        <Field label={fields[1]} draft={second} />
        {children}
        {warning && <Warning>{warning}</Warning>}
        <button type="submit">{warning ? t.replace : commonWords.value.add}</button>
      </Form>
      <Failure of={attempt} />
    </div>
  );
}
