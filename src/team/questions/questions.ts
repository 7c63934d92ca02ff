// Numbers questions, and closes them.

import { widensAuthority } from "../charter/changes.ts";
import { SERVICE } from "../charter/names.ts";
import type { Draft, Team } from "../core/draft.ts";
import type { Asked, Lapse, Question, Raised, Subject } from "../core/records/questions.ts";
import type { Refusal } from "../core/refusal.ts";
import { refuse } from "../core/refusal.ts";
import { checkText, fold, optionalText, same } from "../core/text.ts";
import { endChatter } from "../mail/chatter.ts";
import { jobAt } from "../mail/job-mail.ts";
import { queueMessage } from "../mail/messages.ts";
import { announce } from "../mail/news.ts";
import { chiefIn, isChief, memberIn, sessionOf } from "../sessions/roster.ts";

/** What a question is about, if the service raised it about something of this kind. */
export function subjectOf<Kind extends Subject["kind"]>(
  { body }: Question,
  kind: Kind,
): (Subject & { kind: Kind }) | null {
  return "subject" in body && body.subject.kind === kind ? (body.subject as Subject & { kind: Kind }) : null;
}

export const isBlocking = ({ body }: Question): boolean =>
  "subject" in body ? !["review_note", "phone_test", "move_page"].includes(body.subject.kind) : body.blocks !== null;

/** An edit of the charter file that would widen authority may not be the owner's own. */
export function isRisky({ body }: Question): boolean {
  if (!("subject" in body)) return body.risk;
  if (body.subject.kind === "call") return body.subject.plea?.risk ?? false;
  return (
    body.subject.kind === "charter" && body.subject.source === "file" && body.subject.changes.some(widensAuthority)
  );
}

/** What is at risk counts for more than what holds up work. */
export const importanceOf = (question: Question): number =>
  2 * Number(isRisky(question)) + Number(isBlocking(question));

export const isOptional = (question: Question): boolean => importanceOf(question) === 0;

/** Most important first, and then the oldest. */
export const openQuestions = (team: Team): Question[] =>
  team.open("questions").sort((a, b) => importanceOf(b) - importanceOf(a) || a.number - b.number);

export const openNumbers = (team: Team): number[] => team.open("questions").map((question) => question.number);

export function questionNumbered(team: Team, number: number): Question {
  return (
    team.find("questions", String(number)) ?? refuse({ code: "unknown_question", number, open: openNumbers(team) })
  );
}

export function openQuestion(team: Team, number: number): Question {
  const question = questionNumbered(team, number);
  return question.outcome ? refuseAsClosed(question) : question;
}

export const lapseOf = ({ outcome }: Question): Lapse | undefined =>
  outcome?.kind === "withdrawn" ? outcome.lapse : undefined;

export function closedRefusal(question: Question): Refusal {
  const { number, outcome } = question;
  const why = outcome?.kind === "withdrawn" ? outcome.why : undefined;
  return { code: "question_closed", number, lapse: lapseOf(question), why };
}

export const refuseAsClosed = (question: Question): never => refuse(closedRefusal(question));

function addQuestion(team: Draft, from: string, body: Question["body"]): Question {
  const number = team.count("questions");
  const review = "subject" in body && "report" in body.subject ? body.subject.report : null;
  const job = review ? team.get("reports", review).job : jobAt(team, sessionOf(team, from));
  team.journal({ kind: "asked", member: from === SERVICE ? null : from, number });
  return team.put("questions", {
    id: String(number),
    number,
    from,
    askedAt: team.now,
    job,
    body,
    announced: true,
    explanation: null,
    lookedUp: false,
    outcome: null,
  });
}

/** `repeat`: the member had asked this already, and the number is the earlier one. */
export type Numbered = { number: number; repeat: boolean };

