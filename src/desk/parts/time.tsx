import { computed } from "@preact/signals";
import { now } from "../live.ts";
import { commonWords } from "../words/common.ts";
import { language } from "../words/language.ts";
import { statusWords } from "../words/status.ts";

export const MINUTE = 60_000;
const units = [
  ["day", 24 * 60 * MINUTE],
  ["hour", 60 * MINUTE],
  ["minute", MINUTE],
] as const;

/** For what follows the clock, and need not be drawn again every second. */
export const thisMinute = computed(() => Math.floor(now.value / MINUTE));

export const clock = (at: number): string => new Date(at).toLocaleTimeString(language.value, { timeStyle: "short" });

export const day = (at: number): string =>
  new Date(at).toLocaleDateString(language.value, { weekday: "long", month: "long", day: "numeric" });

export const dateAndClock = (at: number): string =>
  new Date(at).toLocaleString(language.value, { dateStyle: "medium", timeStyle: "short" });

export function Ago({ at }: { at: number }) {
  const age = now.value - at;
  const unit = units.find(([, size]) => age >= size);
  return (
    <time dateTime={new Date(at).toISOString()} title={`${day(at)} ${clock(at)}`}>
      {unit
        ? new Intl.RelativeTimeFormat(language.value).format(-Math.floor(age / unit[1]), unit[0])
        : commonWords.value.justNow}
    </time>
  );
}

export function Countdown({ to }: { to: number }) {
  const seconds = Math.ceil((to - now.value) / 1000);
  const two = (value: number) => String(Math.floor(value) % 60).padStart(2, "0");
  const left = `${Math.floor(seconds / 3600)}:${two(seconds / 60)}:${two(seconds)}`;
  return (
    <p class="countdown" role="timer">
      <b>{seconds > 0 ? statusWords.value.resetsIn(left) : statusWords.value.hasReset}</b>{" "}
      <span class="soft">
        {seconds > 86_400 && day(to)} {clock(to)}
      </span>
    </p>
  );
}
