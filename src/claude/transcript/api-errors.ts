import type { Halt, HaltReason } from "../../team/core/records/sessions.ts";
import { clip } from "../../team/core/text.ts";
import { resetTimeIn } from "./reset-time.ts";

/** A limit of the server, whatever else the entry says about the owner's quota. */
const serverSide = /not your usage limit|temporarily limiting|^(api error:? \(?)?5\d\d\b/i;

/** The request was turned down for what was in it. Claude Code words some of these itself, with no status. */
const rejection =
  /^(api error:? \(?)?4(00|13)\b|invalid_request_error|\b(image|pdf|request)( file)? (was |is )?(too large|not valid|password protected)|image in the conversation|could not process image/i;

/** A fresh conversation would be turned down just the same. */
const aboutSetup = /invalid model|model identifier|anthropic-beta|beta flag/i;

/** First match wins. The wording is more exact than the code, which is `rate_limit` for a spend limit and a plain 429 alike. */
const byWording: [HaltReason, RegExp][] = [
  [
    "context_full",
    /prompt is too long|conversation (is )?too long|context (limit|window|length)|input (is too long|length)|autocompact is thrashing/i,
  ],
  ["api_error", serverSide],
  [
    "billing",
    /^(?!.*\bresets\b).*(spend(ing)? (limit|cap)|shared budget|credit balance|(?<!_)billing|payment|add funds|out of (usage )?credits|insufficient (credit|funds)|(extra usage|credits) (is |are )?required|(requires|needs) (\w+ ){0,2}credits)/i,
  ],
  [
    "usage_limit",
    /(hit|reached) your.{0,40}(?<!rate )limit|(usage|session|weekly|hour|daily|monthly|opus|sonnet|spend(ing)?) (limit|cap)|^limit reached|out of (extra )?usage|out of credits/i,
  ],
  // After the limits, whose messages offer credits as a way round them.
  [
    "billing",
    /^(?!.*\bresets\b).*(\bcredits\b|extra[ -]usage|paid (plan|subscription|usage)|pay.as.you.go|top.up|balance is too low|upgrade to \w+ to use|seat type|usage allocation|(trial|subscription) (has )?(ended|expired)|(not available|n['o]t included) (with|on|in) (the|your) [\w ]{0,20}plan)|^(api error:? \(?)?402\b/i,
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

export type ApiError = {
  text: string;
  code?: string | undefined;
  status?: number | undefined;
  resetsAt?: number | undefined;
  at: number;
};

const FURTHEST_RESET_MS = 2 * 366 * 86_400_000;

/** A time that no limit could have would hold mail for good, or be no date at all. */
const believable = (time: number | null, seenAt: number): number | null =>
  time !== null && Math.abs(time - seenAt) < FURTHEST_RESET_MS ? new Date(time).getTime() || null : null;

const LONGEST_WHY = 100;

/** What the error says, without the wrapping that all errors share. */
function ownWords(text: string): string {
  const message = /"message": ?"((?:[^"\\]|\\.)+)/.exec(text)?.[1]?.replace(/\\(["\\/])/g, "$1");
  return clip(message ?? text.replace(/^api error:? /i, ""), LONGEST_WHY);
}

function isRejection(text: string, { code, status }: ApiError): boolean {
  if (serverSide.test(text) || aboutSetup.test(text)) return false;
  return code === "invalid_request" || status === 400 || status === 413 || rejection.test(text);
}

/** Why a turn failed. Wording that we have never seen is still a stop. */
export function haltOf(error: ApiError): Omit<Halt, "at"> {
  const { code, status, resetsAt, at } = error;
  const text = error.text.slice(0, 2000).replace(/\s+/g, " ").trim();
  const worded = byWording.find(([, pattern]) => pattern.test(text))?.[0];
  const mayBeLimit = !worded || worded === "usage_limit" || (worded === "api_error" && !serverSide.test(text));
  if (resetsAt && mayBeLimit)
    return { reason: "usage_limit", resetsAt: believable(resetsAt < 1e11 ? resetsAt * 1000 : resetsAt, at) };
  const coded = status === 402 ? "billing" : byCode.get(code);
  const reason = (worded === "api_error" ? coded : worded) ?? worded ?? coded ?? "unknown";
  if (reason === "usage_limit") {
    const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
    return { reason, resetsAt: believable(resetTimeIn(error.text, at, timeZone), at) };
  }
  if (reason !== "api_error" && reason !== "unknown") return { reason, resetsAt: null };
  const why = ownWords(text);
  const halt = { reason, resetsAt: null, ...(why && { why }) };
  return isRejection(text, error) ? { ...halt, reason: "api_error", wasRejected: true } : halt;
}
