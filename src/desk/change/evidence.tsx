// What has been established of a commit: its checks with their output, its reviews, and the files given as proof.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Evidence, Exhibit, Review } from "../../api/desk-reads.ts";
import { Tag, Unread } from "../parts/controls.tsx";
import { Picture } from "../parts/picture.tsx";
import { FoldingProse, Prose } from "../parts/prose.tsx";
import { Ago } from "../parts/time.tsx";
import { useRead } from "../reading.ts";
import { changeWords } from "../words/change.ts";

/** A check's result is at the end of its output. */
function Text({ route, showsEnd }: { route: string; showsEnd: boolean }) {
  const reading = useRead<{ text: string | null }>(route);
  const box = useRef<HTMLPreElement>(null);
  useLayoutEffect(() => box.current?.scrollTo(0, showsEnd ? box.current.scrollHeight : 0), [reading.value]);
  if (!reading.value) return <Unread of={reading} />;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and the keyboard must be able to
    <pre tabIndex={0} ref={box}>
      {reading.value.text ?? changeWords.value.proofGone}
    </pre>
  );
}

function Unfolding({ of: { label, tone, route } }: { of: Exhibit }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="proof" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary class={tone ? `is-${tone}` : undefined}>{label}</summary>
      {isOpen && <Text route={route} showsEnd={tone !== null} />}
    </details>
  );
}

const Verdict = ({ of: { headline, tone, summary, notes, at } }: { of: Review }) => (
  <div class="reply">
    <p>
      <b class={`is-${tone}`}>{headline}</b>{" "}
      <span class="soft">
        <Ago at={at} />
      </span>
    </p>
    <FoldingProse text={summary} />
    {notes.length > 0 && (
      <ul class="bullets">
        {notes.map((note, index) => (
          <li key={index}>
            <Prose text={note} />
          </li>
        ))}
      </ul>
    )}
  </div>
);

/** Whether it is tested and reviewed, in a tag for each. */
export function Standing({ of: { checks, reviews, isSentBack } }: { of: Evidence }) {
  const t = changeWords.value;
  const fails = checks.some(({ tone }) => tone === "bad");
  const isTested = checks.length > 0 && checks.every(({ tone }) => tone === "good");
  return (
    <>
      {fails ? (
        <Tag tone="bad">{t.testsFail}</Tag>
      ) : (
        <Tag tone={isTested ? "good" : "warn"}>{isTested ? t.tested : t.notChecked}</Tag>
      )}
      {isSentBack ? (
        <Tag tone="bad">{t.sentBack}</Tag>
      ) : (
        <Tag tone={reviews.length > 0 ? "good" : "warn"}>{reviews.length > 0 ? t.reviewed : t.notReviewed}</Tag>
      )}
    </>
  );
}

export function EvidenceOf({ evidence: { checks, reviews, files } }: { evidence: Evidence }) {
  const t = changeWords.value;
  return (
    <div class="evidence">
      {checks.map((check) => (
        <Unfolding key={check.route} of={check} />
      ))}
      {reviews.map((review, index) => (
        <Verdict key={index} of={review} />
      ))}
      {files.length > 0 && <p class="label">{t.givenAsProof}</p>}
      {files.map((file) =>
        file.isImage ? (
          <figure key={file.route}>
            <Picture route={`${file.route}/image`} name={file.label} />
            <figcaption class="soft" aria-hidden="true">
              {file.label}
            </figcaption>
          </figure>
        ) : (
          <Unfolding key={file.route} of={file} />
        ),
      )}
    </div>
  );
}
