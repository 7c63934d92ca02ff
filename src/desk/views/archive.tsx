import { useState } from "preact/hooks";
import type { CardView } from "../../api/desk-views.ts";
import { Card } from "../card/card.tsx";
import { desk } from "../live.ts";
import { Button, Empty, Unread } from "../parts/controls.tsx";
import { HistoryTabs } from "../parts/history-tabs.tsx";
import { useListing } from "../reading.ts";
import { commonWords } from "../words/common.ts";
import { historyWords } from "../words/history.ts";

const paging = { step: 20, positionOf: ({ number }: CardView) => number };

export function Archive() {
  const t = historyWords.value;
  const [query, setQuery] = useState("");
  // An older card is not in the live view, and only the journal tells that it has changed.
  const listing = useListing<CardView>(
    `archive?${new URLSearchParams({ q: query })}`,
    paging,
    desk.needs.value,
    desk.journaled.value,
  );
  const { items, more } = listing;
  return (
    <div class="stack wide column">
      <HistoryTabs />
      <input
        type="search"
        maxLength={200}
        aria-label={t.search}
        placeholder={t.search}
        value={query}
        onInput={(event) => setQuery(event.currentTarget.value)}
      />
      <p class={query ? "soft" : "unseen"} role="status">
        {items && query && t.found(items.length)}
      </p>
      <Unread of={listing} />
      {items?.length === 0 && !query && <Empty icon="archive" title={t.noneDecided} />}
      {items?.map((card) => (
        <Card key={card.number} card={card} />
      ))}
      {more && <Button onClick={more}>{commonWords.value.more}</Button>}
    </div>
  );
}
