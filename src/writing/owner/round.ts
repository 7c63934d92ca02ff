import { awaitingPlainYes } from "../../team/authority/chat-answers.ts";
import { SERVICE } from "../../team/charter/names.ts";
import type { Team } from "../../team/core/draft.ts";
import type { Language } from "../../team/core/records/charter.ts";
import type { Question } from "../../team/core/records/questions.ts";
import { deskLink } from "../../team/owner/desk.ts";
import { openQuestions, subjectOf } from "../../team/questions/questions.ts";
import { isMember, sessionOf } from "../../team/sessions/roster.ts";
import { restartPrompt } from "../model/restart-prompt.ts";
import { catalogue, list } from "../render/catalogue.ts";
import { type Block, bullets, paragraph } from "../render/document.ts";
import { wordingOf } from "./questions.ts";
import { promptTitle } from "./restarts.ts";
import { describeTrouble } from "./troubles.ts";

const phrases = catalogue(
  {
    allClear: "Nothing needs you.",
    from: {
      decision: (name: string) => `Asked by ${name === SERVICE ? "the team's service" : name}.`,
      task: (name: string) => (name === SERVICE ? "A task for you." : `A task for you, from ${name}.`),
      approval: (name: string) => (name === SERVICE ? "This needs your approval." : `${name} needs your approval.`),
    },
    recommended: (text: string) => `Recommended: ${text}`,
    choices: (choices: readonly string[]) => `Choices: ${choices.join(" / ")}`,
    blocks: (text: string) => `Blocks: ${text}`,
    optional: "Optional: nothing waits for it.",
    explained: (text: string) => `The chief of staff explains: ${text}`,
    card: (url: string, isLocal: boolean) => `On the desk: ${url}${isLocal ? " (works on this computer only)" : ""}`,
    howTo: (number: number) =>
      `Answer by number, in the chief's chat or with \`chief answer\`: "${number} yes" accepts the recommendation, and "${number} no, …" says what you want instead.`,
    notYet: (number: number) =>
      `Question ${number} is not approved yet, because an approval takes no more than a yes. Reply "yes" here to approve it as it stands, or "${number} no".`,
    oneYes: (numbers: string) => `A plain "yes" in the chief's chat now approves ${numbers}.`,
    toGrant: (number: number) =>
      `Question ${number} is an approval, and only a plain yes to its own number grants it. Type "${number} yes" or "${number} no".`,
  },
  {
    allClear: "沒有什麼需要你處理的。",
    from: {
      decision: (name) => (name === SERVICE ? "由團隊服務提出。" : `由 ${name} 提出。`),
      task: (name) => (name === SERVICE ? "這件事需要你處理。" : `${name} 請你處理這件事。`),
      approval: (name) => (name === SERVICE ? "這需要你的核准。" : `${name} 需要你的核准。`),
    },
    recommended: (text) => `建議：${text}`,
    choices: (choices) => `選項：${choices.join("／")}`,
    blocks: (text) => `卡住：${text}`,
    optional: "可以不答：沒有工作在等它。",
    explained: (text) => `幕僚長的說明：${text}`,
    card: (url, isLocal) => `在工作台： ${url}${isLocal ? " （只能在這台電腦開啟）" : ""}`,
    howTo: (number) =>
      `請在幕僚長的對話中或用 \`chief answer\` 依編號回答：「${number} 是」表示接受建議，「${number} 否，……」說明你想怎麼做。`,
    notYet: (number) =>
      `第 ${number} 題還沒核准，因為核准不能附帶其他的話。在這裡回覆「是」就會照原樣核准，或回覆「${number} 否」。`,
    oneYes: (numbers) => `現在只要在幕僚長的對話回覆「是」，就會核准第 ${numbers} 題。`,
    toGrant: (number) =>
      `第 ${number} 題是核准事項，只有針對這個編號、不附條件的「是」才算核准。請輸入「${number} 是」或「${number} 否」。`,
  },
);

export const howToGrant = (number: number, language: Language): string => phrases[language].toGrant(number);

export const notYetGranted = (number: number, language: Language): string => phrases[language].notYet(number);

/** What stands under a question wherever it is written out. */
export function questionDetails(team: Team, question: Question): string[] {
  const t = phrases[team.charter.settings.language];
  const { recommended, blocks, choices } = wordingOf(team, question);
  const details = [
    t.from[question.body.kind](question.from),
    question.explanation && t.explained(question.explanation),
    choices.length > 0 && t.choices(choices),
    recommended && t.recommended(recommended),
    blocks === null ? t.optional : t.blocks(blocks),
  ];
  return details.filter((it) => typeof it === "string");
}

function questionBlock(team: Team, question: Question): Block {
  const { number } = question;
  const link = deskLink(team, number);
  const card = link ? [phrases[team.charter.settings.language].card(link.url, link.isLocal)] : [];
  return {
    kind: "question",
    number,
    text: wordingOf(team, question).text,
    details: [...questionDetails(team, question), ...card],
  };
}

/** The text that goes with a restart task. */
export function promptOf(team: Team, question: Question): { member: string; text: string } | null {
  const subject = subjectOf(question, "restart");
  const restart = subject && team.get("restarts", subject.restart);
  return restart && { member: restart.member, text: restartPrompt(team, restart) };
}

function promptBlocks(team: Team, question: Question): Block[] {
  const prompt = promptOf(team, question);
  return prompt
    ? [
        {
          kind: "fold",
          summary: promptTitle(prompt.member, team.charter.settings.language),
          text: prompt.text,
          isPrivate: true,
        },
      ]
    : [];
}

export const allClearOf = ({ charter: { settings } }: Team): string =>
  settings.allClear ?? phrases[settings.language].allClear;

/** All that waits for the owner: every open question in full, then the incidents. */
export function roundBlocks(team: Team): Block[] {
  const { language } = team.charter.settings;
  const questions = openQuestions(team);
  const [first] = questions;
  const troubles = team.values.incidents.map(({ trouble }) => describeTrouble(trouble, language));
  if (!first) return [troubles.length > 0 ? bullets(troubles) : paragraph(allClearOf(team))];
  const chief = sessionOf(team, team.charter.settings.chief);
  const awaiting = isMember(chief) ? awaitingPlainYes(team, chief, true) : [];
  return [
    ...questions.flatMap((it) => [questionBlock(team, it), ...promptBlocks(team, it)]),
    paragraph(phrases[language].howTo(first.number)),
    ...(awaiting.length > 0 ? [paragraph(phrases[language].oneYes(list(language, awaiting)))] : []),
    bullets(troubles),
  ];
}
