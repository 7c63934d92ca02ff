// The search through closed questions.

import type { Page } from "../../api/desk-reads.ts";
import type { CardView } from "../../api/desk-views.ts";
import type { Team } from "../../team/core/draft.ts";
import { fold } from "../../team/core/text.ts";
import { cardView } from "./cards.ts";

const PAGE = 20;
/** So that one search of a long history cannot hold up the service. The page asks again for more. */
const MOST_SEARCHED = 500;

function searchText({
  number,
  from,
  text,
  call,
  recommended,
  blocks,
  choices,
  explanation,
  thread,
  earlier,
  outcome,
}: CardView): string {
  const latest = outcome?.kind === "answered" ? [outcome] : [];
  const given = [...earlier.filter((it) => "id" in it), ...latest].flatMap((it) => [it.decided, it.words]);
  const answer = [...given, latest[0]?.journey?.reply];
  const asides = thread.flatMap((it) => [it.text, it.reply]);
  return fold(
    [`#${number}`, from, text, call?.text, recommended, blocks, explanation, ...choices, ...answer, ...asides].join(
      "\n",
    ),
  );
}

/** Closed questions that hold every word of `query`, newest first. A word may be part of a longer run, as Chinese needs. */
export function archive(team: Team, query: string, from: number | undefined): Page<CardView> {
  const wanted = fold(query).split(" ");
  const first = Math.min(from ?? Number.POSITIVE_INFINITY, team.values.counters.questions ?? 0);
  const items: CardView[] = [];
  let number = first;
  for (; number > 0 && number > first - MOST_SEARCHED && items.length < PAGE; number--) {
    const question = team.find("questions", String(number));
    const card = question?.outcome ? cardView(team, question) : null;
    const text = card ? searchText(card) : "";
    if (card && wanted.every((word) => text.includes(word))) items.push(card);
  }
  return { items, next: number > 0 ? number : null };
}
