// A week's spending as bars, by member and against the budget. A tap on a day gives its figures.

import { useState } from "preact/hooks";
import type { SpendingDay, SpendingWeek } from "../../api/desk-reads.ts";
import { desk } from "../live.ts";
import { Button, Ours, Unread } from "../parts/controls.tsx";
import { thisMinute } from "../parts/time.tsx";
import { useRead } from "../reading.ts";
import { addressOf } from "../route.ts";
import { language } from "../words/language.ts";
import { statusWords } from "../words/status.ts";

const COLOURS = 12;

const colourOf = ({ members }: SpendingWeek, name: string): string => `colour-${members.indexOf(name) % COLOURS}`;

const dateOf = ({ date }: SpendingDay, options: Intl.DateTimeFormatOptions): string =>
  new Date(date).toLocaleDateString(language.value, { ...options, timeZone: "UTC" });

const inFull = (day: SpendingDay): string => dateOf(day, { weekday: "long", month: "long", day: "numeric" });

type ChartProps = { week: SpendingWeek; chosen: SpendingDay; onChoose(date: string): void };

function Chart({ week, chosen, onChoose }: ChartProps) {
  const highest = Math.max(week.budget?.amount ?? 0, ...week.days.map(({ amount }) => amount)) || 1;
  const height = (amount: number) => `${(100 * amount) / highest}%`;
  return (
    <fieldset class="chart" aria-label={statusWords.value.week}>
      {week.days.map((day) => (
        <button key={day.date} type="button" aria-pressed={day === chosen} onClick={() => onChoose(day.date)}>
          <span class="plot">
            {week.budget && <span class="budget" style={{ bottom: height(week.budget.amount) }} />}
            {day.members.map(({ name, amount }) => (
              <span key={name} class={`share ${colourOf(week, name)}`} style={{ height: height(amount) }} />
            ))}
          </span>
          <span>{dateOf(day, { weekday: "short" })}</span>
          <span>{day.amount > 0 ? day.short : "–"}</span>
        </button>
      ))}
    </fieldset>
  );
}

const Figures = ({ week, day }: { week: SpendingWeek; day: SpendingDay }) => (
  <div class="figures" aria-live="polite">
    <p>
      <b>{inFull(day)}</b> <span>{day.total}</span>
    </p>
    {day.members.map(({ name, text }) => (
      <p key={name}>
        <span>
          <span class={`swatch ${colourOf(week, name)}`} /> {name}
        </span>{" "}
        <span class="soft">{text}</span>
      </p>
    ))}
    {day.jobs.length > 0 && <p class="label">{statusWords.value.dearestJobs}</p>}
    {day.jobs.map(({ id, what, text }) => (
      <p key={id}>
        <a href={addressOf("jobs", id)}>{what}</a> <span class="soft">{text}</span>
      </p>
    ))}
  </div>
);

export function Spending() {
  const t = statusWords.value;
  const [weeksAgo, setWeeksAgo] = useState(0);
  const [date, setDate] = useState<string | null>(null);
  // A week is costly to add up, and today's line above the chart is live.
  const minute = thisMinute.value;
  const reading = useRead<SpendingWeek>(`spending?weeksAgo=${weeksAgo}`, minute, desk.charter.value);
  const week = reading.value;
  const chosen = week?.days.find((day) => day.date === date) ?? week?.days.at(-1);
  return (
    <div class="panel stack">
      <p>{desk.spentToday.value}</p>
      <Unread of={reading} />
      {week && chosen && (
        <>
          <Chart week={week} chosen={chosen} onChoose={setDate} />
          <Figures week={week} day={chosen} />
          <p class="soft">
            {week.budget && t.budget(week.budget.text)} <Ours>{week.caveat}</Ours>
          </p>
        </>
      )}
      <div class="row afterwards">
        {week?.hasEarlier && (
          <Button look="quiet" onClick={() => setWeeksAgo(weeksAgo + 1)}>
            {t.earlierWeek}
          </Button>
        )}
        {weeksAgo > 0 && (
          <Button look="quiet" onClick={() => setWeeksAgo(weeksAgo - 1)}>
            {t.laterWeek}
          </Button>
        )}
        <a class="button quiet" href={addressOf("settings", "dailyBudget")}>
          {t.setBudget}
        </a>
      </div>
    </div>
  );
}
