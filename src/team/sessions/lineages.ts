import type { Draft } from "../core/draft.ts";
import type { Lineage, Session } from "../core/records/sessions.ts";

// What a member keeps from one session to the next.

export const newLineage = (member: string, first: Session): Lineage => ({
  id: member,
  firstSession: first.id,
  seat: null,
  originalPrompt: null,
  firstWords: null,
  lastHandover: null,
  words: [],
  retired: 0,
  fixes: 0,
});

/** One that was lost begins again from its stand-in. */
export function updateLineage(team: Draft, member: string, fields: Partial<Lineage>): void {
  team.put("lineages", { ...team.get("lineages", member), ...fields });
}
