import { useId } from "preact/hooks";
import { type Draft, draftOf } from "../drafts.ts";
import { desk } from "../live.ts";
import { EditableList } from "../parts/editable-list.tsx";
import { send } from "../requests.ts";
import { settingsWords } from "../words/settings.ts";

type Option = { value: string; label: string };

function Choice({ label, draft, options }: { label: string; draft: Draft; options: readonly Option[] }) {
  const id = useId();
  return (
    <div class="field">
      <label htmlFor={id}>{label}</label>
      <select id={id} value={draft.text} onChange={(event) => draft.set(event.currentTarget.value)}>
        {options.map(({ value, label: text }) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

/** The gate goes by the scope and cannot read the sentence, so the form shows whom a permission is for. */
export function Permissions() {
  const t = settingsWords.value;
  const { permissions, kinds } = desk.charter.value;
  const [member, kind, when] = [draftOf("permission/member"), draftOf("permission/kind"), draftOf("permission/when")];
  const members = desk.status.value.members.map(({ name }) => ({ value: name, label: name }));
  const add = (sentence: string, value: string) =>
    member.spend((name) =>
      kind.spend((chosen) => when.spend((met) => send("allow", { sentence, value, name, kind: chosen, when: met }))),
    );
  return (
    <EditableList
      name="permission"
      fields={[t.sentence, t.commandPattern]}
      entries={permissions.map(({ key, line, enforced }) => ({
        title: line,
        detail: enforced,
        remove: () => send("revoke", { key }),
      }))}
      add={add}
    >
      <Choice label={t.permissionFor} draft={member} options={[{ value: "", label: t.everyMember }, ...members]} />
      <Choice label={t.permissionKind} draft={kind} options={[{ value: "", label: t.noKind }, ...kinds]} />
      <Choice
        label={t.permissionWhen}
        draft={when}
        options={Object.entries(t.conditions).map(([value, label]) => ({ value, label }))}
      />
    </EditableList>
  );
}
