import type { Halt, HaltReason } from "../../team/core/records/sessions.ts";
import { resetTimeIn } from "./reset-time.ts";

/** A limit of the server, whatever else the entry says about the owner's quota. */
const serverSide = /not your usage limit|temporarily limiting|^(api error:? \(?)?5\d\d\b/i;

/** First match wins. The wording is more exact than the code, which is `rate_limit` for a spend limit and a plain 429 alike. */
const byWording: [HaltReason, RegExp][] = [
  [
    "context_full",
    /prompt is too long|conversation (is )?too long|context (limit|window|length)|input (is too long|length)|autocompact is thrashing/i,
  ],
  ["api_error", serverSide],
  [
    "billing",
    /^(?!.*\bresets\b).*(spend(ing)? (limit|cap)|shared budget|credit balance|billing|payment|add funds|out of (usage )?credits|insufficient (credit|funds)|(extra usage|usage credits) (is |are )?required)/is,
  ],
  [
    "usage_limit",
    /(hit|reached) your.{0,40}(?<!rate )limit|(usage|session|weekly|hour|daily|monthly|opus|sonnet|spend(ing)?) (limit|cap)|^limit reached|out of (extra )?usage|out of credits/i,
  ],
  [
    "auth",
    /\/login|not logged in|log ?in expired|oauth|invalid api key|authenticat|(^|error:? \(?|status(?: code)?:? )40[13]\b|organization (has been disabled|has disabled|does not have access)|disabled organization/i,
  ],
  [
    "api_error",
    /api error|unable to connect|connection|timed? ?out|overloaded|high (load|demand)|rate.?limit|\b(429|5\d\d)\b/i,
  ],
];

const byCode = new Map<string | undefined, HaltReason>([
  ["rate_limit", "api_error"],
  ["server_error", "api_error"],
  ["overloaded", "api_error"],
  ["billing_error", "billing"],
  ["authentication_failed", "auth"],
]);

export type ApiError = { text: string; code?: string | undefined; resetsAt?: number | undefined; at: number };

const FURTHEST_RESET_MS = 2 * 366 * 86_400_000;

/** A time that no limit could have would hold mail for good, or be no date at all. */
const believable = (time: number | null, seenAt: number): number | null =>
  time !== null && Math.abs(time - seenAt) < FURTHEST_RESET_MS ? new Date(time).getTime() || null : null;

/** Why a turn failed. Wording that we have never seen is still a stop. */
export function haltOf({ text, code, resetsAt, at }: ApiError): Omit<Halt, "at"> {
  const worded = byWording.find(([, pattern]) => pattern.test(text.slice(0, 2000)))?.[0];
  const mayBeLimit = !worded || worded === "usage_limit" || (worded === "api_error" && !serverSide.test(text));
  if (resetsAt && mayBeLimit)
    return { reason: "usage_limit", resetsAt: believable(resetsAt < 1e11 ? resetsAt * 1000 : resetsAt, at) };
  const coded = byCode.get(code);
  const reason = (worded === "api_error" ? coded : worded) ?? worded ?? coded ?? "unknown";
  if (reason !== "usage_limit") return { reason, resetsAt: null };
  return {
    reason,
    resetsAt: believable(resetTimeIn(text, at, new Intl.DateTimeFormat().resolvedOptions().timeZone), at),
  };
}
