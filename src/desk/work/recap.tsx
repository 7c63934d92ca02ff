import { useComputed } from "@preact/signals";
import { useState } from "preact/hooks";
import { isAttending } from "../attention.tsx";
import { desk, now } from "../live.ts";
import { Button, Failure, OurLines, Unread } from "../parts/controls.tsx";
import { clock, MINUTE } from "../parts/time.tsx";
import { useRead } from "../reading.ts";
import { send, useAttempt } from "../requests.ts";
import { cardWords } from "../words/card.ts";
import { statusWords } from "../words/status.ts";

/** The recap of the owner's absence, which is empty if there was none. It is not kept up to date for an empty room. */
export function useAbsence(): readonly string[] {
  const since = desk.absentSince.value;
  const version = useComputed(() => desk.absentSince.value !== null && isAttending.value && desk.activity.value.latest);
  return useRead<string[]>(since === null ? null : `absence?${since}`, version.value).value ?? [];
}

export function AbsenceRecap({ lines }: { lines: readonly string[] }) {
  const t = cardWords.value;
  const attempt = useAttempt();
  return (
    <div class="panel stack recap">
      <h2>{t.away}</h2>
      <OurLines of={lines} />
      <div class="row">
        <Button onClick={() => attempt.run(() => send("here", { hasReadRecap: true }))}>{t.gotIt}</Button>
        <a class="more" href="#status/finished">
          {t.seeFinished}
        </a>
      </div>
      <Failure of={attempt} />
    </div>
  );
}

/** It says how things stood at its time, so it goes when the next would be due. */
export function DailyRecap() {
  const recap = desk.recap.value;
  if (!recap || recap.at + 24 * 60 * MINUTE < now.peek()) return null;
  return (
    <div class="panel stack">
      <h2>{cardWords.value.recapOf(clock(recap.at))}</h2>
      <OurLines of={recap.lines} />
    </div>
  );
}

/** What `chief recap` says. */
export function RecapOnRequest() {
  const [isOpen, setOpen] = useState(false);
  const recap = useRead<string[]>(isOpen ? "recap" : null, isOpen && desk.activity.value.latest);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{statusWords.value.whatHappened}</summary>
      <div class="panel stack unfolded">
        <OurLines of={recap.value ?? []} />
        <Unread of={recap} />
      </div>
    </details>
  );
}
