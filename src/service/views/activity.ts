// The journal as a timeline.

import type { Link, Moment, Page, Tone } from "../../api/desk-reads.ts";
import type { Snapshot } from "../../api/desk-views.ts";
import type { JournalFilter, JournalLine } from "../../store/store.ts";
import type { Team } from "../../team/core/draft.ts";
import type { Event } from "../../team/core/events.ts";
import type { Report } from "../../team/core/records/work.ts";
import { same } from "../../team/core/text.ts";
import { minorEvents, tellEvent } from "../../writing/owner/history/activity.ts";
import type { Service } from "../runtime/service.ts";
import { isMarkdown } from "./cards.ts";
import { shown } from "./exchanges.ts";

const PAGE = 100;

export const toneOfVerdict = (verdict: Report["verdict"]): Tone => verdict && (verdict === "PASS" ? "good" : "bad");

function toneOf(team: Team, event: Event): Tone {
  if (event.kind === "reported") return toneOfVerdict(team.get("reports", event.report).verdict);
  const hasFailed = ("holds" in event && !event.holds) || ("worked" in event && !event.worked);
  return hasFailed ? "bad" : null;
}

export function linkOf(team: Team, event: Event): Link | null {
  if ("number" in event) return { kind: "card", id: String(event.number) };
  if ("job" in event) return { kind: "job", id: event.job };
  if (!("report" in event) || ("holds" in event && event.holds)) return null;
  const { id, claims, about } = team.get("reports", event.report);
  return claims.length > 0 || (about ?? id) !== id ? { kind: "change", id } : null;
}

function isByMember(team: Team, event: Event): boolean {
  if (event.kind === "asked" || event.kind === "assumed")
    return isMarkdown(team.get("questions", String(event.number)));
  return ["replied", "reported", "pushed", "handed_off", "message_sent"].includes(event.kind);
}

/** None for a line that another one tells better. */
export function momentsOf(team: Team, { seq, at, event }: JournalLine): Moment[] {
  const told = tellEvent(team, event, { paths: false });
  if (!told) return [];
  const text = shown(told.quote)?.trim();
  const quote = text ? { text, isMarkdown: isByMember(team, event) } : null;
  return [{ seq, at, text: shown(told.text), tone: toneOf(team, event), quote, link: linkOf(team, event) }];
}

/** Messages that were read together share one reply, which the journal has once for each. */
export const withoutRepeats = (moments: readonly Moment[]): Moment[] =>
  moments.filter(
    ({ seq, ...told }, index) => !same({ ...moments[index - 1], seq }, { ...told, seq }) || !told.quote?.isMarkdown,
  );

/** A page of the journal, newest first and beginning with the line `from`, as whatever `view` makes of its lines. */
export function journalPage<Item>(
  { store }: Service,
  { from, ...filter }: JournalFilter & { from: number | undefined },
  view: (lines: JournalLine[]) => Item[],
): Page<Item> {
  const lines = store.journal({ ...filter, before: from === undefined ? from : from + 1 });
  const oldest = lines.length === filter.limit ? lines[0] : undefined;
  return { items: view(lines.reverse()), next: oldest ? oldest.seq - 1 : null };
}

export function activity(service: Service, member: string | undefined, from: number | undefined): Page<Moment> {
  const { team } = service.engine;
  const filter = { member, isEitherEnd: true, from, except: minorEvents, limit: PAGE };
  return journalPage(service, filter, (lines) => withoutRepeats(lines.flatMap((line) => momentsOf(team, line))));
}

export function activitySummary({ store, engine }: Service): Snapshot["activity"] {
  const { lookedUpTo } = engine.team.values;
  const latest =
    store.journal({ except: minorEvents, limit: PAGE / 5 }).findLast(({ event }) => tellEvent(engine.team, event))
      ?.seq ?? 0;
  return { latest, lookedUpTo };
}
