// Rules on a gated call: by a grant, by a standing permission, or by asking the owner.

import { memberNamed } from "../charter/charter.ts";
import type { Draft, Team } from "../core/draft.ts";
import type { Verdict } from "../core/records/mail.ts";
import type { GatedCall, Question } from "../core/records/questions.ts";
import { SECOND } from "../core/time.ts";
import { cardOf } from "../questions/cards.ts";
import { closeQuestion, raiseQuestion, subjectOf } from "../questions/questions.ts";
import { isFrozen } from "../sessions/holds.ts";
import { memberIn, seat } from "../sessions/roster.ts";
import { confirmChanges, hasPendingEdits, protectEdits } from "./amendments.ts";
import { carryOn } from "./carry-on.ts";
import { covers, patternOf } from "./permissions.ts";
import { letThrough } from "./went-out.ts";

/** Longer than a hook waits for a service to come back. */
const ASKED_AGAIN_WITHIN = 30 * SECOND;

export type Ruling =
  | { kind: "allow" }
  /** A standing permission covers the gated part. The rest of the command is for the agent to judge. */
  | { kind: "stand_aside" }
  | { kind: "frozen" }
  | { kind: "refuse"; number: number };

export const isSameCall = (a: Pick<GatedCall, "tool" | "text" | "folder">, b: GatedCall): boolean =>
  a.tool === b.tool && a.text === b.text && a.folder === b.folder;

export function gateCall(
  team: Draft,
  { session: id, call, callId }: { session: string; call: GatedCall; callId?: string },
): Ruling {
  const session = memberIn(team, id);
  const { member } = session;
  if (isFrozen(team, member)) return { kind: "frozen" };
  const { grants } = team.values;
  const fitting = grants.filter((it) => it.expiresAt > team.now && it.session === id && isSameCall(it, call));
  const going = { member, call: callId ?? null, text: call.text };
  if (callId && fitting.some((it) => it.spentOn === callId)) return { kind: "allow" };
  const grant = fitting.find((it) => !it.spentOn);
  if (grant) {
    const spent = callId ? [{ ...grant, spentOn: callId, expiresAt: team.now + ASKED_AGAIN_WITHIN }] : [];
    team.set({ grants: [...grants.filter((it) => it !== grant), ...spent] });
    team.put("cards", { ...cardOf(team, grant.question), usedAt: team.now });
    team.journal({ kind: "grant_used", member, number: grant.question });
    letThrough(team, { ...going, question: grant.question });
    return { kind: "allow" };
  }
  const covering = call.acts.flatMap((act) => team.charter.permissions.find((it) => covers(it, member, act)) ?? []);
  if (call.isPlain && covering.length === call.acts.length) {
    for (const { sentence } of new Set(covering))
      team.journal({ kind: "permission_used", member, sentence, command: call.text });
    letThrough(team, { ...going, question: null });
    return { kind: call.isBare ? "allow" : "stand_aside" };
  }
  const { number } = raiseQuestion(team, member, "approval", { kind: "call", session: id, call });
  const earlier = session.refusals.filter((it) => it.number !== number).slice(-9);
  team.update("sessions", id, { refusals: [...earlier, { number, at: team.now }] });
  return { kind: "refuse", number };
}

/** Whether "always" can be given a scope that is no wider than this call. */
export const canStand = (call: GatedCall): boolean =>
  call.isPlain && !call.hasSecret && call.acts.every((act) => act.exact && act.kind !== "tool");

/** "Always" is a yes for this once where it cannot make a standing permission, as while the charter file has edits of its own. */
export function asItStands(team: Team, question: Question, verdict: Verdict): Verdict {
  const call = subjectOf(question, "call")?.call;
  const stands = call && canStand(call) && !hasPendingEdits(team);
  return verdict === "always" && !stands ? "yes" : verdict;
}

/** Carries out the owner's yes to an approval. It refuses, if at all, before it has changed anything. */
export function grant(
  team: Draft,
  { number, from, body }: Question,
  answer: { verdict: Verdict; text: string; words: string },
): void {
  if (!("subject" in body)) return;
  const { subject } = body;
  if (subject.kind === "charter") {
    if (subject.source === "chief") protectEdits(team);
    confirmChanges(team, subject.changes, answer.words);
  }
  if (subject.kind === "bind") seat(team, team.get("sessions", subject.to), memberNamed(team.charter, subject.member));
  if (subject.kind === "thaw") carryOn(team, { limitLifted: false });
  if (subject.kind !== "call") return;
  const { session, call } = subject;
  const { tool, text, folder } = call;
  const expiresAt = team.now + team.charter.settings.grantFor;
  team.set({ grants: [...team.values.grants, { question: number, session, tool, text, folder, expiresAt }] });
  if (answer.verdict !== "always") return;
  const changes = call.acts.map(({ kind, words }) => {
    const permission = { sentence: answer.text, scope: { member: from, kind, command: patternOf(words) } };
    return { kind: "permission_added", permission } as const;
  });
  confirmChanges(team, changes, answer.words);
}

/** An approval belongs to the session that asked for it, and does not carry over to the member's next. */
export function closeOrphanedApprovals(team: Draft): void {
  for (const { number, from, body } of team.open("questions")) {
    const session = "subject" in body && "session" in body.subject ? team.get("sessions", body.subject.session) : null;
    if (session && session.member !== from) closeQuestion(team, number, null);
  }
}

/** A grant that has run out is forgotten at once, or a clock that is set back would bring it to life again. */
export function expireGrants(team: Draft): void {
  const grants = team.values.grants.filter(
    (it) => isFrozen(team, team.get("sessions", it.session).member ?? "") || !team.reached(it.expiresAt),
  );
  if (grants.length < team.values.grants.length) team.set({ grants });
}
