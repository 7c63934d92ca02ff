// What `chief log` tells by default: what the owner said, what was asked and decided, what got done and what went wrong.

import type { Team } from "../../../team/core/draft.ts";
import type { Event } from "../../../team/core/events.ts";
import { clip } from "../../../team/core/text.ts";
import { wasAskedInChat } from "../../../team/mail/messages.ts";
import { clockTime } from "../../render/catalogue.ts";
import type { Block } from "../../render/document.ts";
import { heading } from "../../render/document.ts";
import { leftOutOf } from "../delivery.ts";
import { minorEvents, tellEvent } from "./activity.ts";

const LONGEST_QUOTE = 160;

/** How it was carried out, which the journal has too. */
export const routineEvents: readonly Event["kind"][] = [
  ...minorEvents,
  "explained",
  "grant_used",
  "handed_off",
  "job_taken",
  "planned",
  "retired",
  "session_bound",
  "session_renamed",
];

function isRoutine(team: Team, event: Event): boolean {
  switch (event.kind) {
    case "proof_checked":
      return event.holds;
    case "message_queued":
      // What the chief passed on whole has been told where it was typed.
      return (
        wasAskedInChat(team, team.get("messages", event.message)) &&
        leftOutOf(team, team.get("messages", event.message)) === null
      );
    case "replied":
      return team.get("messages", event.message).reply?.isRoutine ?? true;
    case "restart_step":
      return !["done", "cancelled", "held", "by_owner"].includes(event.step);
    default:
      return false;
  }
}

/** Null for an event that is no part of the story. */
export function storyLine(team: Team, event: Event): string | null {
  const told = isRoutine(team, event) ? null : tellEvent(team, event);
  if (!told?.quote || event.kind === "answered") return told?.text ?? null;
  return `${told.text} "${clip(told.quote, LONGEST_QUOTE)}"`;
}

/** The date once for each day, and the time on each line. */
export function byDay(lines: readonly { at: number; text: string }[]): Block[] {
  const days = new Map<string, string[][]>();
  for (const { at, text } of lines) {
    const [day = "", time = ""] = clockTime(at).split(" ");
    days
      .set(day, days.get(day) ?? [])
      .get(day)
      ?.push([time, text]);
  }
  return [...days].flatMap(([day, rows]): Block[] => [heading(day), { kind: "table", rows }]);
}
