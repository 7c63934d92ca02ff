import { effect } from "@preact/signals";
import { type FunctionComponent, render } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { watchAttention } from "./attention.tsx";
import { Bar, isLive, Notices, waiting } from "./frame/frame.tsx";
import { FreezeNotice, HoldNotice, isFrozen } from "./frame/freeze.tsx";
import { lazy } from "./frame/lazy.tsx";
import { connection, desk, goLive, isLoaded } from "./live.ts";
import { arrive, hash, linkedCard, type PageName, page, place, subject } from "./route.ts";
import { Activity } from "./views/activity.tsx";
import { Archive } from "./views/archive.tsx";
import { Chat } from "./views/chat.tsx";
import { Job } from "./views/job.tsx";
import { Jobs } from "./views/jobs.tsx";
import { Needs } from "./views/needs.tsx";
import { Status } from "./views/status.tsx";
import { commonWords } from "./words/common.ts";
import { language } from "./words/language.ts";

const pages: Record<PageName, FunctionComponent> = {
  needs: Needs,
  jobs: () => (subject.value ? <Job key={subject.value} id={subject.value} /> : <Jobs />),
  chat: Chat,
  status: Status,
  activity: Activity,
  archive: Archive,
  settings: lazy(async () => (await import("./views/settings.tsx")).Settings),
  change: lazy(async () => (await import("./change/page.tsx")).ChangePage),
};

function Desk() {
  const t = commonWords.value;
  const Page = pages[page.value];
  const main = useRef<HTMLElement>(null);
  const isFirst = useRef(true);
  useLayoutEffect(() => {
    const position = arrive();
    // A card's link and a conversation find their own place.
    const hasOwnPlace = linkedCard.value !== null || page.value === "chat";
    if (position !== undefined || !hasOwnPlace) scrollTo(0, position ?? 0);
    if (!isFirst.current && linkedCard.value === null) main.current?.focus({ preventScroll: true });
    isFirst.current = false;
  }, [hash.value]);
  const hasOwnTitle = page.value === "change" || (page.value === "jobs" && subject.value !== null);
  return (
    <div class={isFrozen.value ? "desk is-frozen" : "desk"}>
      <button type="button" class="skip" onClick={() => main.current?.focus()}>
        {t.skip}
      </button>
      <Bar />
      <main ref={main} tabIndex={-1} class={`at-${page.value}`}>
        <Notices />
        <FreezeNotice />
        <HoldNotice />
        {!hasOwnTitle && <h1>{t.places[place.value]}</h1>}
        <p class="unseen" role="status">
          {t.waiting(waiting.value)}
        </p>
        <Page />
      </main>
    </div>
  );
}

const Loading = () => (
  <main class="centred soft">{commonWords.value[connection.value === "signed_out" ? "signedOut" : "connecting"]}</main>
);

const App = () => (isLoaded.value ? <Desk /> : <Loading />);

effect(() => {
  if (!isLoaded.value) return;
  const t = commonWords.value;
  const count = waiting.value > 0 ? `(${waiting.value}) ` : "";
  const states = [isFrozen.value && t.isFrozen, !isLive.value && t.notLive];
  document.title = [count + desk.team.value.project, ...states].filter(Boolean).join(" · ");
  document.documentElement.lang = language.value;
});

goLive();
watchAttention();
render(<App />, document.getElementById("desk") ?? document.body);
