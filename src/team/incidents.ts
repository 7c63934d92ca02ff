import { owedBy } from "./assignments.ts";
import { memberNames } from "./charter.ts";
import { idleSince } from "./chasing.ts";
import { CHATTER_FADES, CHATTER_GRACE } from "./chatter.ts";
import type { Draft } from "./draft.ts";
import { heldAt } from "./handoffs.ts";
import { announce } from "./news.ts";
import { DIALOG_GRACE, openPrompts } from "./prompts.ts";
import { hasWork, resumesAt } from "./resuming.ts";
import { isMember, type MemberSession, running } from "./roster.ts";
import { hangsAt, type StopReason, stopOf } from "./stops.ts";
import { same } from "./text.ts";

/** Something that keeps work from moving and that we cannot put right ourselves. */
export type Trouble =
  | { kind: "stopped"; member: string; reason: StopReason }
  | { kind: "dialog"; member: string }
  | { kind: "stalled"; member: string; from: string }
  | { kind: "deadlock"; member: string; with: string }
  | { kind: "chatter"; member: string; with: string }
  | { kind: "held"; member: string; from: string };

/** A trouble for as long as it lasts. It is announced when it begins, and a restart of the service does not begin it again. */
export type Incident = { key: string; trouble: Trouble; at: number };

export function trackIncidents(team: Draft): void {
  const before = team.facts.incidents;
  const troubles = new Map(findTroubles(team).map((trouble) => [Object.values(trouble).join("/"), trouble]));
  const incidents = [...troubles].map(
    ([key, trouble]) => before.find((it) => it.key === key) ?? { key, trouble, at: team.now },
  );
  if (same(incidents, before)) return;
  team.set({ incidents });
  team.markPageStale();
  for (const incident of incidents.filter((it) => !before.includes(it))) {
    const { key, trouble } = incident;
    team.journal({ kind: "trouble", member: trouble.member, trouble });
    if (trouble.member !== team.charter.settings.chief) announce(team, { kind: "incident", key });
  }
}

function findTroubles(team: Draft): Trouble[] {
  const sessions = team.open("sessions").filter(isMember);
  const stalls = sessions.flatMap((session) => stallsOf(team, session));
  return [
    ...memberNames(team.charter).flatMap(
      (member) =>
        stopTrouble(
          team,
          member,
          sessions.find((it) => it.member === member),
        ) ?? [],
    ),
    ...sessions.flatMap((session): Trouble[] =>
      isAtDialog(team, session) ? [{ kind: "dialog", member: session.member }] : [],
    ),
    ...stalls.map(({ member, from }): Trouble => {
      const isMutual = stalls.some((it) => it.member === from && it.from === member);
      const [first = member, second = from] = [member, from].sort();
      return isMutual ? { kind: "deadlock", member: first, with: second } : { kind: "stalled", member, from };
    }),
    ...team.facts.chatter.flatMap(({ pair: [member, other], count, at }): Trouble[] => {
      const isEndless =
        count >= team.charter.settings.chatterAfter + CHATTER_GRACE && !team.reached(at + CHATTER_FADES);
      return isEndless ? [{ kind: "chatter", member, with: other }] : [];
    }),
    ...team.open("handoffs").flatMap((handoff): Trouble[] => {
      const at = heldAt(team, handoff);
      return at !== null && team.reached(at) ? [{ kind: "held", member: handoff.to, from: handoff.from }] : [];
    }),
  ];
}

function stopTrouble(team: Draft, member: string, session: MemberSession | undefined): Trouble | null {
  const hangs = session && hangsAt(team, session);
  if (hangs) team.reached(hangs);
  const halt = running(session) && session?.progress.halt;
  // A halt lasts until the model really answers, so a try that fails again is the same incident.
  const reason = stopOf(team, session)?.reason ?? halt?.reason;
  if (!reason || reason === "interrupted") return null;
  if (!session || !running(session))
    return isMissed(team, member, session) ? { kind: "stopped", member, reason } : null;
  const mendsItself = reason === "usage_limit" || reason === "api_error";
  return mendsItself && (resumesAt(team, session) !== null || !hasWork(team, session))
    ? null
    : { kind: "stopped", member, reason };
}

/** A member that is not running matters only while work waits for it. A background session's supervisor gets a moment to restart it. */
function isMissed(team: Draft, member: string, session: MemberSession | undefined): boolean {
  const { remindAfter, retryAfter } = team.charter.settings;
  if (session && owedBy(team, member).length > 0) {
    const isCrash = session.presence.state === "exited";
    return team.reached(
      session.presence.since + (isCrash ? (session.kind === "background" ? retryAfter : 0) : remindAfter),
    );
  }
  const waiting = team.open("handoffs").find((handoff) => handoff.to === member && handoff.asks);
  return waiting !== undefined && team.reached(waiting.at + remindAfter);
}

function isAtDialog(team: Draft, session: MemberSession): boolean {
  const presence = running(session);
  const isAsked = openPrompts(team).some(({ prompt }) => prompt.session === session.id);
  return presence?.activity === "dialog" && !isAsked && team.reached(presence.since + DIALOG_GRACE);
}

/** It was reminded, had its turn, and sits idle again. */
function stallsOf(team: Draft, session: MemberSession): { member: string; from: string }[] {
  const reminded = owedBy(team, session.member).filter((it) => it.remindedAt !== null && !it.answered);
  const since = reminded.length > 0 ? idleSince(team, session) : null;
  if (since === null) return [];
  const stalled = reminded.filter((it) =>
    team.reached(Math.max(since, it.remindedAt ?? 0) + team.charter.settings.retryAfter),
  );
  return stalled.map(({ member, from }) => ({ member, from }));
}

/** Why a fresh session would do better than this one, if it would. */
export function restartReason(troubles: readonly Trouble[], member: string): StopReason | null {
  const stop = troubles.find((trouble) => trouble.kind === "stopped" && trouble.member === member);
  return stop?.kind === "stopped" && ["hung", "loop", "context_full", "exited"].includes(stop.reason)
    ? stop.reason
    : null;
}
