import { useState } from "preact/hooks";
import type { Snapshot } from "../../api/desk-views.ts";
import { draftOf } from "../drafts.ts";
import { desk } from "../live.ts";
import { Button, Failure, Form, Section, useAnchor } from "../parts/controls.tsx";
import { EditableList } from "../parts/editable-list.tsx";
import { RestoreCharter } from "../parts/restore.tsx";
import { send, useAttempt } from "../requests.ts";
import { commonWords } from "../words/common.ts";
import { settingsWords } from "../words/settings.ts";
import { Alerts } from "./alerts.tsx";
import { Devices } from "./devices.tsx";
import { Permissions } from "./permissions.tsx";
import { Phone } from "./phone.tsx";

// A closed list changes its value with every arrow key, so no choice takes effect before it is saved.

const Unsaved = ({ note, onCancel }: { note?: string; onCancel(): void }) => (
  <div class="row unsaved">
    <p>{note}</p>
    <Button onClick={onCancel}>{commonWords.value.cancel}</Button>
    <button type="submit" class="primary">
      {commonWords.value.save}
    </button>
  </div>
);

/** A running session that is not on the team can be given to a member. */
function Guest({ id, name: guest }: Snapshot["status"]["guests"][number]) {
  const t = settingsWords.value;
  const attempt = useAttempt();
  const [name, setName] = useState("");
  return (
    <div class="panel stack">
      <Form onSubmit={() => attempt.run(() => send("act", { action: "bind", name, session: id }))}>
        <label class="setting">
          {t.bind(guest)}
          <select value={name} onChange={(event) => setName(event.currentTarget.value)}>
            {["", ...desk.status.value.members.map((member) => member.name)].map((it) => (
              <option key={it}>{it}</option>
            ))}
          </select>
        </label>
        {name && <Unsaved onCancel={() => setName("")} />}
      </Form>
      <Failure of={attempt} />
    </div>
  );
}

function Setting({
  of: { name, label, value, options, expects, blank },
}: {
  of: Snapshot["charter"]["settings"][number];
}) {
  const attempt = useAttempt();
  const draft = draftOf(`setting/${name}`);
  // An emptied field is not stored as a draft, but must not spring back to the old value either.
  const [isEmptied, setEmptied] = useState(false);
  const onInput = (event: Event) => {
    const text = (event.target as HTMLInputElement).value;
    draft.set(text === value ? "" : text);
    setEmptied(text === "");
  };
  const field = { id: `setting-${name}`, value: draft.text || (isEmptied ? "" : value), onInput };
  const typed = draft.text || (isEmptied ? blank : null);
  const wanted = typed === value ? null : typed;
  const cancel = () => {
    draft.set("");
    setEmptied(false);
  };
  const save = (to: string) =>
    draft.spend(() => send("act", { action: "set", setting: name, value: to })).then(() => setEmptied(false));
  return (
    <li ref={useAnchor<HTMLLIElement>(name)}>
      <Form onSubmit={() => wanted && attempt.run(() => save(wanted))}>
        <label class="setting" htmlFor={field.id}>
          {label}
          {options.length > 0 ? (
            <select {...field}>
              {options.map((option) => (
                <option key={option}>{option}</option>
              ))}
            </select>
          ) : (
            <input {...field} title={expects} onBlur={() => setEmptied(isEmptied && wanted !== null)} />
          )}
        </label>
        {wanted && <Unsaved note={settingsWords.value.unsaved(value)} onCancel={cancel} />}
      </Form>
      <Failure of={attempt} />
    </li>
  );
}

function Checks() {
  const t = settingsWords.value;
  const { checks } = desk.charter.value;
  const called = (name: string) => checks.find((it) => it.name.toLowerCase() === name.trim().toLowerCase());
  const replaced = (name: string) => {
    const old = called(name);
    return old ? t.replaces(old.name, old.command) : null;
  };
  return (
    <EditableList
      name="check"
      fields={[t.name, t.checkCommand]}
      entries={checks.map(({ name, command }) => ({
        title: name,
        detail: command,
        remove: () => send("setCheck", { name, command: null, shown: command }),
      }))}
      replaced={replaced}
      add={(name, command) => send("setCheck", { name, command, shown: called(name)?.command ?? null })}
    />
  );
}

export function Settings() {
  const t = settingsWords.value;
  const { settings } = desk.charter.value;
  return (
    <div class="stack wide column">
      <Section title={t.alerts.title} id="alerts">
        <Alerts />
      </Section>
      <Section title={t.phone}>
        <Phone />
      </Section>
      <Section title={t.devices}>
        <Devices />
      </Section>
      <Section title={t.members}>
        <EditableList
          name="member"
          fields={[t.name, t.job]}
          entries={desk.status.value.members.map(({ name, job, goingWithIt }) => ({
            title: name,
            detail: job ?? commonWords.value.chief,
            consequences: goingWithIt.map(({ text }) => text),
            remove: job === null ? null : () => send("removeMember", { name, shown: goingWithIt.map(({ id }) => id) }),
          }))}
          add={(name, job) => send("act", { action: "add_member", name, job })}
        />
        {desk.status.value.guests.map((guest) => (
          <Guest key={guest.id} {...guest} />
        ))}
      </Section>
      <Section title={t.permissions}>
        <Permissions />
      </Section>
      <Section title={t.checks}>
        <p class="soft">{t.checksHint}</p>
        <Checks />
      </Section>
      <Section title={t.charter}>
        <RestoreCharter />
        <ul class="panel lines settings">
          {settings.map((setting) => (
            <Setting key={setting.name} of={setting} />
          ))}
        </ul>
      </Section>
    </div>
  );
}
