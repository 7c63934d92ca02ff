// Questions as the owner reads them, and the round: all that waits for the owner.

import { awaitingPlainYes } from "../../../team/authority/chat-answers.ts";
import { assumedAt } from "../../../team/authority/deadlines.ts";
import type { Team } from "../../../team/core/draft.ts";
import type { Language } from "../../../team/core/records/charter.ts";
import type { Question } from "../../../team/core/records/questions.ts";
import { unfinishedJobs } from "../../../team/jobs/order.ts";
import { deskLink } from "../../../team/owner/desk.ts";
import { isOptional, openQuestions, questionNumbered, subjectOf } from "../../../team/questions/questions.ts";
import { isMember, sessionOf } from "../../../team/sessions/roster.ts";
import { restartPrompt } from "../../model/restart-prompt.ts";
import { catalogue, clockTime, inSentences, list } from "../../render/catalogue.ts";
import { type Block, paragraph } from "../../render/document.ts";
import type { Room } from "../../render/room.ts";
import { jobWords } from "../work/jobs.ts";
import { wordingOf, workOf } from "./questions.ts";

const MOST_NAMED = 10;
/** Beyond this each has a line of its own. */
const LONGEST_CHOICES = 80;
/** However many questions block work, a chat keeps this much for the rest of its news. */
const SPARE = 1500;

const phrases = catalogue(
  {
    allClear: "Nothing needs you.",
    optional: "(optional)",
    askedBy: (name: string) => `Asked by ${name}`,
    task: (name: string, number: number) => `A task from ${name}. Say "${number} done" when it is.`,
    recommends: (name: string, text: string) => `${name} recommends: ${text}`,
    recommended: (text: string) => `Recommended: ${text}`,
    choices: (choices: readonly string[], areLong: boolean) =>
      `Choices:${areLong ? `\n${choices.join("\n")}` : ` ${choices.join(" / ")}`}`,
    blocks: (text: string) => `Blocks: ${text}`,
    explained: (text: string) => `The chief of staff explains: ${text}`,
    deadline: (time: string) => `Without an answer by ${time}, the recommendation is taken.`,
    howTo: (number: number) => `Answer by number: "${number} yes" or "${number} no, …"`,
    howToChoose: (number: number) => `"${number} yes" takes the recommendation, or name a choice`,
    desk: (url: string, isLocal: boolean) => `${isLocal ? "On this computer" : "On the desk"}: ${url}`,
    stillOpen: (numbers: string) => `Still waiting for your answer: question ${numbers}.`,
    stillOptional: (numbers: string) => `Also open, and optional: question ${numbers}.`,
    notShown: (count: number, numbers: string) =>
      `${count} more ${count === 1 ? "question blocks" : "questions block"} work: ${numbers}.`,
    omitted: (count: number, url: string | undefined) =>
      `Not shown here: ${count}. All is in \`chief status\`${url ? `, and at ${url}` : "."}`,
    tooLong: (number: number) => `Question ${number} waits for you. \`chief status\` has it in full.`,
    notYet: (number: number) =>
      `Question ${number} is not approved yet: an approval takes a yes and nothing else. Reply "yes" to approve it as it stands.`,
    oneYes: (numbers: string) => `A plain "yes" in the chief's chat now approves ${numbers}.`,
    toGrant: (number: number) =>
      `Question ${number} is an approval, and only a plain yes to its own number grants it. Type "${number} yes" or "${number} no".`,
  },
  {
    allClear: "沒有什麼需要你處理的。",
    optional: "（可不答）",
    askedBy: (name) => `由 ${name} 提出`,
    task: (name, number) => `${name} 請你處理。做完請回覆「${number} 完成」。`,
    recommends: (name, text) => `${name} 建議：${text}`,
    recommended: (text) => `建議：${text}`,
    choices: (choices, areLong) => `選項：${areLong ? `\n${choices.join("\n")}` : choices.join("／")}`,
    blocks: (text) => `卡住：${text}`,
    explained: (text) => `幕僚長的說明：${text}`,
    deadline: (time) => `${time} 之前沒有回答，就會照建議進行。`,
    howTo: (number) => `請依編號回答：「${number} 是」或「${number} 否，……」`,
    howToChoose: (number) => `「${number} 是」表示照建議，也可以寫出選項`,
    desk: (url, isLocal) => `工作台${isLocal ? "（限本機）" : ""}： ${url}`,
    stillOpen: (numbers) => `還在等你回答：第 ${numbers} 題。`,
    stillOptional: (numbers) => `另有可不答的：第 ${numbers} 題。`,
    notShown: (count, numbers) => `另有 ${count} 題卡住工作：${numbers}。`,
    omitted: (count, url) => `這裡有 ${count} 項沒有列出。完整內容請見 \`chief status\`${url ? ` 或 ${url}` : "。"}`,
    tooLong: (number) => `第 ${number} 題在等你。全文請見 \`chief status\`。`,
    notYet: (number) => `第 ${number} 題還沒核准：核准只接受單獨的「是」。回覆「是」就會照原樣核准。`,
    oneYes: (numbers) => `現在只要在幕僚長的對話回覆「是」，就會核准第 ${numbers} 題。`,
    toGrant: (number) =>
      `第 ${number} 題是核准事項，只有針對這個編號、不附條件的「是」才算核准。請輸入「${number} 是」或「${number} 否」。`,
  },
);

export const howToGrant = (number: number, language: Language): string => phrases[language].toGrant(number);
export const notYetGranted = (number: number, language: Language): string => phrases[language].notYet(number);

