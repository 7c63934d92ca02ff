// The owner's yes to one call: what it covers, how it is spent, and when it ends.

import type { Draft, Team } from "../core/draft.ts";
import type { Permission } from "../core/records/charter.ts";
import type { Act, GatedCall, Grant, Outgoing } from "../core/records/questions.ts";
import { same } from "../core/text.ts";
import { SECOND } from "../core/time.ts";
import { cardOf } from "../questions/cards.ts";
import { questionNumbered, subjectOf } from "../questions/questions.ts";
import { stoppedSince } from "../sessions/holds.ts";
import { covers } from "./permissions.ts";

/** Longer than a hook waits for a service to come back. */
const ASKED_AGAIN_WITHIN = 30 * SECOND;

export type Exact = Pick<GatedCall, "tool" | "text" | "folder">;

export const isSameCall = (a: Exact, b: Exact): boolean =>
  a.tool === b.tool && a.text === b.text && a.folder === b.folder;

function coversPush(shown: Outgoing, now: Outgoing): boolean {
  if (shown.address !== now.address || shown.ref !== now.ref || (shown.tip === null) !== (now.tip === null))
    return false;
  if (now.overwrites && now.overwrites.tip !== shown.overwrites?.tip) return false;
  if (now.tip === shown.tip) return now.count <= shown.count;
  const wasShown = (id: string | null) => shown.commits.some((it) => it.id === id);
  return wasShown(now.tip) && now.count === now.commits.length && now.commits.every(({ id }) => wasShown(id));
}

/** Whether the call would now do no more than the owner was shown. Less is fine. Where no details could be shown, they approved the acts. */
export function isWithin({ acts, loses, pushes }: GatedCall, now: GatedCall): boolean {
  const isShownAct = ({ words }: Act) => acts.some((it) => same(it.words, words));
  const isShownPush = (push: Outgoing) => pushes?.some((it) => coversPush(it, push));
  return (
    now.acts.every(isShownAct) &&
    (!loses || (now.loses ?? []).every((it) => loses.includes(it))) &&
    (!pushes || (now.pushes?.every(isShownPush) ?? false))
  );
}

export const grantsFor = (team: Team, session: string, call: Exact): Grant[] =>
  team.values.grants.filter((it) => it.expiresAt > team.now && it.session === session && isSameCall(it, call));

const shownFor = (team: Team, grant: Grant) => subjectOf(questionNumbered(team, grant.question), "call")?.call;

export const grantCovering = (team: Team, session: string, call: GatedCall): Grant | undefined =>
  grantsFor(team, session, call).find((grant) => {
    const shown = grant.spentOn ? undefined : shownFor(team, grant);
    return shown && isWithin(shown, call);
  });

export function addGrant(team: Draft, question: number, session: string, { tool, text, folder }: Exact): void {
  const expiresAt = team.now + team.charter.settings.grantFor;
  team.set({ grants: [...team.values.grants, { question, session, tool, text, folder, expiresAt }] });
}

export function spendGrant(team: Draft, grant: Grant, member: string, callId: string | undefined): void {
  const spent = callId ? [{ ...grant, spentOn: callId, expiresAt: team.now + ASKED_AGAIN_WITHIN }] : [];
  team.set({ grants: [...team.values.grants.filter((it) => it !== grant), ...spent] });
  team.put("cards", { ...cardOf(team, grant.question), usedAt: team.now });
  team.journal({ kind: "grant_used", member, number: grant.question });
}

/** "Always" made both a permission and a grant, and whoever revokes the one means the other too. */
export function endGrantsOf(team: Draft, permission: Permission): void {
  const grants = team.values.grants.filter((grant) => {
    const { from, outcome } = questionNumbered(team, grant.question);
    const wasAlways = outcome?.kind === "answered" && outcome.verdict === "always";
    return !wasAlways || !shownFor(team, grant)?.acts.some((act) => covers(permission, from, act));
  });
  team.set({ grants });
}

/** A grant that has run out is forgotten at once, or a clock that is set back would bring it to life again. */
export function expireGrants(team: Draft): void {
  const grants = team.values.grants.filter(
    (it) => stoppedSince(team, team.get("sessions", it.session).member ?? "") !== null || !team.reached(it.expiresAt),
  );
  if (grants.length < team.values.grants.length) team.set({ grants });
}
