import { computed, effect } from "@preact/signals";
import { render } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { connection, desk, goLive, heardAt, isLoaded } from "./live.ts";
import { FreezeButton, FreezeNotice } from "./parts/freeze.tsx";
import { Icon } from "./parts/icon.tsx";
import { clock } from "./parts/time.tsx";
import { linkedCard, view, views } from "./route.ts";
import { Activity } from "./views/activity.tsx";
import { Archive } from "./views/archive.tsx";
import { Needs } from "./views/needs.tsx";
import { Roadmap } from "./views/roadmap.tsx";
import { Settings } from "./views/settings.tsx";
import { Status } from "./views/status.tsx";
import { language, words } from "./words.ts";

const pages = {
  needs: Needs,
  status: Status,
  roadmap: Roadmap,
  activity: Activity,
  archive: Archive,
  settings: Settings,
};

const waiting = computed(() => {
  const { cards, incidents } = desk.needs.value;
  return cards.filter((card) => !card.outcome && !card.isParked).length + incidents.length;
});

const isLive = computed(() => connection.value === "live" && !desk.outage.value);

function Navigation() {
  const t = words.value;
  const { latest, lookedUpTo } = desk.activity.value;
  return (
    <nav aria-label={t.navigation}>
      {views.map((name) => (
        <a key={name} href={`#${name}`} aria-current={name === view.value ? "page" : undefined}>
          <Icon name={name} />
          <span class="name">{t.views[name]}</span>
          {name === "needs" && waiting.value > 0 && <span class="count">{waiting.value}</span>}
          {name === "activity" && latest > lookedUpTo && view.value !== name && (
            <span class="dot" role="img" aria-label={t.news} />
          )}
        </a>
      ))}
    </nav>
  );
}

function Staleness() {
  const t = words.value;
  const state = connection.value;
  return (
    <div class="staleness" role="status">
      {state === "stale" && <p class="notice warn">{t.stale(clock(heardAt.value))}</p>}
      {state === "live" && desk.outage.value && <p class="notice bad">{t.outage(desk.outage.value)}</p>}
      {state === "signed_out" && <p class="notice bad">{t.signedOut}</p>}
    </div>
  );
}

function Desk() {
  const t = words.value;
  const Page = pages[view.value];
  const title = useRef<HTMLHeadingElement>(null);
  const shown = useRef(view.value);
  useEffect(() => {
    if (shown.current === view.value) return;
    shown.current = view.value;
    if (linkedCard.value) return;
    scrollTo(0, 0);
    title.current?.focus();
  }, [view.value]);
  return (
    <>
      <button type="button" class="skip" onClick={() => title.current?.focus()}>
        {t.skip}
      </button>
      <header class="side">
        <p class="project">{desk.team.value.project}</p>
        <p class="connection soft">
          <span class={isLive.value ? "light working" : "light stopped"} />
          {isLive.value ? t.live : t.notLive}
        </p>
        <FreezeButton />
        <Navigation />
      </header>
      <main>
        <Staleness />
        <FreezeNotice />
        <h1 ref={title} tabIndex={-1}>
          {t.views[view.value]}
        </h1>
        <p class="unseen" role="status">
          {t.waiting(waiting.value)}
        </p>
        <Page />
      </main>
    </>
  );
}

const Loading = () => (
  <main class="centred soft">{connection.value === "signed_out" ? words.value.signedOut : words.value.connecting}</main>
);

const App = () => (isLoaded.value ? <Desk /> : <Loading />);

effect(() => {
  if (!isLoaded.value) return;
  const count = waiting.value > 0 ? `(${waiting.value}) ` : "";
  document.title = `${count}${desk.team.value.project}${isLive.value ? "" : ` · ${words.value.notLive}`}`;
  document.documentElement.lang = language.value;
});

goLive();
render(<App />, document.getElementById("desk") ?? document.body);
