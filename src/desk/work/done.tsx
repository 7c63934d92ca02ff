// Finished work. A piece counts as seen only once it has been on the screen.

import { useRef, useState } from "preact/hooks";
import type { DoneRow, Finished as FinishedView, Tone } from "../../api/desk-reads.ts";
import { noteSeen, WhenSeen } from "../attention.tsx";
import { desk } from "../live.ts";
import { Button, Tag, Unread } from "../parts/controls.tsx";
import { Icon } from "../parts/icon.tsx";
import { Picture } from "../parts/picture.tsx";
import { FoldingProse } from "../parts/prose.tsx";
import { Ago } from "../parts/time.tsx";
import { LinkTo } from "../parts/timeline.tsx";
import { useRead } from "../reading.ts";
import { addressOf } from "../route.ts";
import { commonWords } from "../words/common.ts";
import { statusWords } from "../words/status.ts";

const AT_FIRST = 5;

export const Established = ({ tone, established }: { tone: Tone; established: string }) => (
  <Tag tone={tone}>
    <Icon name={tone === "warn" || tone === "bad" ? "warning" : "check"} />
    {established}
  </Tag>
);

function Done({ item, wasNew }: { item: DoneRow; wasNew: boolean }) {
  const { id, stage, by, at, summary, job, images } = item;
  return (
    <li>
      <p class="row">
        {wasNew && <span class="tag new">{commonWords.value.isNew}</span>}
        <Established {...item} />
        <span class="soft">
          {by} · <Ago at={at} />
        </span>
      </p>
      <FoldingProse text={summary} />
      {images.length > 0 && (
        <div class="pictures">
          {images.map(({ route, label }) => (
            <Picture key={route} route={`${route}/image`} name={label} />
          ))}
        </div>
      )}
      <p class="row links">
        {item.hasCommits && <LinkTo kind="change" id={id} />}
        {!item.hasCommits && item.hasEvidence && (
          <a class="more" href={addressOf("change", id)}>
            {statusWords.value.proof}
          </a>
        )}
        {job && <LinkTo kind="job" id={job} />}
        {item.isNew && <WhenSeen key={stage} onSeen={() => noteSeen({ kind: "work", id, stage })} />}
      </p>
    </li>
  );
}

export function Finished() {
  const reading = useRead<FinishedView>("finished", desk.journaled.value);
  const [showsAll, setShowsAll] = useState(false);
  const all = reading.value?.items ?? [];
  // What was new keeps its mark and its place for as long as the owner is reading.
  const { current: wereNew } = useRef(new Set<string>());
  for (const { id, isNew } of reading.isFresh ? all : []) if (isNew) wereNew.add(id);
  const hasLostNew = useRef(false);
  hasLostNew.current ||= reading.isFresh && reading.value?.hasLostNew === true;
  const shown = all.filter(({ id }, index) => showsAll || index < AT_FIRST || wereNew.has(id));
  return (
    <ul class="panel lines finished">
      {shown.map((item) => (
        <Done key={item.id} item={item} wasNew={wereNew.has(item.id)} />
      ))}
      {reading.value?.items.length === 0 && <li class="soft">{statusWords.value.nothingDone}</li>}
      {hasLostNew.current && <li class="soft">{statusWords.value.onlyLatest(all.length)}</li>}
      {reading.error && (
        <li>
          <Unread of={reading} />
        </li>
      )}
      {shown.length < all.length && (
        <li>
          <Button look="quiet" onClick={() => setShowsAll(true)}>
            {commonWords.value.more}
          </Button>
        </li>
      )}
    </ul>
  );
}
