// Which events make the team's story on the desk, and the words that each is about.

import type { Team } from "../../../team/core/draft.ts";
import type { Event } from "../../../team/core/events.ts";
import { beyondVerdict } from "../desk.ts";
import { gistOf } from "../done.ts";
import { wordingOf } from "../questions/questions.ts";
import { describeFinding } from "../reports.ts";
import { textOfJob } from "../work/jobs.ts";
import { describeEvent, describeSentMail } from "./journal.ts";

/** The journal's bookkeeping, which a timeline is easier to read without. */
export const minorEvents: readonly Event["kind"][] = ["message_read", "message_dropped", "alerted", "said"];

export type EventText = { text: string; quote: string | null };

/** Null for an event that another one tells better. The desk shows a check's output itself, and so needs no `paths`. */
export const tellEvent = (team: Team, event: Event, { paths = true } = {}): EventText | null =>
  isInStory(team, event) ? { text: describeEvent(team, event), quote: quoteFor(team, event, paths) } : null;

function isInStory(team: Team, event: Event): boolean {
  if (event.kind === "owner_spoke") return event.place.kind === "chat";
  if (event.kind === "message_sent") return describeSentMail(team, event) !== null;
  if (event.kind !== "message_queued") return true;
  return ["words", "comment", "asked_back"].includes(team.get("messages", event.message).content.kind);
}

/** An earlier version kept the text with the message alone. */
export const replyIn = (team: Team, { text, message }: Extract<Event, { kind: "replied" }>): string | null =>
  text ?? team.get("messages", message).reply?.text ?? null;

function quoteFor(team: Team, event: Event, paths: boolean): string | null {
  const { language } = team.charter.settings;
  switch (event.kind) {
    case "owner_spoke":
      return team.get("words", event.words).text;
    case "answered":
      return beyondVerdict(event.number, event, team.get("words", event.words).text);
    case "message_queued":
    case "message_sent": {
      const { content } = team.get("messages", event.message);
      if ("words" in content) return team.get("words", content.words).text;
      return "text" in content ? content.text : null;
    }
    case "replied":
      return replyIn(team, event);
    case "asked": {
      const question = team.get("questions", String(event.number));
      return wordingOf(team, question, question.askedAt).text;
    }
    case "assumed":
      return wordingOf(team, team.get("questions", String(event.number))).recommended;
    case "job_added":
    case "job_done":
    case "job_dropped":
      return textOfJob(team, team.get("jobs", event.job));
    case "reported":
      return event.summary;
    case "proof_checked": {
      const { findings = team.get("reports", event.report).findings, holds } = event;
      // Beneath a FIX, "the check passed" would read as the verdict.
      const isReview = team.get("reports", event.report).verdict !== null;
      const telling = findings.filter(({ fault }) => (holds && !isReview) || fault);
      return (
        telling
          .map((it) => describeFinding(paths || it.kind !== "check" ? it : { ...it, log: "" }, language))
          .join("\n") || null
      );
    }
    case "pushed":
      return gistOf(team.get("reports", event.report));
    case "handed_off":
      return team.get("handoffs", event.handoff).text;
    default:
      return null;
  }
}
