// Reads how the owner names a moment in the past.

import { DAY, HOUR, MINUTE } from "../../team/core/time.ts";

const units: Record<string, number> = { m: MINUTE, h: HOUR, d: DAY };

/** Reads a date, or a time back such as 30m, 2h or 7d. Null for anything else. */
export function momentOf(text: string, now: number): number | null {
  const [, amount, unit = ""] = /^(\d+) ?([mhd])$/.exec(text) ?? [];
  // With a time of day, a date is read as local, like the times that the journal prints.
  const date = /^\d{4}-\d\d-\d\d/.test(text) ? Date.parse(text.length === 10 ? `${text}T00:00` : text) : Number.NaN;
  const at = amount ? now - Number(amount) * (units[unit] ?? 0) : date;
  return Number.isNaN(at) ? null : at;
}
