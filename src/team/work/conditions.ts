// What a permission can require of a commit, and whether a member has been told to get it.
import { sameName } from "../charter/names.ts";
import type { Draft, Team } from "../core/draft.ts";
import type { Condition } from "../core/records/charter.ts";
import { addFact, checksOf, isReviewed, passesChecks } from "./facts.ts";

export const holds: Record<Condition, (team: Team, commit: string) => boolean> = {
  reviewed: isReviewed,
  // The member chooses which checks to report, so one that it left out must count against it.
  tested: (team, commit) =>
    passesChecks(team, commit) &&
    team.charter.checks.every(({ name }) => checksOf(team, commit).some((it) => sameName(it.name, name))),
};

/** Until it has what it lacked, is pushed or is reported. A report that is being `judged` again does not count against itself. */
export function isProofWanted(team: Team, commit: string, judged?: string): boolean {
  const latest = team
    .find("facts", commit)
    ?.all.findLast((it) =>
      it.kind === "reported" ? it.report !== judged : ["proof_wanted", "pushed"].includes(it.kind),
    );
  return latest?.kind === "proof_wanted" && latest.lacks.some((it) => !holds[it](team, commit));
}

export function wantProof(team: Draft, commit: string, lacks: Condition[]): void {
  if (!isProofWanted(team, commit)) addFact(team, commit, { kind: "proof_wanted", lacks });
}
