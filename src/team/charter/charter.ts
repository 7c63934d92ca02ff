// Who is on the team, going by the charter.
import type { Charter } from "../core/records/charter.ts";
import { refuse } from "../core/refusal.ts";
import { nameProblem, sameName } from "./names.ts";

export const CHARTER_FILE = "docs/chief-of-staff.md";

/** For files that are about the work and no part of it, such as reviews. Git ignores it in every checkout. */
export const MEMBERS_FOLDER = ".chief";

export const memberNames = (charter: Charter): string[] => [
  ...charter.members.map((member) => member.name),
  charter.settings.chief,
];

export const isWorker = (charter: Charter, name: string | null): boolean =>
  charter.members.some((member) => member.name === name);

/** The member's name as the charter spells it. A misspelt name is refused; it never makes a new inbox. */
export function memberNamed(charter: Charter, name: string): string {
  const members = memberNames(charter);
  return members.find((member) => sameName(member, name)) ?? refuse({ code: "unknown_member", name, members });
}

export function checkNames(charter: Charter): void {
  const names = memberNames(charter);
  for (const [index, name] of names.entries()) {
    const problem = nameProblem(name, names.slice(0, index));
    if (problem) refuse(problem);
  }
}
