// Reads what the owner types in a chat as answers, and nobody else's words.

import type { Draft, Team } from "../core/draft.ts";
import type { Words } from "../core/records/mail.ts";
import type { Question } from "../core/records/questions.ts";
import type { MemberSession } from "../core/records/sessions.ts";
import { isRefused } from "../core/refusal.ts";
import { MINUTE } from "../core/time.ts";
import { announce, isOpenQuestion } from "../mail/news.ts";
import { sentencesOf } from "../mail/sentences.ts";
import { type Form, type Item, leadingYes, type Parsed, parseAnswers } from "../questions/answer-form.ts";
import { isFirmYes, isPlainYes, saysIfReviewed, takesBack } from "../questions/answer-words.ts";
import { openNumbers, subjectOf } from "../questions/questions.ts";
import { isChief, running } from "../sessions/roster.ts";
import { formAt, lapsedIn, record } from "./answers.ts";

export type ChatReading = {
  items: Item[];
  /** Approvals that got a yes which cannot grant them. */
  ungranted: number[];
  /** The one of those that a plain yes would now grant. */
  near?: number | undefined;
  /** A question that closed before its answer came. */
  lapsed?: Question | undefined;
};

/** A yes that comes later than this is no longer the reply to our request for one. */
const PLAIN_YES_WITHIN = 10 * MINUTE;

/** No pasted file is looked through. */
const LONGEST = 2000;

/** A yes among other sentences grants nothing, but the owner believes that it has, and must hear otherwise. */
function approvalsSaidYesTo(text: string, form: Form): number[] {
  const starts = [text, ...(text.length > LONGEST ? [] : sentencesOf(text))];
  const numbers = starts.flatMap((it) => leadingYes(it, form) ?? []);
  return [...new Set(numbers)].filter((number) => form.question(number)?.kind === "approval");
}

function readingOf(team: Team, text: string, form: Form): ChatReading {
  const parsed = parseAnswers(text, form);
  const { items, ungranted } = parsed.ok ? parsed : { items: [], ungranted: approvalsSaidYesTo(text, form) };
  // A plain yes would drop the condition, or overrule the change of mind.
  const isNear = ungranted.length === 1 && !saysIfReviewed(text) && (parsed.ok || !takesBack(text));
  return { items, ungranted, near: isNear ? ungranted[0] : undefined, lapsed: lapsedIn(team, parsed) };
}

/**
 * In the asker's own chat an approval can be answered by its number. Without one, a yes counts only straight after the
 * refusal: it was the session's last call, no prompt has come since, and there is no other that the yes could mean.
 */
function readAfterRefusal(team: Team, { refusals, progress }: MemberSession, text: string, at: number): ChatReading {
  const open = refusals.filter((it) => it.at <= at && isOpenQuestion(team, it.number));
  const [only, second] = open.filter((it) => it.at > progress.promptedAt);
  const isStraightAfter = only && !second && progress.calledAt <= only.at;
  const form = formAt(team, at, true);
  const isOwn = (number: number) => open.some((it) => it.number === number);
  for (const each of [text, ...(isStraightAfter ? [`${only.number} ${text}`] : [])]) {
    const { items, ungranted, near } = readingOf(team, each, form);
    const numbers = [...items.map((it) => it.number), ...ungranted];
    if (numbers.length === 1 && numbers.every(isOwn))
      return { items: items.map((it) => ({ ...it, text })), ungranted, near };
  }
  return { items: [], ungranted: [] };
}

/**
 * What a plain yes in this chat would grant: the approval that the owner's last message said yes to with more words, and
 * any change of the charter that the chief has made of those words. The owner sees that one when the chief's turn ends.
 */
export function awaitingPlainYes(team: Team, session: MemberSession, hasTurnEnded: boolean): number[] {
  const near = team.values.nearYes;
  if (near?.session !== session.id || !isOpenQuestion(team, near.number)) return [];
  const later = team.open("questions").filter((it) => it.askedAt > near.at);
  const proposed = later.filter((it) => isChief(team, session) && subjectOf(it, "charter")?.source === "chief");
  // After any other question, a yes could mean that one.
  if (proposed.length < later.length || team.now > near.at + PLAIN_YES_WITHIN) return [];
  return [near.number, ...(hasTurnEnded ? proposed.map((it) => it.number) : [])];
}

/** `session` is as it stood before the message. */
export function readInChat(team: Team, session: MemberSession, text: string, at: number): ChatReading {
  const { nearYes: near } = team.values;
  if (near?.session === session.id && isOpenQuestion(team, near.number) && isPlainYes(text)) {
    const awaiting = isFirmYes(text) ? awaitingPlainYes(team, session, session.progress.finished) : [];
    const items = awaiting.map((number): Item => ({ number, verdict: "yes", choice: null, note: "", text }));
    if (items.length > 0 || isChief(team, session)) return { items, ungranted: items.length > 0 ? [] : [near.number] };
  }
  return isChief(team, session)
    ? readingOf(team, text, formAt(team, at, true))
    : readAfterRefusal(team, session, text, at);
}

/** `session` is as it stood before the words. */
export function takeChatAnswers(team: Draft, session: MemberSession, words: Words): void {
  const { items, ungranted, near } = readInChat(team, session, words.text, words.at);
  if (near !== undefined) team.set({ nearYes: { session: session.id, number: near, at: words.at } });
  else if (team.values.nearYes?.session === session.id) team.set({ nearYes: null });
  // This runs while a transcript is read, where a refusal would hold up everything behind it.
  const refused = items.filter((item) => isRefused(() => record(team, item, words))).map((item) => item.number);
  // A linked session's hook has told the owner of the others already.
  const numbers = [...(running(session)?.linked ? [] : ungranted), ...refused];
  if (numbers.length > 0) announce(team, { kind: "not_granted", numbers });
}

export const readChatAnswers = (team: Team, text: string, at: number): Parsed =>
  parseAnswers(text, formAt(team, at, true));

/** "1 yes" from a peer, a timer or a launch argument answers nothing, and the owner hears of it. */
export function reportUnverified(team: Draft, text: string, at: number): void {
  const parsed = readChatAnswers(team, text, at);
  if (!parsed.ok) return;
  const numbers = [...parsed.items.map((item) => item.number), ...parsed.ungranted];
  const known = team.values.unverified.filter((number) => openNumbers(team).includes(number));
  team.set({ unverified: [...new Set([...known, ...numbers])] });
  team.journal({ kind: "answer_unverified", member: null, numbers });
  if (numbers.some((number) => !known.includes(number))) announce(team, { kind: "unverified", numbers });
}
