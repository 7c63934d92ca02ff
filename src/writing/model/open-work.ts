// What a member owes, for a session that may not remember it.

import type { Team } from "../../team/core/draft.ts";
import type { Assignment } from "../../team/core/records/work.ts";
import { clip } from "../../team/core/text.ts";
import { owedBy } from "../../team/work/assignments.ts";
import { shortCommit } from "../owner/reports.ts";

const LONGEST = 1000;

/** A hand-off comes with its verdict and its commit, since a summary such as "Looks right" says neither. */
function whatIsOwed(team: Team, { source, what }: Assignment): string {
  const handoff = team.find("handoffs", source);
  if (!handoff) return what;
  const report = handoff.report === null ? null : team.get("reports", handoff.report);
  const facts = [report?.verdict, report?.commit && shortCommit(report.commit)].filter(Boolean).join(" ");
  return `${facts && `[${facts}] `}${clip(handoff.text, LONGEST)}`;
}

export const openWorkLines = (team: Team, member: string): string[] =>
  owedBy(team, member).flatMap((it) =>
    it.isOwed ? `- ${it.source} (${it.from}${it.job ? `, job ${it.job}` : ""}): ${whatIsOwed(team, it)}` : [],
  );
