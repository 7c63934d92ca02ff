import { Temporal } from "temporal-polyfill";

const months = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const weekdays = ["mon", "tues?", "wed(?:nes)?", "thu(?:rs?)?", "fri", "sat(?:ur)?", "sun"];
const month = `(${months.join("|")})[a-z]*\\.?`;
const unitMs: Record<string, number> = { w: 604_800_000, d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000 };
const amountOfTime =
  /(?<![\d.])(\d+(?:\.\d+)?) ?(w(?:eeks?)?|d(?:ays?)?|h(?:ou)?r?s?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)(?![a-z])/g;

/** Resets are printed to the minute, so one that is a moment past is this one and not tomorrow's. */
const SLACK_MS = 60_000;

const wordOfTime = new RegExp(`^(?:${month}|(?:${weekdays.join("|")})(?:day)?|tomorrow|noon|midnight)$`, "i");

/** A line break is kept only where a new sentence or a slash command starts. Any other was made by wrapping. */
function unwrapped(text: string): string {
  return text
    .replace(/[^\S\n]+/g, " ")
    .replace(/ ?\n[\s│⎿]*/g, "\n")
    .replace(/\([\w/+:\n-]+\)/g, (zone) => zone.replaceAll("\n", ""))
    .replace(/(?<=\w[/_-]|\d:|:\d)\n(?=\w)|(?<=\d)\n(?=:\d)/g, "")
    .replace(/(?<=(?:resets|at) \d)\n(?=\d)|(?<=\d ?[ap])\n(?=m\b)/gi, "")
    .replace(/\n(?!\/)(?=([A-Z][a-z]+(?![\w/]))?)/g, (_, word?: string) =>
      word && !wordOfTime.test(word) ? "\n" : " ",
    );
}

/** When a limit ends, read from Claude Code's message. Times count from `seenAt`, in the zone named or else `hostZone`. */
export function resetTimeIn(message: string, seenAt: number, hostZone: string): number | null {
  const text = unwrapped(message.slice(0, 2000));
  const epoch = /\|(\d{10})(\d{3})?\b/.exec(text);
  if (epoch) return Number(epoch[1]) * 1000;
  for (const [, phrase = ""] of text.matchAll(
    /\b(?:resets?|try again|available again|regain access)\b(?=([^\n·∙•]*))/gi,
  )) {
    const time = timeOf(phrase, seenAt, hostZone);
    if (time !== null) return time;
  }
  return null;
}

/** An abbreviation such as CST is passed on as it is, to be refused: it names several zones, and none need be the host's. */
function zoneIn(phrase: string): string | undefined {
  const [, sign, hours = "", minutes = "00"] = /(?<!\/)\b(?:UTC|GMT) ?([+-])(\d\d?)(?::?(\d\d))?/.exec(phrase) ?? [];
  if (sign) return `${sign}${hours.padStart(2, "0")}:${minutes}`;
  return /\(([\w/+:-]+)\)/.exec(phrase)?.[1] ?? /\b(UTC|GMT|[A-Z]{1,3}T|[A-Z][a-z]+\/[\w/+-]+)\b/.exec(phrase)?.[1];
}

function timeOf(phrase: string, seenAt: number, hostZone: string): number | null {
  const stamp = /\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:\d\d)/.exec(phrase)?.[0];
  if (stamp) return Date.parse(stamp) || null;
  if (/^:?\s*in\b/i.test(phrase)) {
    const parts = [...phrase.toLowerCase().matchAll(amountOfTime)];
    const wait = parts.reduce((sum, [, amount, unit = ""]) => sum + Number(amount) * (unitMs[unit.charAt(0)] ?? 0), 0);
    return wait > 0 ? seenAt + wait : null;
  }
  const zone = zoneIn(phrase) ?? hostZone;
  try {
    return nextOccurrence(phrase.replace(/\(.*|\b(?:UTC|GMT).*/, "").toLowerCase(), seenAt, zone);
  } catch (error) {
    // A zone or a date that does not exist. No time is better than a wrong one.
    if (error instanceof RangeError) return null;
    throw error;
  }
}

function timeIn(phrase: string): Temporal.PlainTime | null {
  if (/\b(?:noon|midnight)\b/.test(phrase)) return new Temporal.PlainTime(phrase.includes("noon") ? 12 : 0);
  const twelve = /\b(\d{1,2})(?::(\d\d))?(?::\d\d)? ?([ap])\.?m\b/.exec(phrase);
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
  const on = (date: Temporal.PlainDate, disambiguation: "compatible" | "later" = "compatible") =>
    date.toPlainDateTime(plainTime ?? "00:00").toZonedDateTime(timeZone, { disambiguation }).epochMilliseconds;
  const isoDate = /\b\d{4}-\d\d-\d\d\b/.exec(phrase)?.[0];
  if (isoDate) return on(Temporal.PlainDate.from(isoDate));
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
  const weekday = weekdays.findIndex((name) => new RegExp(`\\b${name}(?:day)?\\b`).test(phrase)) + 1;
  if (!plainTime && !weekday) return null;
  for (let days = phrase.includes("tomorrow") ? 1 : 0; ; days++) {
    const date = today.add({ days });
    if (weekday && date.dayOfWeek !== weekday) continue;
    // When the clocks go back, an hour comes twice.
    const time = [on(date), on(date, "later")].find((it) => it > seenAt - SLACK_MS);
    if (time !== undefined) return time;
  }
}
