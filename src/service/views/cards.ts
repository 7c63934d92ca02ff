// A question as a card, open or closed.

import type { CardView, GivenAnswer } from "../../api/desk-views.ts";
import { carrierOf, isChangeable } from "../../team/authority/answers.ts";
import { asItStands, offersIfReviewed, stillStands } from "../../team/authority/approvals.ts";
import { assumedAt } from "../../team/authority/deadlines.ts";
import { isSameCall } from "../../team/authority/grants.ts";
import { isDestructive } from "../../team/authority/permissions.ts";
import { SERVICE } from "../../team/charter/names.ts";
import type { Team } from "../../team/core/draft.ts";
import type { Answer } from "../../team/core/records/mail.ts";
import type { Question } from "../../team/core/records/questions.ts";
import { cardOf, whoExplains } from "../../team/questions/cards.ts";
import { importanceOf, isRisky, lapseOf, openNumbers, subjectOf } from "../../team/questions/questions.ts";
import { isAwaitingOwner } from "../../team/recovery/restarts.ts";
import { MOST_LISTED, warningLines } from "../../writing/owner/authority/at-stake.ts";
import { beyondVerdict, deskWords, isCut, plainButtons } from "../../writing/owner/desk.ts";
import { describePlace } from "../../writing/owner/history/journal.ts";
import { describeDecision } from "../../writing/owner/questions/decided.ts";
import { describeLapse, wordingOf } from "../../writing/owner/questions/questions.ts";
import { promptOf } from "../../writing/owner/questions/round.ts";
import { describeRestart } from "../../writing/owner/restarts.ts";
import { visible } from "../../writing/render/visible.ts";
import { exchangeView, shown } from "./exchanges.ts";

/** For a question that the service closed by itself. */
function whyClosed(team: Team, question: Question): string | null {
  const { language } = team.charter.settings;
  const [{ number, body }, lapse] = [question, lapseOf(question)];
  if (lapse) return describeLapse(number, lapse, language);
  if (!("subject" in body)) return null;
  if ("restart" in body.subject) return describeRestart(team.get("restarts", body.subject.restart), language);
  return body.subject.kind === "dialog" ? deskWords(language).answeredInWindow : null;
}

export function givenAnswer(team: Team, number: number, answer: Answer): GivenAnswer {
  const { id, text, at, place } = team.get("words", answer.words);
  const to = carrierOf(team, team.get("words", id), number)?.to ?? null;
  return {
    id,
    at,
    where: describePlace(place, team.charter.settings.language),
    decided: answer.verdict === "text" ? null : shown(describeDecision(team, { number, ...answer, text, to })),
    words: beyondVerdict(number, answer, text),
  };
}

function grantView(team: Team, question: Question): Extract<CardView["outcome"], { kind: "answered" }>["grant"] {
  const asked = subjectOf(question, "call");
  if (!asked) return null;
  const { usedAt, worked } = cardOf(team, question.number);
  if (usedAt) return { state: worked === null ? "used" : worked ? "worked" : "failed", at: usedAt };
  const until = team.values.grants.find((it) => it.question === question.number && it.expiresAt > team.now)?.expiresAt;
  if (!until) return { state: "unused" };
  // The same call is asked about again only if it would now do more than this yes covers.
  const again = [...openNumbers(team), ...team.values.decided].find((number) => {
    const later = number > question.number && subjectOf(team.get("questions", String(number)), "call");
    return later && later.session === asked.session && isSameCall(later.call, asked.call);
  });
  return again ? { state: "outgrown", number: again } : { state: "waiting", at: until };
}

function outcomeView(team: Team, question: Question): CardView["outcome"] {
  const { outcome, number } = question;
  if (!outcome) return null;
  if (outcome.kind === "withdrawn") return { kind: "withdrawn", why: shown(outcome.why ?? whyClosed(team, question)) };
  if (outcome.kind === "assumed") return outcome;
  const words = team.get("words", outcome.words);
  const message = carrierOf(team, words, number);
  const standing = () => (stillStands(team, question, words.text) ? "stands" : "revoked");
  return {
    kind: "answered",
    ...givenAnswer(team, number, outcome),
    isChangeable: isChangeable(question),
    permission: outcome.verdict === "always" ? standing() : null,
    journey: message ? exchangeView(team, message) : null,
    grant: outcome.verdict === "no" ? null : grantView(team, question),
  };
}

export const isMarkdown = ({ body }: Question): boolean => !("subject" in body) || "report" in body.subject;

/** A restart's prompt is needed until its new session is there, whatever has been said of the task. */
function isStillToDo(team: Team, question: Question): boolean {
  const restart = subjectOf(question, "restart")?.restart;
  return (
    !question.outcome || (restart !== undefined && isAwaitingOwner(team.get("restarts", restart), question.number))
  );
}

export function cardView(team: Team, question: Question): CardView {
  const { number, from, askedAt, body, earlier = [] } = question;
  const { text, call, snippets = [], recommended, blocks, choices } = wordingOf(team, question);
  const gated = subjectOf(question, "call")?.call;
  const { loses = [], pushes = [], acts = [] } = gated ?? {};
  const { isParked, ticks, thread } = cardOf(team, number);
  const isToDo = isStillToDo(team, question);
  return {
    number,
    kind: body.kind,
    from: from === SERVICE ? null : from,
    askedAt,
    text: shown(call?.lead ?? text),
    isMarkdown: isMarkdown(question),
    call: call ? { text: call.text, isCut: isCut(question) } : null,
    losses: loses.length > MOST_LISTED ? loses.map(visible) : [],
    hasChange: pushes.some(({ commits, overwrites }) => commits.length > 0 || overwrites?.count),
    warnings: gated ? warningLines(gated, team.charter.settings.language).map(visible) : [],
    snippets: isToDo ? snippets : [],
    prompt: (isToDo && promptOf(team, question)?.text) || null,
    recommended: subjectOf(question, "review_note") ? null : shown(call?.recommended ?? recommended),
    blocks: shown(blocks),
    choices: choices.map(shown),
    explanation: shown(question.explanation),
    isUrgent: isRisky(question),
    importance: importanceOf(question),
    buttons: plainButtons(team, question),
    canStand: asItStands(team, question, "always") === "always",
    canStandIfReviewed: gated !== undefined && offersIfReviewed(team, gated),
    isDestructive: acts.some(isDestructive),
    isParked,
    assumedAt: assumedAt(team, question),
    ticks,
    explainer: whoExplains(team, question),
    thread: thread.map((id) => exchangeView(team, team.get("messages", id))),
    earlier: earlier.map((it) => (it.kind === "assumed" ? { at: it.at } : givenAnswer(team, number, it))),
    outcome: outcomeView(team, question),
  };
}
