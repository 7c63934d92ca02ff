// Which commits are looked for on the remotes, and what follows from finding them.

import type { Draft, Team } from "../core/draft.ts";
import type { RemoteBranch } from "../core/records/facts.ts";
import { announce } from "../mail/news.ts";
import { addFact, factsOf } from "./facts.ts";
import { isDone, isPartOfLaterWork, leadReportOn, showAsNew } from "./pieces.ts";

const MOST_AWAITED = 200;
const ADDRESSES_KEPT = 5;

export function awaitPush(team: Draft, commit: string): void {
  const { awaitingPush } = team.values;
  if (!awaitingPush.includes(commit)) team.set({ awaitingPush: [...awaitingPush, commit].slice(-MOST_AWAITED) });
}

/** A member's push has ended, well or not. `targets` are the remotes or addresses that it named. */
export function pushEnded(team: Draft, targets: readonly string[]): void {
  team.set({ pushedTo: [...new Set([...targets, ...team.values.pushedTo])].slice(0, ADDRESSES_KEPT) });
  team.effects.push({ kind: "look_at_remotes", targets });
}

/** A script or the owner may have pushed. The remotes are asked only if git's own record of them has moved. */
export function lookForPushes(team: Draft): void {
  if (team.values.awaitingPush.length > 0) team.effects.push({ kind: "look_at_remotes", targets: null });
}

/** Whether it is known to be pushed, or known to be in doubt. */
export const hasPushFact = (team: Team, commit: string): boolean =>
  factsOf(team, commit, "pushed").length + factsOf(team, commit, "push_unknown").length > 0;

/** `isMain`: the branch is where finished work goes, so there is no need to look for the commit again. */
export type Sighting = RemoteBranch & { commit: string; isMain: boolean };

export type RemotesSeen = { found: readonly Sighting[]; unknown: readonly { commit: string; why: string }[] };

export function remotesSeen(team: Draft, { found, unknown }: RemotesSeen): void {
  for (const { commit, remote, branch, isMain } of found) {
    // Every branch that is started on top of it has it too, and that is no news.
    if (factsOf(team, commit, "pushed").some((it) => !isMain || (it.remote === remote && it.branch === branch)))
      continue;
    addFact(team, commit, { kind: "pushed", remote, branch });
    const lead = leadReportOn(team, commit);
    if (!lead) continue;
    team.journal({ kind: "pushed", member: lead.by, report: lead.id, remote, branch });
    if (!isDone(team, lead) || isPartOfLaterWork(team, commit)) continue;
    showAsNew(team, lead);
    // The owner may have pushed it themselves.
    if (!lead.finishing) announce(team, { kind: "report", report: lead.id }, { isQuiet: true });
  }
  for (const { commit, why } of unknown) {
    if (hasPushFact(team, commit)) continue;
    addFact(team, commit, { kind: "push_unknown", why });
    team.markPageStale();
  }
  const awaitingPush = team.values.awaitingPush.filter((id) => !found.some((it) => it.isMain && it.commit === id));
  if (awaitingPush.length < team.values.awaitingPush.length) team.set({ awaitingPush });
}
