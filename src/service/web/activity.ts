import type { Moment, Page, Snapshot } from "../../api/desk.ts";
import type { JournalFilter } from "../../store/store.ts";
import { clip } from "../../team/core/text.ts";
import { minorEvents, tellEvent } from "../../writing/owner/history/activity.ts";
import type { Service } from "../runtime/service.ts";
import { shown } from "./cards.ts";

const PAGE = 100;
const LONGEST_QUOTE = 400;

/** Newest first. */
export function activity(
  { store, engine: { team } }: Service,
  filter: Pick<JournalFilter, "member" | "before">,
): Page<Moment> {
  const lines = store.journal({ ...filter, except: minorEvents, limit: PAGE }).reverse();
  const items = lines.flatMap(({ seq, at, event }): Moment[] => {
    const told = tellEvent(team, event);
    if (!told) return [];
    const quote =
      told.quote &&
      clip(
        shown(told.quote)
          .trim()
          .replace(/\n\n.*/s, " …"),
        LONGEST_QUOTE,
      );
    return [
      { seq, at, member: event.member, text: shown(told.text), quote, card: "number" in event ? event.number : null },
    ];
  });
  return { items, next: lines.length === PAGE ? (lines.at(-1)?.seq ?? null) : null };
}

export function activitySummary({ store, engine }: Service): Snapshot["activity"] {
  const { lookedUpTo } = engine.team.values;
  const latest =
    store.journal({ except: minorEvents, limit: PAGE / 5 }).findLast(({ event }) => tellEvent(engine.team, event))
      ?.seq ?? 0;
  return { latest, lookedUpTo };
}
