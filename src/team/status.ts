import { memberNames } from "./charter.ts";
import type { CharterFault } from "./confirmation.ts";
import type { Team } from "./draft.ts";
import { wordsIn } from "./mail.ts";
import { OWNER } from "./names.ts";
import type { Step } from "./plan.ts";
import type { HaltReason, Progress } from "./progress.ts";
import { isBlocking, openNumbers } from "./questions.ts";
import { namesakes, running, type Session, sessionOf } from "./roster.ts";
import { clip } from "./text.ts";

export type StopReason = HaltReason | "exited" | "asleep" | "not_started";

export type Condition =
  | { state: "working" | "idle" }
  | { state: "waiting"; for: string; dialog: boolean }
  | { state: "stopped"; reason: StopReason; resetsAt: number | null };

export type MemberView = { name: string; condition: Condition; progress: Progress | null; session: Session | null };

/** For a transcript with no process to look at. */
export function conditionOfTranscript({ inTurn, halt }: Progress): Condition {
  if (inTurn) return { state: "working" };
  return halt ? { state: "stopped", reason: halt.reason, resetsAt: halt.resetsAt } : { state: "idle" };
}

function conditionOf(team: Team, name: string, session: Session | undefined): Condition {
  if (session?.presence.state !== "running") {
    return { state: "stopped", reason: session?.presence.state ?? "not_started", resetsAt: null };
  }
  const { activity } = session.presence;
  if (activity === "busy") return { state: "working" };
  if (activity === "dialog") return { state: "waiting", for: OWNER, dialog: true };
  if (session.progress.halt) return conditionOfTranscript({ ...session.progress, inTurn: false });
  const isBlocked = team.open("questions").some((question) => question.from === name && isBlocking(question));
  return isBlocked ? { state: "waiting", for: OWNER, dialog: false } : { state: "idle" };
}

export function memberView(team: Team, name: string): MemberView {
  const session = sessionOf(team, name);
  return {
    name,
    condition: conditionOf(team, name, session),
    progress: session?.progress ?? null,
    session: session ?? null,
  };
}

export const memberViews = (team: Team): MemberView[] =>
  memberNames(team.charter).map((name) => memberView(team, name));

/** Something wrong that the owner should know of, other than a question or unread mail. */
export type Problem =
  | { kind: "charter_broken"; fault: CharterFault }
  | { kind: "charter_declined" }
  | { kind: "unlinked"; member: string; session: Session }
  | { kind: "namesakes"; member: string; bound: Session | null; others: readonly Session[] }
  | { kind: "unverified"; numbers: readonly number[] }
  | { kind: "chore_failed"; why: string };

export function problemsOf(team: Team): Problem[] {
  const { charterFile: file, unverified, failures } = team.facts;
  const problems: Problem[] = [];
  if (file.state === "broken") problems.push({ kind: "charter_broken", fault: file.fault });
  if (file.state === "differs" && !openNumbers(team).includes(file.question))
    problems.push({ kind: "charter_declined" });
  for (const member of memberNames(team.charter)) {
    const session = sessionOf(team, member);
    const presence = running(session);
    const others = namesakes(team, member);
    if (session && presence && !presence.linked) problems.push({ kind: "unlinked", member, session });
    if (others.length > 0) problems.push({ kind: "namesakes", member, bound: (presence && session) ?? null, others });
  }
  const numbers = unverified.filter((number) => openNumbers(team).includes(number));
  if (numbers.length > 0) problems.push({ kind: "unverified", numbers });
  for (const why of new Set(Object.values(failures))) problems.push({ kind: "chore_failed", why });
  return problems;
}

/** What members still owe on the owner's words, then what the chief has planned. */
export function nextSteps(team: Team): Step[] {
  const owed = team.open("assignments").map(({ member, message }) => ({
    who: member,
    what: clip(team.get("words", wordsIn(team.get("messages", message)) ?? "").text, 100),
  }));
  return [...owed, ...team.facts.plan.next];
}
