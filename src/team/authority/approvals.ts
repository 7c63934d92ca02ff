import { memberNamed } from "../charter/charter.ts";
import type { Draft, Team } from "../core/draft.ts";
import { isRefused } from "../core/refusal.ts";
import { SECOND } from "../core/time.ts";
import type { Verdict } from "../questions/answer-form.ts";
import { cardOf } from "../questions/cards.ts";
import { closeQuestion, type Question, raiseQuestion, subjectOf } from "../questions/questions.ts";
import { memberIn, seat } from "../sessions/roster.ts";
import { confirmChanges, protectEdits } from "./amendments.ts";
import type { Act } from "./permissions.ts";
import { covers, patternOf } from "./permissions.ts";

/** A tool call that needs the owner. `text` is the exact command, or the tool's arguments. */
export type GatedCall = {
  tool: string;
  text: string;
  folder: string;
  acts: readonly Act[];
  /** The acts' words mean what they would in the project: the command changes neither folder, machine nor environment. */
  isPlain: boolean;
  /** The command is one act and nothing else. */
  isBare: boolean;
  /** It holds what looks like a secret, which must not be copied into the charter. */
  hasSecret?: boolean;
};

/** The owner's yes to one call, by one session, once. */
export type Grant = Pick<GatedCall, "tool" | "text" | "folder"> & {
  question: number;
  session: string;
  expiresAt: number;
  /** The id of the call that used it. That call may be asked about again: by the backup hook, or after a crash. */
  spentOn?: string;
};

/** Longer than a hook waits for a service to come back. */
const ASKED_AGAIN_WITHIN = 30 * SECOND;

export type Ruling =
  | { kind: "allow" }
  /** A standing permission covers the gated part. The rest of the command is for Claude Code to judge. */
  | { kind: "stand_aside" }
  | { kind: "refuse"; number: number };

export const isSameCall = (a: Pick<GatedCall, "tool" | "text" | "folder">, b: GatedCall): boolean =>
  a.tool === b.tool && a.text === b.text && a.folder === b.folder;

export function gateCall(
  team: Draft,
  { session: id, deed, call }: { session: string; deed: GatedCall; call?: string },
): Ruling {
  const session = memberIn(team, id);
  const { member } = session;
  const live = team.values.grants.filter((grant) => grant.expiresAt > team.now);
  const fitting = live.filter((it) => it.session === id && isSameCall(it, deed));
  if (call && fitting.some((it) => it.spentOn === call)) return { kind: "allow" };
  const grant = fitting.find((it) => !it.spentOn);
  if (grant) {
    const spent = call ? [{ ...grant, spentOn: call, expiresAt: team.now + ASKED_AGAIN_WITHIN }] : [];
    team.set({ grants: [...live.filter((it) => it !== grant), ...spent] });
    team.put("cards", { ...cardOf(team, grant.question), usedAt: team.now });
    team.journal({ kind: "grant_used", member, number: grant.question });
    return { kind: "allow" };
  }
  const covering = deed.acts.flatMap((act) => team.charter.permissions.find((it) => covers(it, member, act)) ?? []);
  if (deed.isPlain && covering.length === deed.acts.length) {
    for (const { sentence } of new Set(covering))
      team.journal({ kind: "permission_used", member, sentence, command: deed.text });
    return { kind: deed.isBare ? "allow" : "stand_aside" };
  }
  const { number } = raiseQuestion(team, member, "approval", { kind: "call", session: id, deed });
  const earlier = session.refusals.filter((it) => it.number !== number).slice(-9);
  team.update("sessions", id, { refusals: [...earlier, { number, at: team.now }] });
  return { kind: "refuse", number };
}

/** Whether "always" can be given a scope that is no wider than this call. */
export const canStand = (deed: GatedCall): boolean =>
  deed.isPlain && !deed.hasSecret && deed.acts.every((act) => act.exact && act.kind !== "tool");

/** "Always" is a yes for this once where it cannot make a standing permission, as while the charter file has edits of its own. */
export function asItStands(team: Team, question: Question, verdict: Verdict): Verdict {
  const deed = subjectOf(question, "call")?.deed;
  const stands = deed && canStand(deed) && !isRefused(() => protectEdits(team));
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
  if (subject.kind !== "call") return;
  const { session, deed } = subject;
  const { tool, text, folder } = deed;
  const expiresAt = team.now + team.charter.settings.grantFor;
  team.set({ grants: [...team.values.grants, { question: number, session, tool, text, folder, expiresAt }] });
  if (answer.verdict !== "always") return;
  const changes = deed.acts.map(({ kind, words }) => {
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
  const grants = team.values.grants.filter((it) => !team.reached(it.expiresAt));
  if (grants.length < team.values.grants.length) team.set({ grants });
}