export function ask(team: Draft, input: { session: string; asked: Asked }): Numbered {
  const session = memberIn(team, input.session);
  const { kind, text, recommended, blocks, choices, risk } = input.asked;
  const asked: Asked = {
    kind,
    risk,
    text: checkText("question", text),
    recommended: recommended === null ? null : checkText("recommended", recommended),
    blocks: optionalText("blocks", blocks),
    choices: choices.map((choice) => checkText("choices", choice)),
  };
  const earlier = unsettledFor(team, session.member).find(
    ({ body }) => "text" in body && fold(body.text) === fold(text),
  );
  if (earlier) return { number: earlier.number, repeat: true };
  const { number } = addQuestion(team, session.member, asked);
  endChatter(team, session.member);
  if (!isChief(team, session)) announce(team, { kind: "question", number });
  return { number, repeat: false };
}

/** Several questions from one dialog: all of them are taken, or none. */
export const askAll = (team: Draft, input: { session: string; questions: readonly Asked[] }): number[] =>
  input.questions.map((asked) => ask(team, { session: input.session, asked }).number);

/** A member's questions to which, as far as it knows, there is no answer yet. */
function unsettledFor(team: Team, member: string): Question[] {
  const answersUnderWay = team
    .open("messages")
    .flatMap(({ content }) =>
      content.kind === "answer" || content.kind === "assumed" ? team.get("questions", String(content.number)) : [],
    );
  return [...team.open("questions"), ...answersUnderWay].filter((question) => question.from === member);
}

export function raiseQuestion(
  team: Draft,
  from: string,
  kind: Raised["kind"],
  subject: Subject,
  { quietly = false } = {},
): Question {
  const body = { kind, subject };
  const earlier = team.open("questions").find((question) => same(question.body, body));
  if (earlier) return earlier;
  const question = addQuestion(team, from, body);
  if (quietly) return team.update("questions", question.id, { announced: false });
  // A review's notes are told with the work that they are about.
  announce(team, { kind: "question", number: question.number }, { isQuiet: subject.kind === "review_note" });
  return question;
}

export function withdraw(team: Draft, input: { session: string; number: number; why: string }): void {
  const { member } = memberIn(team, input.session);
  const { number, from, body } = openQuestion(team, input.number);
  const asker = "subject" in body && ["review", "dialog"].includes(body.subject.kind) ? SERVICE : from;
  if (asker !== member) refuse({ code: "not_your_question", number, from: asker });
  closeQuestion(team, number, checkText("why", input.why));
}

const DECIDED_KEPT = 10;

export function settle(team: Draft, number: number, outcome: NonNullable<Question["outcome"]>): void {
  const { id, outcome: before, earlier = [] } = team.get("questions", String(number));
  const isChanged = before !== null && before.kind !== "withdrawn";
  team.update("questions", id, { outcome, ...(isChanged && { earlier: [...earlier, before] }) });
  team.set({ decided: [...team.values.decided.filter((it) => it !== number), number].slice(-DECIDED_KEPT) });
}

/** Takes a question off the list unanswered, if it is still there. */
export function closeQuestion(team: Draft, number: number, why: string | null, lapse?: Lapse): void {
  const { from, outcome } = team.get("questions", String(number));
  if (outcome) return;
  settle(team, number, { kind: "withdrawn", ...(why !== null && { why }), ...(lapse && { lapse }) });
  team.journal({ kind: "withdrawn", member: from === SERVICE ? null : from, number, why, ...(lapse && { lapse }) });
  const wasInChat = team.values.rounds.some(({ inChat, numbers }) => inChat && numbers.includes(number));
  if (wasInChat && (why || lapse)) announce(team, { kind: "withdrawn", number }, { isQuiet: true });
}

type FromChief = { session: string; number: number; text: string };

/** Values are the chief's, decisions are not: the question stays open until its asker withdraws it. */
export function giveFact(team: Draft, input: FromChief): string {
  const chief = chiefIn(team, input.session);
  const { id, number, from, body } = openQuestion(team, input.number);
  if (body.kind === "approval") refuse({ code: "not_granted", number });
  if (from === chief.member) refuse({ code: "to_self" });
  team.update("questions", id, { lookedUp: true });
  return queueMessage(team, chief.member, from, { kind: "fact", number, text: checkText("fact", input.text) }).id;
}

export function explain(team: Draft, input: FromChief): void {
  const chief = chiefIn(team, input.session);
  const { id, number } = openQuestion(team, input.number);
  team.update("questions", id, { explanation: checkText("explain", input.text) });
  team.journal({ kind: "explained", member: chief.member, number });
}
