// A part of the owner's words. It is stored as words of its own, so whoever is given it is given nothing else.

import type { Draft, Team } from "../core/draft.ts";
import type { Words } from "../core/records/mail.ts";
import { refuse } from "../core/refusal.ts";
import { checkText } from "../core/text.ts";
import type { Division } from "./sentences.ts";
import { divide, sentencesOf } from "./sentences.ts";

/** Stands where something between two sentences of a part was left out. */
export const GAP = " […] ";

/** The words that `excerpt` names: a part of `whole`, or `whole` itself if it leaves nothing out. */
export function partOf(team: Draft, whole: Words, excerpt: string | undefined): Words {
  if (!excerpt?.trim()) return whole;
  const division =
    divide(whole.text, checkText("excerpt", excerpt)) ??
    refuse({ code: "bad_excerpt", words: whole.id, sentences: sentencesOf(whole.text) });
  return keepPart(team, whole, division);
}

export function keepPart(team: Draft, whole: Words, { taken, left }: Division): Words {
  if (left.length === 0) return whole;

  const text = taken.join(GAP);
  // An earlier part of this very input may have changed it.
  const source = team.get("words", wholeOf(team, whole).id);
  const earlier = source.parts.map((id) => team.get("words", id)).find((it) => it.text === text);
  if (earlier) return earlier;
  const id = `W${team.count("words")}`;
  const part = { of: source.id, leftOut: [...(whole.part?.leftOut ?? []), ...left] };
  team.update("words", source.id, { parts: [...source.parts, id] });
  return team.put("words", { ...source, id, text, relays: [], parts: [], part });
}

export const wholeOf = (team: Team, words: Words): Words => (words.part ? team.get("words", words.part.of) : words);

/** What was said to the chief is for a worker only once it has gone to the team, and of a divided message only if it got all. */
export function isWithheldFrom(team: Team, { place, parts, relays }: Words, member: string): boolean {
  if (member === team.charter.settings.chief) return false;
  if (parts.length > 0) return !relays.some((id) => team.get("messages", id).to === member);
  return place.kind === "chat" && place.chief && relays.length === 0;
}

/** The sentences that a part leaves out and that no other part has either. */
export function unsentOf(team: Team, words: Words): string[] {
  const parts = wholeOf(team, words).parts.map((id) => team.get("words", id).text);
  const leftOut = words.part?.leftOut.flatMap(sentencesOf) ?? [];
  return leftOut.filter((sentence) => !parts.some((text) => text.includes(sentence)));
}
