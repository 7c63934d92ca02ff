import type { ComponentChildren } from "preact";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Tone } from "../../api/desk-reads.ts";
import type { Draft } from "../drafts.ts";
import type { Attempt } from "../requests.ts";
import { hasLeftBefore, subject } from "../route.ts";
import { commonWords } from "../words/common.ts";
import { Icon, type IconName } from "./icon.tsx";

type Children = { children: ComponentChildren };
type Look = "primary" | "plain" | "quiet";

/** `label` tells it from others with the same words, for those who cannot see which row it is in. */
type ButtonProps = Children & { look?: Look; label?: string | undefined; onClick(): unknown };

export const Button = ({ look = "plain", label, onClick, children }: ButtonProps) => (
  <button type="button" class={look} aria-label={label} onClick={onClick}>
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

type SureProps = Omit<ButtonProps, "onClick"> & { sure: string; consequences?: readonly string[]; onSure(): unknown };

/** For what a stray tap should not do: the first press only asks, and says what would follow. */
export function SureButton({ sure, look = "quiet", label, consequences = [], onSure, children }: SureProps) {
  const [isAsking, setAsking] = useState(false);
  const question = useBroughtIntoView<HTMLDivElement>(isAsking);
  const confirm = () => {
    // The button that has the keyboard's focus is about to go.
    (question.current?.previousElementSibling as HTMLElement | null)?.focus({ preventScroll: true });
    setAsking(false);
    onSure();
  };
  return (
    <>
      <Button look={look} label={isAsking ? undefined : label} onClick={() => setAsking(!isAsking)}>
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

export const OurLines = ({ of: lines }: { of: readonly string[] }) =>
  lines.map((line) => (
    <p key={line}>
      <Ours>{line}</Ours>
    </p>
  ));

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

/** An address such as `#status/finished` leads to the element, unless Back has a place of its own to return to. */
export function useAnchor<Target extends HTMLElement>(id: string | undefined) {
  const element = useRef<Target>(null);
  const isWanted = id !== undefined && subject.value === id && !hasLeftBefore();
  useEffect(() => {
    if (isWanted) element.current?.scrollIntoView();
  }, [isWanted]);
  return element;
}

export function Section({ title, id, children }: Children & { title: string; id?: string }) {
  const heading = useId();
  return (
    <section ref={useAnchor(id)} aria-labelledby={heading}>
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
