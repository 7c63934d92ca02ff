import { useState } from "preact/hooks";
import { desk, now } from "../live.ts";
import { send, useAttempt } from "../requests.ts";
import { words } from "../words.ts";
import { Button, Failure } from "./controls.tsx";
import { clock, MINUTE } from "./time.tsx";

const Lines = ({ of: lines }: { of: readonly string[] }) => lines.map((line) => <p key={line}>{line}</p>);

/** It says how things stood at its time, so it goes when the next would be due. */
export function DailyRecap() {
  const recap = desk.recap.value;
  if (!recap || recap.at + 24 * 60 * MINUTE < now.peek()) return null;
  return (
    <div class="panel stack">
      <h2>{words.value.recapOf(clock(recap.at))}</h2>
      <Lines of={recap.lines} />
    </div>
  );
}

export function Spending() {
  const t = words.value;
  const attempt = useAttempt();
  const [lines, setLines] = useState<readonly string[]>([]);
  const ask = (about: "cost" | "recap") => () =>
    attempt.run(async () => setLines((await send("tellMe", { about })) as string[]));
  return (
    <div class="panel stack">
      <p>{desk.spentToday.value}</p>
      <div class="row">
        <Button onClick={ask("cost")}>{t.onWhat}</Button>
        <Button onClick={ask("recap")}>{t.whatHappened}</Button>
      </div>
      <div class="stack" aria-live="polite">
        <Lines of={lines} />
      </div>
      <Failure of={attempt} />
    </div>
  );
}
