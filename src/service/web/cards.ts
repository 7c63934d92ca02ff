import type { CardView, Exchange, Page } from "../../api/desk.ts";
import { carrierOf, isChangeable } from "../../team/authority/answers.ts";
import { asItStands, offersIfReviewed } from "../../team/authority/approvals.ts";
import { assumedAt } from "../../team/authority/deadlines.ts";
import { SERVICE } from "../../team/charter/names.ts";
import type { Team } from "../../team/core/draft.ts";
import type { Message } from "../../team/core/records/mail.ts";
import type { Question } from "../../team/core/records/questions.ts";
import { fold } from "../../team/core/text.ts";
import { standingOf } from "../../team/mail/delivery.ts";
import { wordsIn } from "../../team/mail/messages.ts";
import { cardOf, whoExplains } from "../../team/questions/cards.ts";
import { importanceOf, isRisky, lapseOf, subjectOf } from "../../team/questions/questions.ts";
import { pasteBlocks, whyUnread } from "../../writing/owner/delivery.ts";
import { deskWords, isCut, plainButtons } from "../../writing/owner/desk.ts";
import { describePlace } from "../../writing/owner/history/journal.ts";
import { describeLapse, wordingOf } from "../../writing/owner/questions/questions.ts";
import { promptOf } from "../../writing/owner/questions/round.ts";
import { describeRestart } from "../../writing/owner/restarts.ts";
import { withoutControls } from "../../writing/render/safe-text.ts";

/** As in the chat, nothing that a session wrote may turn the text around it. */
export const shown = <Text extends string | null>(text: Text): Text =>
  (text === null ? text : withoutControls(text)) as Text;

export function exchangeView(team: Team, message: Message): Exchange {
  const { id, to, at, reply } = message;
  return {
    id,
    to,
    at,
    text: team.get("words", wordsIn(message) ?? "").text,
    state: standingOf(team, message).state,
    why: whyUnread(team, message),
    paste: pasteBlocks(team, message).find((block) => block.kind === "fold")?.text ?? null,
    reply: shown(reply?.text ?? null),
  };
}

/** For a question that the service closed by itself. */
function whyClosed(team: Team, question: Question): string | null {
  const { language } = team.charter.settings;
  const [{ number, body }, lapse] = [question, lapseOf(question)];
  if (lapse) return describeLapse(number, lapse, language);
  if (!("subject" in body)) return null;
  if ("restart" in body.subject) return describeRestart(team.get("restarts", body.subject.restart), language);
  return body.subject.kind === "dialog" ? deskWords(language).answeredInWindow : null;
}

function outcomeView(team: Team, question: Question): CardView["outcome"] {
  const { outcome, number } = question;
  const { language } = team.charter.settings;
  if (!outcome) return null;
  if (outcome.kind === "withdrawn") return { kind: "withdrawn", why: shown(outcome.why ?? whyClosed(team, question)) };
  if (outcome.kind === "assumed") return outcome;
  const words = team.get("words", outcome.words);
  const message = carrierOf(team, words, number);
  const { usedAt, worked } = cardOf(team, number);
  const until = team.values.grants.find((it) => it.question === number && it.expiresAt > team.now)?.expiresAt;
  const grant = usedAt
    ? { state: worked === null ? ("used" as const) : worked ? ("worked" as const) : ("failed" as const), at: usedAt }
    : until
      ? { state: "waiting" as const, at: until }
      : { state: "unused" as const };
  return {
    kind: "answered",
    words: words.id,
    verdict: outcome.verdict,
    text: words.text,
    at: words.at,
    where: describePlace(words.place, language),
    isChangeable: isChangeable(question),
    journey: message ? exchangeView(team, message) : null,
    grant: subjectOf(question, "call") && outcome.verdict !== "no" ? grant : null,
  };
}

export function cardView(team: Team, question: Question): CardView {
  const { number, from, askedAt, body, outcome } = question;
  const { text, call, snippets = [], recommended, blocks, choices } = wordingOf(team, question);
  const gated = subjectOf(question, "call")?.call;
  const { isParked, ticks, thread } = cardOf(team, number);
  return {
    number,
    kind: body.kind,
    from: from === SERVICE ? null : from,
    askedAt,
    text: shown(call?.lead ?? text),
    isMarkdown: !("subject" in body) || "report" in body.subject,
    call: call ? { text: call.text, isCut: isCut(question) } : null,
    snippets,
    prompt: outcome ? null : (promptOf(team, question)?.text ?? null),
    recommended: subjectOf(question, "review_note") ? null : shown(call?.recommended ?? recommended),
    blocks: shown(blocks),
    choices: choices.map(shown),
    explanation: shown(question.explanation),
    isUrgent: isRisky(question),
    importance: importanceOf(question),
    buttons: plainButtons(team, question),
    canStand: asItStands(team, question, "always") === "always",
    canStandIfReviewed: gated !== undefined && offersIfReviewed(team, gated),
    isParked,
    assumedAt: assumedAt(team, question),
    ticks,
    explainer: whoExplains(team, question),
    thread: thread.map((id) => exchangeView(team, team.get("messages", id))),
    outcome: outcomeView(team, question),
  };
}

const PAGE = 20;
/** So that one search of a long history cannot hold up the service. The page asks again for more. */
const MOST_SEARCHED = 500;

function searchText({
  number,
  from,
  text,
  call,
  recommended,
  blocks,
  choices,
  explanation,
  thread,
  outcome,
}: CardView): string {
  const answer = outcome?.kind === "answered" ? [outcome.text, outcome.journey?.reply] : [];
  const asides = thread.flatMap((it) => [it.text, it.reply]);
  return fold(
    [`#${number}`, from, text, call?.text, recommended, blocks, explanation, ...choices, ...answer, ...asides].join(
      "\n",
    ),
  );
}

/** Closed questions that hold every word of `query`, newest first. A word may be part of a longer run, as Chinese needs. */
export function archive(team: Team, query: string, from: number | undefined): Page<CardView> {
  const wanted = fold(query).split(" ");
  const first = Math.min(from ?? Number.POSITIVE_INFINITY, team.values.counters.questions ?? 0);
  const items: CardView[] = [];
  let number = first;
  for (; number > 0 && number > first - MOST_SEARCHED && items.length < PAGE; number--) {
    const question = team.find("questions", String(number));
    const card = question?.outcome ? cardView(team, question) : null;
    const text = card ? searchText(card) : "";
    if (card && wanted.every((word) => text.includes(word))) items.push(card);
  }
  return { items, next: number > 0 ? number : null };
}
