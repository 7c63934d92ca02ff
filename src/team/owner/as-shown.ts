// Acts from a page that may be out of date. Each does no more than the owner was shown, or else nothing.

import { permissionKey } from "../charter/changes.ts";
import { memberNamed } from "../charter/charter.ts";
import { sameName } from "../charter/names.ts";
import type { Draft, Team } from "../core/draft.ts";
import { refuse } from "../core/refusal.ts";
import { jobsOf } from "../jobs/order.ts";
import { wordsIn } from "../mail/messages.ts";
import { spentAt } from "../sessions/holds.ts";
import { owedBy } from "../work/assignments.ts";
import { type Action, ownerActs } from "./actions.ts";

/** What dropping a member's work ends. */
export const workInHand = (team: Team, member: string) => ({
  jobs: jobsOf(team, member).filter(({ takenAt, outcome }) => takenAt && !outcome),
  assignments: owedBy(team, member).filter((it) => it.isOwed && team.find("jobs", it.job ?? "")?.member !== member),
});

/** What of the owner's concerns goes when a member does. Its jobs stay on the list. */
export const goingWith = (team: Team, member: string) => ({
  questions: team.open("questions").filter(({ from }) => from === member),
  messages: team.open("messages").filter((it) => it.to === member && wordsIn(it) && it.content.kind !== "job"),
  permissions: team.charter.permissions
    .filter(({ scope }) => sameName(scope?.member ?? "", member))
    .map((permission) => ({ ...permission, id: permissionKey(permission) })),
});

export function actOnMember(
  team: Draft,
  { kind, name, shown }: { kind: "remove" | "dismiss"; name: string; shown: readonly string[] },
): void {
  const affected = (kind === "remove" ? goingWith : workInHand)(team, memberNamed(team.charter, name));
  const all: readonly { id: string }[] = Object.values(affected).flat();
  if (all.some(({ id }) => !shown.includes(id))) refuse({ code: "page_outdated" });
  ownerActs(team, { kind, name });
}

export function revokeByKey(team: Draft, key: string): void {
  const index = team.charter.permissions.findIndex((it) => permissionKey(it) === key);
  ownerActs(team, index < 0 ? refuse({ code: "page_outdated" }) : { kind: "revoke", number: index + 1 });
}

/** `shown` is the command that the owner knows the check to have, or null if they know of no such check. */
export function changeCheck(team: Draft, { shown, ...action }: Action & { kind: "check"; shown: string | null }): void {
  const check = team.charter.checks.find(({ name }) => sameName(name, action.name));
  if (check && shown === null) refuse({ code: "check_exists", ...check });
  if ((check?.command ?? null) !== shown) refuse({ code: "page_outdated" });
  ownerActs(team, action);
}

/** What carrying on would lift, by name. */
export function liftable(team: Team): string[] {
  const [freezes, spent] = [team.values.frozen, spentAt(team)];
  return [
    ...freezes.map(({ member, at }) => `frozen/${at}/${member ?? ""}`),
    ...(team.values.paused ? ["paused"] : []),
    ...(spent === null ? [] : [`budget/${team.today}`]),
  ];
}

/** "Carry on" must not lift a freeze that has come since the page was drawn. */
export function requireLiftableShown(team: Team, shown: readonly string[]): void {
  if (liftable(team).some((it) => !shown.includes(it))) refuse({ code: "page_outdated" });
}
