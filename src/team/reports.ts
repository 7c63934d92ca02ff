import { memberNamed } from "./charter.ts";
import type { Draft } from "./draft.ts";
import { announce } from "./news.ts";
import { isChief, memberIn } from "./roster.ts";
import { checkText } from "./text.ts";

export type Claim = { commit: string } | { file: string } | { check: string };

/** A member's claim that a unit of work is finished. */
export type Report = {
  id: string;
  by: string;
  at: number;
  summary: string;
  claims: readonly Claim[];
  next: string | null;
  verdict: "PASS" | "FIX" | "STOP" | null;
  shown: boolean;
};

export function report(
  team: Draft,
  input: { session: string } & Pick<Report, "summary" | "claims" | "next" | "verdict">,
): string {
  const session = memberIn(team, input.session);
  const { claims, verdict } = input;
  const summary = checkText("summary", input.summary);
  const next = input.next === null ? null : memberNamed(team.charter, input.next);
  const id = `R${team.count("reports")}`;
  team.put("reports", { id, by: session.member, at: team.now, summary, claims, next, verdict, shown: false });
  team.keepLately("reports", id);
  team.journal({ kind: "reported", member: session.member, report: id, summary });
  if (!isChief(team, session)) announce(team, { kind: "report", report: id });
  return id;
}
