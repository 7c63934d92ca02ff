// Rules on a gated call: by a grant, by a standing permission, or by asking the owner.
import { memberNamed } from "../charter/charter.ts";
import { SERVICE } from "../charter/names.ts";
import type { Draft, Team } from "../core/draft.ts";
import type { Scope } from "../core/records/charter.ts";
import type { Verdict } from "../core/records/mail.ts";
import type { GatedCall, Plea, Question } from "../core/records/questions.ts";
import type { MemberSession } from "../core/records/sessions.ts";
import { refuse } from "../core/refusal.ts";
import { same } from "../core/text.ts";
import { queueMessage } from "../mail/messages.ts";
import { saysIfReviewed } from "../questions/answer-words.ts";
import { closeQuestion, raiseQuestion, subjectOf } from "../questions/questions.ts";
import { isChangingOver } from "../sessions/changeover.ts";
import { isFrozen } from "../sessions/holds.ts";
import { memberIn, running, seat } from "../sessions/roster.ts";
import { wantProof } from "../work/conditions.ts";
import { confirmChanges, hasPendingEdits, protectEdits } from "./amendments.ts";
import { carryOn } from "./carry-on.ts";
import { addGrant, type Exact, grantCovering, grantsFor, isSameCall, isWithin, spendGrant } from "./grants.ts";
import { patternOf } from "./permissions.ts";
import { type Shortfall, standingOn } from "./standing.ts";
import { letThrough } from "./went-out.ts";

export type Ruling =
  | { kind: "allow" }
  /** A standing permission covers the gated part. The rest of the command is for the agent to judge. */
  | { kind: "stand_aside" }
  | { kind: "frozen" }
  /** Nobody could be shown what it would push. */
  | { kind: "unsettled" }
  | { kind: "unmet"; shortfalls: readonly Shortfall[] }
  /** `hasGrown`: the owner was shown this call before, when it would have done less. */
  | { kind: "refuse"; number: number; hasGrown: boolean };

export const openApprovalOf = (team: Team, session: string, call: Exact): Question | undefined =>
  team.open("questions").find((question) => {
    const asked = subjectOf(question, "call");
    return asked?.session === session && isSameCall(asked.call, call);
  });

export function gateCall(
  team: Draft,
  { session: id, call, callId }: { session: string; call: GatedCall; callId?: string },
): Ruling {
  const session = memberIn(team, id);
  const { member } = session;
  if (isFrozen(team, member)) return { kind: "frozen" };
  if (callId && grantsFor(team, id, call).some((it) => it.spentOn === callId)) return { kind: "allow" };
  const going = { member, call: callId ?? null, text: call.text };
  const grant = grantCovering(team, id, call);
  const [standing, asked] = [standingOn(team, member, call), openApprovalOf(team, id, call)];
  if (grant) {
    spendGrant(team, grant, member, callId);
    letThrough(team, { ...going, question: grant.question });
    if (asked) closeQuestion(team, asked.number, null, "now_allowed");
    return { kind: "allow" };
  }
  if (standing?.kind === "covered") {
    for (const { sentence } of standing.by)
      team.journal({ kind: "permission_used", member, sentence, command: call.text });
    letThrough(team, { ...going, question: null });
    if (asked && subjectOf(asked, "call")?.plea?.from !== "agent")
      closeQuestion(team, asked.number, null, "now_allowed");
    return { kind: call.isBare ? "allow" : "stand_aside" };
  }
  // The gate has nothing against it: it came here for a grant that is gone.
  if (call.acts.length === 0) return { kind: "stand_aside" };
  if (!standing || asked) return putToOwner(team, session, call, undefined);
  for (const { commit, lacks } of standing.shortfalls) wantProof(team, commit.id, lacks);
  return standing;
}

/** A member asks for a call's approval without trying it, or its agent has refused the call. */
export function plead(
  team: Draft,
  { session: id, call, plea }: { session: string; call: GatedCall; plea: Plea },
): Ruling {
  const session = memberIn(team, id);
  const isCovered = plea.from === "member" && standingOn(team, session.member, call)?.kind === "covered";
  return isCovered || grantCovering(team, id, call) ? { kind: "allow" } : putToOwner(team, session, call, plea);
}

/** One question for a call, which is replaced when it no longer shows all that the call would do. */
function putToOwner(team: Draft, session: MemberSession, call: GatedCall, given: Plea | undefined): Ruling {
  const { id, member, refusals } = session;
  const asked = openApprovalOf(team, id, call);
  const before = asked && subjectOf(asked, "call");
  const stands = asked && before && isWithin(before.call, call);
  if (call.isUnsettled && !stands) return { kind: "unsettled" };
  if (asked && !stands) closeQuestion(team, asked.number, null, "effect_grew");
  const plea = given ?? before?.plea;
  const subject = { kind: "call", session: id, call, ...(plea && { plea }) } as const;
  const { number } = stands ? asked : raiseQuestion(team, member, "approval", subject);
  const earlier = refusals.filter((it) => it.number !== number).slice(-9);
  team.update("sessions", id, { refusals: [...earlier, { number, at: team.now }] });
  return {
    kind: "refuse",
    number,
    hasGrown: !stands && (Boolean(asked) || grantsFor(team, id, call).some((it) => !it.spentOn)),
  };
}

