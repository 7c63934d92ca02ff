// Keeps the owner's words under an id, and says which of them the chief may cite.

import type { Draft, Team } from "../core/draft.ts";
import type { Place, Words } from "../core/records/mail.ts";
import type { Session } from "../core/records/sessions.ts";
import { refuse } from "../core/refusal.ts";
import { MINUTE } from "../core/time.ts";
import type { Typed } from "../core/typed.ts";
import { wholeOf } from "./parts.ts";

export function keepWords(team: Draft, typed: Typed, place: Place, at: number): Words {
  const id = `W${team.count("words")}`;
  team.journal({ kind: "owner_spoke", member: place.kind === "chat" ? place.member : null, words: id, place });
  // A tap on a notification shows the owner nothing else.
  if (place.kind !== "phone") noteVisit(team, at);
  if (place.kind === "chat" && place.chief) team.keepLately("words", id);
  return team.put("words", { ...typed, id, place, at, relays: [], part: null, parts: [] });
}

/** An owner who has not written for this long may not be looking. */
export const AWAY_AFTER = 10 * MINUTE;

function noteVisit(team: Draft, at: number): void {
  const { lastAt, leftAt } = team.values.visits;
  team.set({ visits: { lastAt: Math.max(lastAt, at), leftAt: at > lastAt + AWAY_AFTER ? lastAt : leftAt } });
}

/** When the owner's present absence began or, if they are here, their last one. */
export function awaySince({ values: { visits }, now }: Team): number {
  return now > visits.lastAt + AWAY_AFTER ? visits.lastAt : visits.leftAt;
}

/** How the chief points to the owner's words. */
export type Citing = { session: string; words?: string | undefined; excerpt?: string | undefined };

/** The words that the chief names by id, or else the owner's latest message in its chat. */
export function citedWords(team: Team, chief: Session, id: string | undefined): Words {
  const wanted = id?.trim().toUpperCase() || chief.latestWords || refuse({ code: "no_words" });
  const words = team.find("words", wanted) ?? refuse({ code: "unknown_id", id: wanted });
  // A "yes" meant for one member is not the chief's to spend elsewhere.
  const saidToChief =
    words.place.kind === "chat"
      ? words.place.chief
      : wholeOf(team, words).relays.some((message) => team.get("messages", message).to === chief.member);
  return saidToChief ? words : refuse({ code: "words_elsewhere", words: words.id });
}