/** What stands under a question wherever it is written out. It leaves out what the question's own text says. */
export function questionDetails(team: Team, question: Question): string[] {
  const { language } = team.charter.settings;
  const t = phrases[language];
  const { number, from, body } = question;
  const { text, recommended, blocks, choices, offer } = wordingOf(team, question);
  const explanation = question.explanation ? [t.explained(question.explanation)] : [];
  const advice = recommended && !text.includes(recommended) ? recommended : null;
  const dueAt = assumedAt(team, question);
  const deadline = dueAt === null ? [] : [t.deadline(clockTime(dueAt))];
  if ("subject" in body) {
    const isAdvised = advice && ["restart", "restart_anyway", "phone_test"].includes(body.subject.kind);
    return [...explanation, ...(isAdvised ? [t.recommended(advice)] : []), ...(offer ? [offer] : []), ...deadline];
  }
  const isReworded = text !== body.text;
  return [
    ...explanation,
    body.kind === "task" && t.task(from, number),
    !isReworded && (recommended ? t.recommends(from, recommended) : t.askedBy(from)),
    choices.length > 0 && t.choices(choices, choices.join("").length > LONGEST_CHOICES),
    blocks !== null && blocks !== workOf(from, language) && t.blocks(blocks),
    ...deadline,
  ].filter((it) => typeof it === "string");
}

export const questionBlock = (team: Team, question: Question): Block => ({
  kind: "question",
  number: question.number,
  text: wordingOf(team, question).text,
  details: questionDetails(team, question),
  ...(isOptional(question) && { label: phrases[team.charter.settings.language].optional }),
});

/** The text that goes with a restart task. */
export function promptOf(team: Team, question: Question): { member: string; text: string } | null {
  const subject = subjectOf(question, "restart");
  const restart = subject && team.get("restarts", subject.restart);
  return restart && { member: restart.member, text: restartPrompt(team, restart) };
}

export const allClearOf = ({ charter: { settings } }: Team): string =>
  settings.allClear ?? phrases[settings.language].allClear;

function numbersOf({ charter }: Team, questions: readonly Question[]): string {
  const numbers = questions.slice(0, MOST_NAMED).map(({ number }) => number);
  return list(charter.settings.language, questions.length > MOST_NAMED ? [...numbers, "…"] : numbers);
}

/** `numbers` are the questions that `blocks` give in full. */
export type RoundText = { blocks: Block[]; numbers: number[] };

const roundOf = (team: Team, questions: readonly Question[], after: readonly Block[]): RoundText => ({
  blocks: [...questions.map((it) => questionBlock(team, it)), ...after],
  numbers: questions.map(({ number }) => number),
});

/** The questions that block work. Unless they are wanted `inFull` and have room, they are named by number. */
export function blockingRound(team: Team, room: Room, { inFull }: { inFull: boolean }): RoundText {
  const t = phrases[team.charter.settings.language];
  const blocking = openQuestions(team).filter((it) => !isOptional(it));
  const shown = inFull ? room.take(blocking, (it) => [questionBlock(team, it)], SPARE).items : [];
  const rest = blocking.filter((it) => !shown.includes(it));
  const named = inFull ? t.notShown(rest.length, numbersOf(team, rest)) : t.stillOpen(numbersOf(team, rest));
  return roundOf(team, shown, rest.length > 0 ? [{ kind: "marked", text: named }] : []);
}

/** The optional questions. Those that `isDue` turns down are named by number. */
export function optionalRound(team: Team, room: Room, isDue = (_: Question) => true): RoundText {
  const optional = openQuestions(team).filter(isOptional);
  const shown = room.take(optional.filter(isDue), (it) => [questionBlock(team, it)]).items;
  const rest = shown.length > 0 ? optional.filter((it) => !isDue(it)) : [];
  const named = phrases[team.charter.settings.language].stillOptional(numbersOf(team, rest));
  return roundOf(team, shown, rest.length > 0 ? [paragraph(named)] : []);
}

export function allClearBlocks(team: Team): Block[] {
  const isClear = team.values.incidents.length === 0 && team.open("questions").every(isOptional);
  const { language } = team.charter.settings;
  // By itself it would read as if all were done.
  const toGo = unfinishedJobs(team).length;
  return isClear
    ? [paragraph(inSentences(language, allClearOf(team), toGo > 0 ? jobWords(language).toGo(toGo) : null))]
    : [];
}

/** How to answer the questions of these numbers. */
export function howToAnswer(team: Team, [first]: readonly number[]): string[] {
  const { language, chief } = team.charter.settings;
  const session = sessionOf(team, chief);
  const awaiting = isMember(session) ? awaitingPlainYes(team, session, true) : [];
  if (awaiting.length > 0) return [phrases[language].oneYes(list(language, awaiting))];
  if (first === undefined) return [];
  const { choices } = wordingOf(team, questionNumbered(team, first));
  return [phrases[language][choices.length > 0 ? "howToChoose" : "howTo"](first)];
}

export function whereToAnswer(team: Team, [first]: readonly number[]): string[] {
  const link = first === undefined ? null : deskLink(team, first);
  return link ? [phrases[team.charter.settings.language].desk(link.url, link.isLocal)] : [];
}

export const describeOmitted = (team: Team, count: number): string =>
  phrases[team.charter.settings.language].omitted(count, deskLink(team)?.url);

/** One question that has just been raised, for whoever raised it. */
export const raisedBlocks = (team: Team, number: number): Block[] => [
  questionBlock(team, questionNumbered(team, number)),
  ...howToAnswer(team, [number]).map(paragraph),
];

export const pointerTo = (team: Team, { number }: Question): Block => ({
  kind: "marked",
  text: phrases[team.charter.settings.language].tooLong(number),
});
