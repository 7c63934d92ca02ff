// Reads whether the owner's words plainly call for a freeze, or for its end. What is less plain is left to the chief.

import { sameName } from "../charter/names.ts";
import { fold } from "../core/text.ts";

const lead = "(?:(?:please|pls|now|ok|okay|oh|no|wait|hey|just|and|so|emergency|urgent) )*";
const tail = "(?: (?:now|right now|right away|immediately|at once|please|pls|asap|for now))*";
const everyone = "(?:every(?:one|body)|all(?: of you)?|y'?all|team)";
const workers = "(?:work|working|sessions|agents|workers|members|pushes|activity)";
const everything = `(?:everything|it all|them all|${everyone}|all (?:the )?${workers}|the (?:whole |entire )?team)`;
const stop = "(?:stop|halt|freeze)";

const zhLead = "(?:請|请|快|先|馬上|马上|立刻|立即|現在|现在|緊急|紧急|給我|给我|都)*";
const zhAll =
  "(?:全部|全都|全員|全员|通通|統統|统统|一切|大家|(?:整個|整个)?(?:團隊|团队)|所有(?:的)?(?:人|成員|成员|工作|動作|动作)?)";
const zhStop = "(?:停(?:止|下來|下来|下|手|工|住|掉)?|住手|凍結|冻结)";
const zhTail = "(?:工作|動作|动作)?(?:吧|啊|啦)?";

const whole = (...patterns: string[]): RegExp => new RegExp(`^(?:${patterns.join("|")})$`, "u");

const STOPS_ALL = whole(
  `${lead}(?:${stop} )+${everything}${tail}`,
  `${lead}${everyone} ${lead}${stop}(?: working| everything| what you(?:'re| are) doing)?${tail}`,
  `${lead}(?:nobody|no one) (?:do|does|touch|touches|run|runs|change|changes) anything${tail}`,
  `${zhLead}(?:把|叫|讓|让)?${zhAll}+${zhLead}(?:${zhStop}${zhTail}|(?:不要|不准|別|别)[動动])`,
  `${zhLead}${zhStop}${zhAll}+${zhTail}`,
  "[誰谁]都(?:不要|不准|別|别)[動动]",
);

/** With nobody named, the word has to stand alone: "stop, I meant the other file" is about the chief's own turn. */
const STOPS_ALONE = whole(`${lead}(?:${stop} ?)+${tail}`, `(?:${zhLead}${zhStop}${zhTail} ?)+`);

const ADDRESS = new RegExp(`^\\s*(${everyone})[,:]`);

const STOPS_ONE = [
  whole(`${lead}${stop} (?:the )?(?<name>.+?)${tail}`),
  whole(`${zhLead}${zhStop} ?(?<name>.+)`),
  whole(`${zhLead}(?:把|叫|讓|让) ?(?<name>.+?) ?${zhLead}${zhStop}${zhTail}`),
];

const goOn =
  "(?:carry on|go on|go ahead|keep going|continue|resume|proceed|unfreeze|thaw|lift (?:it|the freeze)|(?:get |go )?back to work)";

const GOES_ON = whole(
  `${lead}(?:(?:you|they|we|${everyone}|the team) (?:can |may )?|let's |let (?:them|${everyone}) )?${goOn}(?: ${everything}| work| working)?${tail}`,
  `${zhLead}(?:讓|让)?${zhAll}?${zhLead}(?:可以)?(?:繼續|继续|解除(?:凍結|冻结)?|解凍|解冻|恢復|恢复|復工|复工)${zhTail}了?`,
);
const HOLDS_BACK = /\b(?:not|never|nobody|no one|but|except|only|frozen)\b|n't\b|不|別|别|勿|但|除了|只/u;

/** A question, a condition or a later time makes a sentence no order for now. */
const IS_NOT_FOR_NOW =
  /\?|\b(?:if|when|whenever|once|after|before|unless|in case|tomorrow|tonight|later|at \d+)\b|如果|要是|假如|萬一|万一|的話|的话|之後|之后|以後|以后|時|时|再|嗎|吗|明天/u;

/** No order is longer, and the patterns are not made for long text. */
const LONGEST_SENTENCE = 500;
const LONGEST_CLAUSE = 100;

/** The sentences of the first paragraph that hold for now. What is quoted, or pasted below, is no order. */
function ordersIn(text: string): string[] {
  const [first = ""] = text
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll("’", "'")
    .replace(/```[\s\S]*?(?:```|$)|`[^`]*`|"[^"]*"|“[^”]*”|「[^」]*」|^>.*$/gmu, "_")
    .trim()
    .split(/\n\s*\n|:\s*\n/);
  // "Until I say so" is how long it lasts, and no condition.
  const sentences = first.replace(/\b(?:until|till)\b[^.!?\n]*/g, "").match(/[^.!?。\n]+[.!?。]*/gu) ?? [];
  return sentences.filter((it) => it.length <= LONGEST_SENTENCE && !IS_NOT_FOR_NOW.test(it));
}

const wordsOnly = (text: string): string => text.replace(/[^\p{L}\p{N}'_-]+/gu, " ").trim();

const clausesOf = (orders: readonly string[]): string[] =>
  orders
    // "Everybody, stop" is one clause, and what a sentence lists after a colon is none.
    .map((it) => it.replace(ADDRESS, "$1 ").replace(/(?<=\S \S+ \S+):.*[,、].*/u, ""))
    .flatMap((it) => it.split(/[,;:、—–]| - | and /u))
    .map(wordsOnly)
    .filter((it) => it.length <= LONGEST_CLAUSE);

/** The members that the text says to stop, with null for everyone. */
export function whomToFreeze(text: string, members: readonly string[]): (string | null)[] {
  const orders = ordersIn(text);
  const clauses = clausesOf(orders);
  const isAlone = text.length <= LONGEST_CLAUSE && orders.length > 0 && STOPS_ALONE.test(wordsOnly(text.toLowerCase()));
  if (isAlone || clauses.some((it) => STOPS_ALL.test(it))) return [null];
  const named = clauses.flatMap((clause) => STOPS_ONE.flatMap((it) => it.exec(clause)?.groups?.name ?? []));
  return members.filter((member) => named.some((name) => sameName(name, member)));
}

/** Carrying on lifts every freeze, so words that name a member or make an exception are not enough. */
export function saysToGoOn(text: string, members: readonly string[]): boolean {
  const said = fold(text).replaceAll("’", "'");
  if (HOLDS_BACK.test(said) || members.some((name) => said.includes(fold(name)))) return false;
  return whomToFreeze(text, []).length === 0 && clausesOf(ordersIn(text)).some((it) => GOES_ON.test(it));
}
