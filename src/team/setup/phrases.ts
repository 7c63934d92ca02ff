// Cuts the owner's reply to a proposal into phrases, and reads one.
import { type Topic, topics } from "../core/records/setup.ts";
import { parseAnswers } from "../questions/answer-form.ts";
import { isRest } from "../questions/answer-heads.ts";
import { CASUAL_NO, CASUAL_YES, isCourtesy, NO, narrow, whole, YES } from "../questions/answer-words.ts";
import type { Change } from "./changes.ts";
import { type Context, readNo, readValue } from "./values.ts";
import { readWording, topicsNamedIn } from "./wordings.ts";

/** Where a phrase stands in its line. */
export type Phrase = { start: number; end: number; startsSentence: boolean };

const NUMBER = String.raw`(?:🔴 ?)?(?:(?:as )?for |on |re |question |[#q(]|第)?([1-7])(?!\d|\.\d)(?: ?題)?`;
const numbered = new RegExp(`^(?:- )?${NUMBER}(?:[.:、),]| -)? *`, "iu");

const between = new RegExp(
  [
    // "2. boss" and "./..." end no sentence.
    String.raw`(?<stop>(?<!(?:^|[ #(])[1-7]|[./])\.(?= |$)|[!。]|(?<=\?) )`,
    "(?<!(?:^|for |on |第)[1-7]題?),|;| (?:and|but|except) ",
    // In "2 boss 3 chief" only the next number ends a phrase.
    `(?<=(?:^|[ ,;])[1-6][.:、)]? ?[^\\s\\d]{1,48}) (?=${NUMBER})`,
    ` (?=${NUMBER}(?:[.)] |[.:、)]? ?(?:${YES}|${NO})(?!\\p{L})))(?<!\\b(?:for|on|to|question) |🔴 )`,
  ].join("|"),
  "giu",
);

export function phrasesOf(line: string): Phrase[] {
  const phrases: Phrase[] = [];
  let [start, startsSentence] = [0, true];
  for (const cut of [...narrow(line).matchAll(between), null]) {
    const end = cut?.index ?? line.length;
    if (line.slice(start, end).trim() !== "") {
      phrases.push({ start, end, startsSentence });
      startsSentence = false;
    }
    start = end + (cut?.[0].length ?? 0);
    startsSentence ||= cut?.groups?.stop !== undefined;
  }
  return phrases;
}

/** The question whose number a phrase begins with. */
export const topicNumbered = (text: string): Topic | undefined =>
  topics[Number(numbered.exec(narrow(text))?.[1] ?? 0) - 1];

/** What one phrase says of one question. With no change it is a yes, and a null change is unclear. */
export type Point = { topic: Topic; change?: Change | null };
export type Meaning = { points: Point[]; acceptsRest: boolean };

const about = (...points: Point[]): Meaning => ({ points, acceptsRest: false });

const anyYes = whole(
  `(?:(?:all|everything(?: is|['’]s)?) |全?部?都)?(?:${YES}|${CASUAL_YES})(?: to all| thanks|謝謝)?`,
);
const leadingNo = new RegExp(`^(?:${NO}|${CASUAL_NO}), *`, "iu");

export const isYes = (text: string): boolean => anyYes.test(narrow(text).trim());

/** The numbered form with nothing but yes and no in it. */
export function readVerdicts(text: string, { charter }: Context, unanswered: readonly Topic[]): Meaning | null {
  const open = topics.map((_, index) => index + 1);
  const parsed = parseAnswers(text, {
    open,
    all: unanswered.map((it) => topics.indexOf(it) + 1),
    mark: charter.settings.mark,
    question: (number) => (open.includes(number) ? { kind: "decision", choices: [], recommended: null } : undefined),
  });
  if (!parsed.ok || !parsed.items.every((it) => it.verdict !== "text" && isCourtesy(it.note))) return null;
  return about(
    ...parsed.items.flatMap(({ number, verdict }): Point[] => {
      const topic = topics[number - 1];
      return topic ? [verdict === "yes" ? { topic } : { topic, change: readNo(topic, charter) }] : [];
    }),
  );
}

export function readPhrase(text: string, context: Context): Meaning | null {
  if (isRest(narrow(text).replace(/^otherwise(?: all| it is| it's)?/i, "the rest"), "yes"))
    return { points: [], acceptsRest: true };
  const topic = topicNumbered(text);
  const words = text.slice(numbered.exec(narrow(text))?.[0].length ?? 0);
  const instead = words.slice(topic ? (leadingNo.exec(narrow(words))?.[0].length ?? 0) : 0);
  const worded = readWording(instead, context);
  // "4 no tests" is no rule and no change to question 7.
  if (worded) return !topic || topic === worded.topic ? about(worded) : null;
  const change = topic && readValue(topic, instead, context);
  return topic && change ? about({ topic, change }) : readVerdicts(text, context, []);
}

const reason =
  /^(?:because|since|i (?:don['’]?t|do not|won['’]?t|never|hate)|i['’]?m (?:too|busy|lazy)|(?:it|that|they)(?:['’]s|['’]re| is| are) (?:too|annoying|slow|noisy))\b|^too \w+$|^(?:因為|我不想|我懶得|我用不到|太)/i;
const reservation =
  /\b(?:if|unless|only|when|until|know|sure|think|mean|understand|get|care|mind)\b|\?|如果|除非|只|但/i;

/** "I don't want to babysit" says why, and asks for nothing more. */
export const isReason = (text: string, topic: Topic): boolean =>
  reason.test(text) && !reservation.test(narrow(text)) && topicsNamedIn(text).every((it) => it === topic);
