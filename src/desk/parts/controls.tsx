import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Tone } from "../../api/desk-reads.ts";
import type { Draft } from "../drafts.ts";
import type { Attempt } from "../requests.ts";
import { commonWords } from "../words/common.ts";
import { Icon, type IconName } from "./icon.tsx";

type Children = { children: ComponentChildren };
type Look = "primary" | "plain" | "quiet";

export const Button = ({ look = "plain", onClick, children }: Children & { look?: Look; onClick(): unknown }) => (
  <button type="button" class={look} onClick={onClick}>
    {children}
  </button>
);

export const IconButton = ({
  icon,
  label,
  onClick,
}: {
  icon: IconName;
  label: string;
  onClick: (() => unknown) | null;
}) => (
  <button
    type="button"
    class="quiet square"
    aria-label={label}
    title={label}
    aria-disabled={!onClick}
    onClick={() => onClick?.()}
  >
    <Icon name={icon} />
  </button>
);

/** What appears under the owner's finger must not lie behind a bar, or below the window. */
function useBroughtIntoView<Shown extends HTMLElement>(when: unknown) {
  const element = useRef<Shown>(null);
  useLayoutEffect(() => element.current?.scrollIntoView({ block: "nearest" }), [when]);
  return element;
}

type SureProps = Children & { sure: string; look?: Look; consequences?: readonly string[]; onSure(): unknown };

/** For what a stray tap should not do: the first press only asks, and says what would follow. */
export function SureButton({ sure, look = "quiet", consequences = [], onSure, children }: SureProps) {
  const [isAsking, setAsking] = useState(false);
  const question = useBroughtIntoView<HTMLDivElement>(isAsking);
  const confirm = () => {
    setAsking(false);
    onSure();
  };
  return (
    <>
      <Button look={look} onClick={() => setAsking(!isAsking)}>
        {isAsking ? commonWords.value.cancel : children}
      </Button>
      {isAsking && (
        <div class={consequences.length > 0 ? "sure with-consequences" : "sure"} ref={question}>
          {consequences.map((line) => (
            <Warning key={line}>{line}</Warning>
          ))}
          <Button onClick={confirm}>{sure}</Button>
        </div>
      )}
    </>
  );
}

/** A sentence of the service's, in which a command stands between backticks. */
export const Ours = ({ children }: { children: string }) => (
  <span>
    {children.split(/`([^`]+)`/).map((part, index) => (index % 2 === 0 ? part : <code key={index}>{part}</code>))}
  </span>
);

/** Why something that the owner did has failed. */
export function Failure({ of: { error } }: { of: Pick<Attempt, "error"> }) {
  const notice = useBroughtIntoView<HTMLParagraphElement>(error !== null);
  return error ? (
    <p class="notice bad" role="alert" ref={notice}>
      <Ours>{error}</Ours>
    </p>
  ) : null;
}

/** Why something could not be read. The owner did not just ask for it, so the page stays where it is. */
export const Unread = ({ of: { error } }: { of: Pick<Attempt, "error"> }) =>
  error ? <p class="notice bad">{error}</p> : null;

export const Tag = ({ tone, children }: Children & { tone: Tone }) => (
  <span class={`tag ${tone ?? ""}`}>{children}</span>
);

export const Warning = ({ children }: { children: string }) => (
  <p class="notice warn">
    <Icon name="warning" />
    <Ours>{children}</Ours>
  </p>
);

/** With an `id`, an address such as `#status/finished` leads to it. */
export function Section({ title, id, children }: Children & { title: string; id?: string }) {
  const heading = useId();
  return (
    <section id={id} aria-labelledby={heading}>
      <h2 id={heading}>{title}</h2>
      {children}
    </section>
  );
}

export const Empty = ({ icon, title, children }: Partial<Children> & { icon: IconName; title: string }) => (
  <div class="empty">
    <Icon name={icon} />
    <p class="headline">{title}</p>
    {children && <p class="soft">{children}</p>}
  </div>
);

export const Form = ({ onSubmit, children }: Children & { onSubmit(): unknown }) => (
  <form
    class="fields"
    onSubmit={(event) => {
      event.preventDefault();
      onSubmit();
    }}
  >
    {children}
  </form>
);

type FieldProps = {
  label: string;
  draft: Pick<Draft, "text" | "set">;
  hint?: string;
  isSecret?: boolean;
  list?: string;
};

export function Field({ label, draft, hint, isSecret, list }: FieldProps) {
  const id = useId();
  const onInput = (event: Event) => draft.set((event.target as HTMLInputElement).value);
  const common = { id, value: draft.text, placeholder: hint, autocomplete: "off", onInput };
  return (
    <div class="field">
      <label htmlFor={id}>{label}</label>
      {isSecret ? (
        <input type="password" {...common} />
      ) : list ? (
        <input list={list} {...common} />
      ) : (
        <input {...common} />
      )}
    </div>
  );
}

export const Switch = ({
  isOn,
  onChange,
  children,
}: Children & { isOn: boolean; onChange(isOn: boolean): unknown }) => (
  <label class="switch">
    <input type="checkbox" checked={isOn} onChange={(event) => onChange(event.currentTarget.checked)} />
    <span>{children}</span>
  </label>
);
