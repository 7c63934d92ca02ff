// What is around every view: the bar with the navigation and the stop button, and the notices that stay in sight.

import { computed } from "@preact/signals";
import { connection, desk, heardAt } from "../live.ts";
import { IconButton } from "../parts/controls.tsx";
import { Icon } from "../parts/icon.tsx";
import { clock } from "../parts/time.tsx";
import { entry, type Place, place, places } from "../route.ts";
import { commonWords } from "../words/common.ts";
import { CarriedOn } from "./carry-on.tsx";
import { NotStopped, StopButton } from "./freeze.tsx";

export const waiting = computed(() => {
  const { cards, incidents } = desk.needs.value;
  return cards.filter((card) => !card.outcome && !card.isParked).length + incidents.length;
});

export const isLive = computed(() => connection.value === "live" && !desk.outage.value);

export const NewsDot = () => <span class="dot" role="img" aria-label={commonWords.value.news} />;

function hasNews(name: Place): boolean {
  const { latest, lookedUpTo } = desk.activity.value;
  if (name === "activity") return latest > lookedUpTo;
  if (name === "needs") return waiting.value === 0 && place.value !== name && desk.hasRecap.value;
  return name === "chat" && desk.status.value.members.some((it) => it.hasUnseenReply);
}

function Navigation() {
  const t = commonWords.value;
  return (
    <nav aria-label={t.navigation}>
      {places.map((name) => (
        <a key={name} href={`#${name}`} aria-current={name === place.value ? "page" : undefined}>
          <Icon name={name} />
          <span class="name">{t.places[name]}</span>
          {name === "needs" && waiting.value > 0 && <span class="count">{waiting.value}</span>}
          {hasNews(name) && <NewsDot />}
        </a>
      ))}
    </nav>
  );
}

export function Bar() {
  const t = commonWords.value;
  return (
    <header class="side">
      <p class="project">{desk.team.value.project}</p>
      <p class="connection soft">
        <span class={isLive.value ? "light working" : "light stopped"} />
        {isLive.value ? t.live : t.notLive}
      </p>
      <StopButton />
      <Navigation />
    </header>
  );
}

export function Notices() {
  const t = commonWords.value;
  const state = connection.value;
  return (
    <div class="notices" role="status">
      <NotStopped />
      {state === "stale" && <p class="notice warn">{t.stale(clock(heardAt.value))}</p>}
      {state === "live" && desk.outage.value && <p class="notice bad">{t.outage(desk.outage.value)}</p>}
      {state === "signed_out" && <p class="notice bad">{t.signedOut}</p>}
      <CarriedOn />
    </div>
  );
}

/** The top of a page that lies under one of the places. */
export function PageTitle({ children }: { children: string }) {
  const goBack = () => (entry().isFirst ? location.assign(`#${place.value}`) : history.back());
  return (
    <div class="page-title">
      <IconButton icon="back" label={commonWords.value.back} onClick={goBack} />
      <h1>{children}</h1>
    </div>
  );
}