/** Whether "always" can be given a scope that is no wider than this call. */
export const canStand = (call: GatedCall): boolean =>
  call.isPlain && !call.hasSecret && call.acts.length > 0 && call.acts.every((act) => act.exact && act.kind !== "tool");

/** Whether the owner can answer "always if reviewed". */
export const canStandIfReviewed = (team: Team, call: GatedCall): boolean =>
  canStand(call) &&
  call.pushes !== undefined &&
  call.acts.every((act) => act.effect === "push") &&
  !hasPendingEdits(team);

/** It is offered until the owner has made up their mind about pushes. */
export const offersIfReviewed = (team: Team, call: GatedCall): boolean =>
  canStandIfReviewed(team, call) && !team.charter.permissions.some((it) => it.scope?.kind === "push" || it.scope?.when);

/** "Always" is a yes for this once where it cannot make a standing permission, as while the charter file has edits of its own. */
export function asItStands(team: Team, question: Question, verdict: Verdict): Verdict {
  const call = subjectOf(question, "call")?.call;
  const stands = call && canStand(call) && !hasPendingEdits(team);
  return verdict === "always" && !stands ? "yes" : verdict;
}

/** What an "always" to a call allows, given the words in which it was said. */
const scopesOfAlways = (member: string, { acts }: GatedCall, text: string): Scope[] =>
  saysIfReviewed(text)
    ? [{ member, kind: "push", when: ["reviewed"] }]
    : acts.map(({ kind, words }) => ({ member, kind, command: patternOf(words) }));

/** Whether the permissions that an "always" made are all still in the charter. */
export function stillStands(team: Team, question: Question, text: string): boolean {
  const call = subjectOf(question, "call")?.call;
  const isInCharter = (scope: Scope) => team.charter.permissions.some((it) => same(it.scope, scope));
  return call !== undefined && scopesOfAlways(question.from, call, text).every(isInCharter);
}

/** Carries out the owner's yes to an approval. It refuses, if at all, before it has changed anything. */
export function grant(
  team: Draft,
  { number, from: member, body }: Question,
  answer: { verdict: Verdict; text: string; words: string },
): void {
  if (!("subject" in body)) return;
  const { subject } = body;
  const permit = (call: GatedCall) => {
    const changes = scopesOfAlways(member, call, answer.text).map(
      (scope) => ({ kind: "permission_added", permission: { sentence: answer.text, scope } }) as const,
    );
    confirmChanges(team, changes, answer.words);
  };
  if (saysIfReviewed(answer.text)) {
    if (subject.kind !== "call" || !canStandIfReviewed(team, subject.call)) refuse({ code: "not_granted", number });
    // The condition holds for this push too, so it gets no grant of its own.
    permit(subject.call);
    return;
  }
  if (subject.kind === "charter") {
    if (subject.source === "chief") protectEdits(team);
    confirmChanges(team, subject.changes, answer.words);
  }
  if (subject.kind === "bind") seat(team, team.get("sessions", subject.to), memberNamed(team.charter, subject.member));
  if (subject.kind === "thaw") carryOn(team, { limitLifted: false });
  if (subject.kind !== "call") return;
  addGrant(team, number, subject.session, subject.call);
  if (answer.verdict === "always") permit(subject.call);
}

/** An approval belongs to the session that asked for it, and a yes must not seat a session that has gone. */
export function closeLapsedApprovals(team: Draft): void {
  for (const { number, from, body, job } of team.open("questions")) {
    const subject = "subject" in body ? body.subject : null;
    if (subject?.kind === "bind" && !running(team.get("sessions", subject.to)))
      closeQuestion(team, number, null, "target_gone");
    if (!subject || !("session" in subject)) continue;
    const session = team.get("sessions", subject.session);
    // A dialog is still on the screen of a session that is being replaced, and holds it up.
    const isLeaving = subject.kind === "call" && isChangingOver(team, session);
    if (session.member !== from || isLeaving) closeQuestion(team, number, null, "session_replaced");
    // It waits until the restart is over, or has been called off, and goes to whichever session has the seat then.
    // A job does not end with a chat that is cleared, and nor does its push.
    const isForJob =
      subject.kind === "call" && session.member !== from && team.open("jobs").some(({ id }) => id === job);
    if (isLeaving || isForJob) queueMessage(team, SERVICE, from, { kind: "lapsed", number });
  }
}
