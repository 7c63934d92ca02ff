import { useEffect, useState } from "preact/hooks";
import type { DoneRow } from "../../api/desk.ts";
import { get } from "../requests.ts";
import { words } from "../words.ts";
import { Icon } from "./icon.tsx";
import { FoldingProse } from "./prose.tsx";
import { Ago } from "./time.tsx";

function Detail({ path }: { path: string }) {
  const [text, setText] = useState("…");
  useEffect(() => {
    get<{ text: string | null }>(path).then(
      (detail) => setText(detail.text ?? words.value.proofGone),
      (error: Error) => setText(error.message),
    );
  }, [path]);
  // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and the keyboard must be able to
  return <pre tabIndex={0}>{text}</pre>;
}

export function Done({ item: { by, at, summary, isVerified, isTested, established, proof } }: { item: DoneRow }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <li>
      <p class="row">
        <span class={isTested ? "tag good" : isVerified ? "tag" : "tag warn"}>
          <Icon name={isVerified ? "check" : "warning"} />
          {established}
        </span>
        <span class="soft">
          {by} · <Ago at={at} />
        </span>
      </p>
      <FoldingProse text={summary} />
      {proof.length > 0 && (
        <details class="proof" onToggle={(event) => setOpen(event.currentTarget.open)}>
          <summary>{words.value.proof}</summary>
          {proof.map(({ text, hasDetail, detail }) => (
            <div key={detail}>
              <p class="soft">{text}</p>
              {isOpen && hasDetail && <Detail path={detail} />}
            </div>
          ))}
        </details>
      )}
    </li>
  );
}
