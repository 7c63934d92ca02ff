import { useComputed } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { CardView } from "../../api/desk-views.ts";
import { Card } from "../card/card.tsx";
import { drafts } from "../drafts.ts";
import { CarryOnButton } from "../frame/carry-on.tsx";
import { desk, heardAt } from "../live.ts";
import { Button, Empty, Failure, Warning } from "../parts/controls.tsx";
import { MINUTE, thisMinute } from "../parts/time.tsx";
import { get, useAttempt } from "../requests.ts";
import { linkedCard } from "../route.ts";
import { startMembers } from "../start.ts";
import { cardWords } from "../words/card.ts";
import { commonWords } from "../words/common.ts";
import { statusWords } from "../words/status.ts";
import { conditionOf, Light } from "../work/member.tsx";
import { AbsenceRecap, DailyRecap, useAbsence } from "../work/recap.tsx";

/** A card that closes stays where it was for a while, so that the next one does not slide under the owner's finger. */
const STAYS_MINUTES = 10;
const RECENT = { minutes: 24 * 60, cards: 3 };
const SETTLES_MS = 800;

/** Cards that the live view no longer has, but that a link or an unsent note still points to. */
function useOlderCards(numbers: readonly number[]): CardView[] {
  const [cards, setCards] = useState<CardView[]>([]);
  const version = heardAt.value;
  useEffect(() => {
    const reads = numbers.map((number) => get<CardView>(`cards/${number}`));
    if (reads.length > 0) Promise.all(reads).then(setCards, () => {});
  }, [numbers.join(), version]);
  return cards.filter((card) => numbers.includes(card.number));
}

/** For a moment after any card's buttons have moved they take no tap, since it was meant for what stood there before. */
function useSettling() {
  const list = useRef<HTMLDivElement>(null);
  const { current: places } = useRef(new WeakMap<HTMLElement, number>());
  const timer = useRef<ReturnType<typeof setTimeout> | undefined>(undefined);
  useLayoutEffect(() => {
    const rows = [...(list.current?.querySelectorAll<HTMLElement>(".answering") ?? [])];
    const hasMoved = rows.some((row) => (places.get(row) ?? row.offsetTop) !== row.offsetTop);
    for (const row of rows) places.set(row, row.offsetTop);
    if (!hasMoved) return;
    list.current?.toggleAttribute("data-settling", true);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => list.current?.toggleAttribute("data-settling", false), SETTLES_MS);
  });
  return list;
}

function HeldUp({ lines }: { lines: readonly string[] }) {
  const attempt = useAttempt();
  return (
    <div class="panel stack" aria-busy={attempt.isBusy}>
      <h2>{cardWords.value.incidents}</h2>
      {lines.map((line) => (
        <Warning key={line}>{line}</Warning>
      ))}
      <div class="row">
        <CarryOnButton attempt={attempt} />
        <a class="more" href="#status">
          {commonWords.value.places.status}
        </a>
      </div>
      <Failure of={attempt} />
    </div>
  );
}

function StartTeam() {
  const attempt = useAttempt();
  return (
    <div class="panel row between" aria-busy={attempt.isBusy}>
      <p>{cardWords.value.nobodyRuns}</p>
      <Button look="primary" onClick={() => attempt.run(startMembers)}>
        {statusWords.value.startAll}
      </Button>
      <Failure of={attempt} />
    </div>
  );
}

const Glance = () => (
  <aside class="glance" aria-label={cardWords.value.team}>
    <h2>{cardWords.value.team}</h2>
    <ul class="panel stack">
      {desk.status.value.members.map((member) => (
        <li key={member.name}>
          <Light of={member} />
          <p>
            <b>{member.name}</b>
            <span class="soft">{conditionOf(member)}</span>
          </p>
        </li>
      ))}
    </ul>
  </aside>
);

const cardsOf = (cards: readonly CardView[]) => cards.map((card) => <Card key={card.number} card={card} />);

const cardsUnder = (title: string, cards: readonly CardView[]) =>
  cards.length > 0
    ? [
        <h2 key={title} class="divider">
          {title}
        </h2>,
        ...cardsOf(cards),
      ]
    : [];

export function Needs() {
  const t = cardWords.value;
  const { cards, incidents, allClear, asked } = desk.needs.value;
  const { holds, members, freeze } = desk.status.value;
  const absence = useAbsence();
  const minute = thisMinute.value;
  const drafted = useComputed(() =>
    Object.entries(drafts.value)
      .flatMap(([name, text]) => (text && /^card\/(\d+)$/.exec(name)?.[1]) || [])
      .join(),
  ).value;
  const linked = linkedCard.value;
  const pointedTo = [...new Set([...drafted.split(",").map(Number), linked ?? 0])].filter(
    (number) => number > 0 && number <= asked,
  );
  const older = useOlderCards(pointedTo.filter((number) => !cards.some((card) => card.number === number)));

  // For each card in the main list, the last minute in which it was open or had a note being written.
  const { current: activeAt } = useRef(new Map<number, number>());
  const stays = ({ number }: CardView) => (activeAt.get(number) ?? 0) + STAYS_MINUTES > minute;
  for (const card of cards) {
    if (!card.outcome || (stays(card) && pointedTo.includes(card.number))) activeAt.set(card.number, minute);
  }
  const parked = cards.filter((card) => card.isParked && !card.outcome);
  const recent = cards
    .filter(
      (card) =>
        !stays(card) && card.outcome && "at" in card.outcome && card.outcome.at / MINUTE + RECENT.minutes > minute,
    )
    .slice(0, RECENT.cards);
  const main = [...cards, ...older]
    .filter(
      (card) => (stays(card) || pointedTo.includes(card.number)) && !parked.includes(card) && !recent.includes(card),
    )
    .sort((a, b) => b.importance - a.importance || a.number - b.number);
  const list = useSettling();

  const isLinkedShown = [...main, ...parked, ...recent].some((card) => card.number === linked);
  useEffect(() => {
    const card = isLinkedShown ? document.getElementById(`card-${linked}`) : null;
    card?.scrollIntoView();
    card?.focus({ preventScroll: true });
  }, [linked, isLinkedShown]);

  return (
    <div class="beside">
      <div class="stack wide" ref={list}>
        {linked !== null && linked > asked && <Warning>{t.noCard(linked)}</Warning>}
        {absence.length > 0 && <AbsenceRecap lines={absence} />}
        {incidents.length + holds.length === 0 && !freeze && main.every((card) => card.outcome) && (
          <Empty icon="check" title={parked.length > 0 ? t.onlyParked : allClear}>
            {t.quiet}
          </Empty>
        )}
        {/* One list, so that a card keeps what is being done on it when it moves under another heading. */}
        {[
          ...cardsOf(main),
          incidents.length > 0 && <HeldUp key="held up" lines={incidents} />,
          members.every((it) => it.isAway || it.job === null) && members.some((it) => it.isAway) && (
            <StartTeam key="start" />
          ),
          ...cardsUnder(t.parked, parked),
          ...cardsUnder(t.justDecided, recent),
        ]}
        {absence.length === 0 && <DailyRecap />}
        <p class="centred">
          <a href="#archive">{t.allDecided}</a>
        </p>
        {!desk.alerts.value.settled && (
          <p class="centred soft">
            {t.alertsUnconfirmed} <a href="#settings/alerts">{t.testAlerts}</a>
          </p>
        )}
      </div>
      <Glance />
    </div>
  );
}
