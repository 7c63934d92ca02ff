// The chief's summary, next steps, roadmap and notes.
import type { Draft } from "../core/draft.ts";
import type { NextAction, Stage } from "../core/records/work.ts";
import { checkText, optionalText } from "../core/text.ts";
import { chiefIn } from "../sessions/roster.ts";

type Revision = {
  summary?: string | undefined;
  next?: readonly NextAction[] | undefined;
  notes?: string | undefined;
  roadmap?: readonly Stage[] | undefined;
};

/** Replaces the parts that are given. An empty one is cleared. */
export function revisePlan(
  team: Draft,
  { session, summary, next, notes, roadmap }: { session: string } & Revision,
): void {
  const { member } = chiefIn(team, session);
  const { plan } = team.values;
  team.set({
    plan: {
      summary: summary === undefined ? plan.summary : optionalText("summary", summary),
      next: next?.map(({ who, what }) => ({ who: checkText("who", who), what: checkText("what", what) })) ?? plan.next,
      notes: notes === undefined ? plan.notes : optionalText("notes", notes),
    },
  });
  for (const { stage, items } of roadmap ?? []) {
    checkText("stage", stage);
    for (const { what } of items) checkText("what", what);
  }
  if (roadmap) team.set({ roadmap });
  team.journal({ kind: "planned", member });
}
