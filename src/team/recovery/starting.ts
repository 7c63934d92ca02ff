// The owner's request to start members. `supervising.ts` carries it out.
import { memberNamed, memberNames } from "../charter/charter.ts";
import type { Draft, Team } from "../core/draft.ts";
import { restartOf } from "../sessions/changeover.ts";
import { holdOn } from "../sessions/holds.ts";
import { running, sessionOf } from "../sessions/roster.ts";
import { startOf, updateStart } from "../sessions/starts.ts";
import { bringsBackAt } from "./availability.ts";
import { canResume } from "./launches.ts";
import { endRestart } from "./restarts.ts";
import { hasRivals } from "./supervising.ts";

/** With no names, everyone. */
export const membersNamed = (team: Team, names: readonly string[]): string[] =>
  names.length > 0 ? [...new Set(names.map((name) => memberNamed(team.charter, name)))] : memberNames(team.charter);

/** A mode is chosen for the members that are named with it. For the others it is no new choice, and so widens none. */
export function modeChosen(team: Draft, names: readonly string[]): void {
  const named = membersNamed(team, names);
  for (const member of memberNames(team.charter))
    updateStart(team, member, { mode: named.includes(member) ? null : team.charter.settings.permissionMode });
}

/** The mode that the charter had already is no new choice for a member that we take over. */
function keep(team: Draft, member: string): void {
  const { isKept, mode } = startOf(team, member);
  if (!isKept) updateStart(team, member, { isKept: true, mode: mode && team.charter.settings.permissionMode });
}

/**
 * Returns the members that this request starts: not those that run, or that an earlier one is starting. `saidAt` is when
 * the owner asked. Launches from before that no longer count against the hour's, so a chief cannot use old words for more.
 */
export function askToStart(team: Draft, { names, saidAt }: { names: readonly string[]; saidAt: number }): string[] {
  return membersNamed(team, names).filter((member) => {
    const session = sessionOf(team, member);
    const restart = restartOf(team, member);
    const isToBeReplaced = names.length > 0 && ["by_owner", "stopping", "starting"].includes(restart?.step ?? "");
    if (running(session) && !isToBeReplaced) {
      if (session?.kind === "background") keep(team, member);
      return false;
    }
    const { askedAt, triedAt, isBlocked } = startOf(team, member);
    if ((askedAt > 0 && !isBlocked) || (!running(session) && hasRivals(team, member))) return false;
    const recent = triedAt.filter((at) => at > saidAt);
    keep(team, member);
    updateStart(team, member, { askedAt: team.now, triedAt: recent, failure: null, isBlocked: false });
    // A reboot looks like a crash. Its conversation is better than a brief.
    const isForCrash = restart?.cause === "could_not_go_on" && restart.hindrance === "exited";
    const isUndoable = isForCrash && restart.old === session?.id && restart.step !== "starting";
    if (isUndoable && canResume(team, member, session)) endRestart(team, restart, "cancelled");
    return true;
  });
}

/** The owner has asked for it, and neither has it come nor have we given up. */
export function isStarting(team: Team, member: string): boolean {
  const { askedAt, isBlocked } = startOf(team, member);
  return askedAt > 0 && !isBlocked;
}

/** It is not running, and we are seeing to that. */
export function isComingBack(team: Team, member: string): boolean {
  if (running(sessionOf(team, member)) || hasRivals(team, member) || startOf(team, member).isBlocked) return false;
  return isStarting(team, member) || (!holdOn(team, member) && bringsBackAt(team, member) !== null);
}
