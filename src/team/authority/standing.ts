// What the standing permissions say to a whole call, conditions included.
import type { Team } from "../core/draft.ts";
import type { Condition, Permission } from "../core/records/charter.ts";
import type { Act, GatedCall, Outgoing } from "../core/records/questions.ts";
import { holds } from "../work/conditions.ts";
import { authorsOf } from "../work/facts.ts";
import { covers } from "./permissions.ts";

/** A commit that would go out, and the conditions that it does not meet. */
export type Shortfall = { commit: Outgoing["commits"][number]; lacks: Condition[]; hasAuthor: boolean };

/** `unmet`: the permissions would cover the call, but for these commits. */
export type Standing = { kind: "covered"; by: Permission[] } | { kind: "unmet"; shortfalls: Shortfall[] } | null;

/** Null if the conditions cannot be told for all that the act would do. */
function shortfallsUnder(team: Team, { scope }: Permission, act: Act, { pushes }: GatedCall): Shortfall[] | null {
  const when = scope?.when ?? [];
  if (when.length === 0) return [];
  const isInFull = (push: Outgoing) => push.count === push.commits.length && (!push.overwrites || scope?.command);
  if (act.kind !== "push" || !pushes?.every(isInFull)) return null;
  const commits = new Map(pushes.flatMap((push) => push.commits).map((commit) => [commit.id, commit]));
  return [...commits.values()].flatMap((commit) => {
    const lacks = commit.isOurs ? [] : when.filter((condition) => !holds[condition](team, commit.id));
    return lacks.length > 0 ? { commit, lacks, hasAuthor: authorsOf(team, commit.id).length > 0 } : [];
  });
}

export function standingOn(team: Team, member: string, call: GatedCall): Standing {
  if (!call.isPlain || call.acts.length === 0) return null;
  const nearest = call.acts.flatMap((act) =>
    team.charter.permissions
      .flatMap((permission) => {
        const shortfalls = covers(permission, member, act) ? shortfallsUnder(team, permission, act, call) : null;
        return shortfalls ? { permission, shortfalls } : [];
      })
      .sort((a, b) => a.shortfalls.length - b.shortfalls.length)
      .slice(0, 1),
  );
  if (nearest.length < call.acts.length) return null;
  const shortfalls = nearest.find((it) => it.shortfalls.length > 0)?.shortfalls;
  return shortfalls
    ? { kind: "unmet", shortfalls }
    : { kind: "covered", by: [...new Set(nearest.map((it) => it.permission))] };
}
