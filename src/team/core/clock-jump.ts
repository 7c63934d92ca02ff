// Keeps stored times in order when the computer's clock is set back.
import type { Draft } from "./draft.ts";
import type { Kind, Records, Values } from "./schema.ts";
import { kinds } from "./state.ts";
import { same } from "./text.ts";
import { SECOND } from "./time.ts";

/** The system corrects its clock by small amounts, and that is no jump. */
const SLACK = SECOND;
/** The start of 2025. A clock that shows less has lost its battery, and will be right again in a moment. */
const EARLIEST = 1_735_689_600_000;

/** The fields, at any depth, that say when something happened. */
const moments = new Set(
  `at askedAt assignedAt awakeSince calledAt changedAt inspectedUpTo lastAt leftAt liftedAt openedAt postedAt
  promptedAt proposedAt remindedAt repliedAt since steppedAt takenAt triedAt triesFrom turnAt urgedAt`.split(/\s+/),
);

type Move = (moment: number) => number;

function moved<Value>(move: Move, value: Value, key = ""): Value {
  if (typeof value === "number") return (moments.has(key) ? move(value) : value) as Value;
  if (Array.isArray(value)) return value.map((item) => moved(move, item, key)) as Value;
  // How a running session stands is read afresh from its own record.
  if (typeof value !== "object" || value === null || ("state" in value && value.state === "running")) return value;
  return Object.fromEntries(Object.entries(value).map(([name, it]) => [name, moved(move, it, name)])) as Value;
}

/** Packs the moments that lie ahead into the milliseconds before `now`. Rules compare them, so their order is kept. */
function packing(now: number, stored: unknown): Move {
  const all = new Set<number>();
  moved((moment) => all.add(moment).size, stored);
  const places = new Map<number, number>();
  let free = now;
  for (const moment of [...all].sort((a, b) => b - a)) if (moment >= free) places.set(moment, free--);
  return (moment) => places.get(moment) ?? moment;
}

/**
 * After the clock has been set back, stored moments lie in the future, and all that happens next would seem to come
 * before them: a receipt before its member joined, an answer before its question. They are brought back to now.
 */
export function followClockBack(team: Draft): void {
  const { now, values } = team;
  const latest = team.open("sessions").map(({ progress, memberSince }) => Math.max(progress.lastAt, memberSince));
  if (now < EARLIEST || Math.max(values.page.changedAt, values.awakeSince, ...latest) <= now + SLACK) return;
  // The chief may still cite these, and must not attach them to a question that came after them.
  const words = values.lately.words.map((id) => team.get("words", id));
  const move = packing(now, [values, words, kinds.map((kind) => team.open(kind))]);
  const bringBack = <K extends Kind>(kind: K, records: readonly Records[K][] = team.open(kind)) => {
    for (const record of records) {
      const mended = moved(move, record);
      if (!same(mended, record)) team.put(kind, mended);
    }
  };
  for (const kind of kinds) bringBack(kind);
  bringBack("words", words);
  // All that such a session wrote before it joined has been read, so whatever comes now is a member's.
  for (const { id, bookmark, memberSince } of team.open("sessions"))
    team.update("sessions", id, { memberSince: bookmark === null ? Math.min(memberSince, now) : 0 });
  // How long a grant has really run can no longer be told.
  team.set({ ...moved<Values>(move, values), grants: [] });
  team.markPageStale();
}
