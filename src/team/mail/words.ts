// Keeps the owner's words under an id, and says which of them the chief may cite.

import type { Draft, Team } from "../core/draft.ts";
import type { Place, Words } from "../core/records/mail.ts";
import type { Session } from "../core/records/sessions.ts";
import { refuse } from "../core/refusal.ts";
import type { Typed } from "../core/typed.ts";
import { wholeOf } from "./parts.ts";

export function keepWords(team: Draft, typed: Typed, place: Place, at: number): Words {
  const id = `W${team.count("words")}`;
  team.journal({ kind: "owner_spoke", member: place.kind === "chat" ? place.member : null, words: id, place });
  if (place.kind === "chat" && place.chief) team.keepLately("words", id);
  return team.put("words", { ...typed, id, place, at, relays: [], part: null, parts: [] });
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
