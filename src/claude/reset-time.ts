import { Temporal } from "temporal-polyfill";

const months = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const weekdays = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
const month = `(${months.join("|")})[a-z]*\\.?`;
const unitMs: Record<string, number> = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000 };

/** Resets are printed to the minute, so one that is a moment past is this one and not tomorrow's. */
const SLACK_MS = 60_000;

/** When a limit ends, read from Claude Code's message. Times count from `seenAt`, in the zone named or else `hostZone`. */
export function resetTimeIn(message: string, seenAt: number, hostZone: string): number | null {
  const text = message.slice(0, 2000).replace(/[\u00a0\u202f]/g, " ");
  const epoch = /\|(\d{10})(\d{3})?\b/.exec(text);
  if (epoch) return Number(epoch[1]) * 1000;
  const phrase = /\b(?:resets?|try again|available again)\b([^\n·∙•]*)/i.exec(text)?.[1];
  if (!phrase) return null;
  const stamp = /\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:\d\d)/.exec(phrase)?.[0];
  if (stamp) return Date.parse(stamp) || null;
  if (/^\s*in\b/i.test(phrase)) {
    const parts = [...phrase.toLowerCase().matchAll(/(\d+) ?([dhms])/g)];
    const wait = parts.reduce((sum, [, amount, unit = ""]) => sum + Number(amount) * (unitMs[unit] ?? 0), 0);
    return wait > 0 ? seenAt + wait : null;
  }
  const zone = /\(([\w/+:-]+)\)/.exec(phrase)?.[1] ?? /\b(UTC|GMT)\b/.exec(phrase)?.[1] ?? hostZone;
  try {
    return nextOccurrence(phrase.replace(/\(.*/, "").toLowerCase(), seenAt, zone);
  } catch (error) {
    // A zone or a date that does not exist. No time is better than a wrong one.
    if (error instanceof RangeError) return null;
    throw error;
  }
}

function timeIn(phrase: string): Temporal.PlainTime | null {
  const twelve = /\b(\d{1,2})(?::(\d\d))? ?([ap])\.?m\b/.exec(phrase);
  const [, hour, minute] = twelve ?? /\b(\d{1,2}):(\d\d)\b/.exec(phrase) ?? [];
  if (hour === undefined) return null;
  return new Temporal.PlainTime(
    twelve ? (Number(hour) % 12) + (twelve[3] === "p" ? 12 : 0) : Number(hour),
    Number(minute ?? 0),
  );
}

function nextOccurrence(phrase: string, seenAt: number, timeZone: string): number | null {
  const today = Temporal.Instant.fromEpochMilliseconds(seenAt).toZonedDateTimeISO(timeZone).toPlainDate();
  const plainTime = timeIn(phrase);
  const on = (date: Temporal.PlainDate) =>
    date.toZonedDateTime({ timeZone, plainTime: plainTime ?? "00:00" }).epochMilliseconds;
  const monthFirst = new RegExp(`\\b${month} (\\d{1,2})(?![\\d:]| ?[ap]m)`).exec(phrase);
  const dayFirst = new RegExp(`\\b(\\d{1,2}) ${month}`).exec(phrase);
  const [monthName, day] = monthFirst ? [monthFirst[1], monthFirst[2]] : [dayFirst?.[2], dayFirst?.[1]];
  if (monthName) {
    const year = Number(/\b20\d\d\b/.exec(phrase)?.[0]);
    const years = year ? [year] : [today.year - 1, today.year, today.year + 1];
    const times = years.map((it) =>
      on(Temporal.PlainDate.from({ year: it, month: months.indexOf(monthName) + 1, day: Number(day) })),
    );
    return times.sort((a, b) => Math.abs(a - seenAt) - Math.abs(b - seenAt))[0] ?? null;
  }
  const weekday = weekdays.findIndex((name) => new RegExp(`\\b${name}`).test(phrase)) + 1;
  if (!plainTime && !weekday) return null;
  for (let days = phrase.includes("tomorrow") ? 1 : 0; ; days++) {
    const date = today.add({ days });
    if ((!weekday || date.dayOfWeek === weekday) && on(date) > seenAt - SLACK_MS) return on(date);
  }
}
