import { useEffect, useState } from "preact/hooks";
import type { Moment } from "../../api/desk-reads.ts";
import { noteSeen, WhenSeen } from "../attention.tsx";
import { desk } from "../live.ts";
import { Button, Empty, Section, Unread } from "../parts/controls.tsx";
import { HistoryTabs } from "../parts/history-tabs.tsx";
import { Timeline } from "../parts/timeline.tsx";
import { useListing } from "../reading.ts";
import { entry, remember } from "../route.ts";
import { commonWords } from "../words/common.ts";
import { historyWords } from "../words/history.ts";

const paging = { step: 40, positionOf: ({ seq }: Moment) => seq };

/** Where the owner had read up to when they came to this page. Back and a reload find the same line. */
function newAfter(): number {
  const line = entry().newAfter ?? desk.activity.peek().lookedUpTo;
  remember({ newAfter: line });
  return line;
}

/** The service keeps one line up to which all is read, so that moves on only over lines that were all on the screen. */
function useReadMarks(all: readonly Moment[], isWhole: boolean): (seq: number) => void {
  const { lookedUpTo } = desk.activity.value;
  const [seen, setSeen] = useState<ReadonlySet<number>>(new Set());
  const unread = all.map(({ seq }) => seq).filter((seq) => seq > lookedUpTo);
  const hasAllUnread = isWhole || unread.length < all.length;
  const upTo = hasAllUnread ? unread[unread.findLastIndex((seq) => !seen.has(seq)) + 1] : undefined;
  useEffect(() => {
    if (upTo) noteSeen({ kind: "activity", upTo });
  }, [upTo]);
  return (seq) => setSeen((before) => new Set(before).add(seq));
}

export function Activity() {
  const t = historyWords.value;
  const { latest, lookedUpTo } = desk.activity.value;
  const [line] = useState(newAfter);
  const [member, setMember] = useState<string | null>(null);
  const listing = useListing<Moment>(`activity?${new URLSearchParams(member ? { member } : {})}`, paging, latest);
  const { items, more } = listing;
  const noteRead = useReadMarks(member === null ? (items ?? []) : [], more === null);

  const fresh = items?.filter((it) => it.seq > line) ?? [];
  const earlier = items?.slice(fresh.length) ?? [];
  const newest = member === null ? (fresh[0]?.seq ?? 0) : 0;
  return (
    <div class="stack wide column">
      <HistoryTabs />
      <fieldset class="row chips" aria-label={t.showOnly}>
        {[null, ...desk.status.value.members.map((it) => it.name)].map((name) => (
          <button key={name ?? ""} type="button" aria-pressed={name === member} onClick={() => setMember(name)}>
            {name ?? t.everyone}
          </button>
        ))}
      </fieldset>
      <Unread of={listing} />
      {items?.length === 0 && <Empty icon="activity" title={t.noActivity} />}
      {fresh.length > 0 && (
        <Section title={t.sinceLooked}>
          {newest > lookedUpTo && (
            <p class="beside-heading">
              <Button look="quiet" onClick={() => noteSeen({ kind: "activity", upTo: newest })}>
                {t.markRead}
              </Button>
            </p>
          )}
          <Timeline
            moments={fresh}
            after={({ seq }) => seq > lookedUpTo && <WhenSeen onSeen={() => noteRead(seq)} />}
          />
        </Section>
      )}
      {earlier.length > 0 && (
        <Section title={t.earlier}>
          <Timeline moments={earlier} />
        </Section>
      )}
      {more && <Button onClick={more}>{commonWords.value.more}</Button>}
    </div>
  );
}
