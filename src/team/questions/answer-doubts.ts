// Tells the owner's own words that decide something from those that ask, hedge or take back. All take narrowed text.
import { CASUAL_NO, CASUAL_YES, NO, whole, YES } from "./answer-words.ts";

const anyOf = (...sources: string[]) => new RegExp(sources.join("|"), "iu");

const secondThoughts = anyOf(
  String.raw`\b(?:(?:not|n['’]?t) (?:\w+ )?(?:sure|certain|decided)|unsure|undecided|no idea|no clue|dunno|idk|tbd|thinking|think (?:about|on|it over)|let me (?:think|check|see|ask|look)|get back to|come back to|sleep on|scratch that|strike that|never ?mind|changed my mind|second thoughts?|take (?:that|it) back|ignore (?:that|this)|i meant|just kidding|jk)\b`,
  "不確定|不知道|不清楚|想想|想一[下想]|考慮|再說|再看|待定|還沒決定|還沒想|收回|當我沒說|說錯|打錯|開玩笑",
);

/** The owner has not made up their mind, or has changed it. */
export const hasSecondThoughts = (text: string): boolean => secondThoughts.test(text);

const HEDGE =
  "maybe|perhaps|probably|possibly|i (?:think|guess|suppose)(?: so)?|hm+|um+|(?:hold|hang) on|大概|也許|或許|可能|應該|好像|等等|等一下";
const bareHedge = whole(`(?:${HEDGE}|right)吧?[ ,.!?。]*`);

const reversal = (opposite: string) =>
  anyOf(
    `(?:^|[,;.!。] ?)(?:(?:actually|wait|sorry|i mean|or|oh|hm+|make that|等等|還是|算了)[ ,]*){0,3}(?:${opposite})(?: wait| actually)? *(?:[,;.!?。、]|$)`,
  );
const reversals = { yes: reversal(`${NO}|${CASUAL_NO}`), no: reversal(YES) };

/** A note that undoes its verdict, as in "1 yes, actually no" and "1 yes, I think". */
export const undoes = (note: string, verdict: "yes" | "no"): boolean =>
  reversals[verdict].test(note) || bareHedge.test(note) || hasSecondThoughts(note);

const holdingBack = anyOf(
  String.raw`\b(?:if|unless|until|once|as long as|provided|assuming|only (?:after|when)|wait|hold (?:off|on)|not (?:really|yet)|cancel (?:it|that))\b`,
  String.raw`^(?:both only|noted|(?:i['’]ll|i will|will) (?:look|read|check|see))\b`,
  "如果|除非|的話|前提|才怪|等.*[再才]|我.?看",
);

/** After these words a yes is not yet a yes: "if the tests pass", "hold off", "I'll read it tonight". */
export const holdsYesBack = (note: string): boolean => holdingBack.test(note);

const ofSeveral = anyOf(
  String.raw`^(?:but|only (?:after|if|when|once))\b|\b(?:both|all (?:of|three|four)|for all|the (?:others?|rest|above)|these)\b`,
  "^(?:但|不過)|以上|都|其他|其餘",
);

/** Words after one number that may be about the other answers too. */
export const reachesOthers = (note: string): boolean => ofSeveral.test(note);

const undecided = anyOf(
  // Questions back, which often come with no question mark.
  String.raw`\?|\b(?:what|what['’]?s|why|how|huh|wdym|explain|clarify|elaborate|unclear|confus\w+|understand|tell me|show me|remind me|ask|more (?:info\w*|details?|context|time))\b`,
  String.raw`^(?:which|who|where|when|is|isn['’]?t|are|aren['’]?t|does|doesn['’]?t|did|do (?:we|you|i|they)|can|could|would|will|should|shall|has|have (?:we|you)|any)\b`,
  "[嗎呢吧]|什麼|甚麼|啥|怎麼|怎樣|如何|為何|哪|多少|多久|是否|(.)[不沒]\\1|解釋|說明|不懂|問",
  // Hedges and postponements.
  String.raw`(?<![a-z])(?:${HEDGE})(?![a-z])|\b(?:might|depends|later|tomorrow|pending|not (?:now|yet)|wait|actually|torn|discuss|talk)\b`,
  String.raw`^(?:skip|pass|hold|park|defer|n/a|leave (?:it |this |that )?open|still|need to|let me|let['’]?s see|we['’]?ll see)\b`,
  String.raw`\b(?:on hold|(?:keep|leave) (?:it|this|that) (?:open|for now|with me))\b`,
  "看情況|看看|晚點|稍後|之後再|明天|跳過|略過|先等|保留[ ,.。]*$|先放|暫緩|討論|確認一下|算了|讓我",
  // These lean on another answer, which their asker is not sent.
  String.raw`^(?:same|ditto|too|also|as well|likewise|see|and|or)\b|^(?:也|一樣|同上)`,
  // A yes or no with strings attached. 要 and 不要 also begin plain instructions.
  String.raw`^(?![不]?[要用]\p{Script=Han}{2})(?:${YES}|${NO}|${CASUAL_YES}|always)(?![a-z])`,
);

/** No list of hedges is complete. Most speak of the owner, of the question or of time, and a plain value does not. */
const commentary = anyOf(
  String.raw`\b(?:i|me|we|this|that|yes|no|(?<!, )not|cannot|yet|again|either|sorry|know|decide|need|needs|sec|moment|tonight|soon|hard|tough|tricky|question|idea|mean|means|lost|(?:got|have|has) to|fence|options|alternatives|pros|details|examples?|next week|heard|broken|failed|crashes)\b|n['’]t\b`,
  String.raw`^(?:\w+ing|dont|cant|havent|gotta|gonna|lemme|well|ugh|eh|meh)\b`,
  "我|這|那|等|還|再|懂|想|猶豫|不太|沒|難|需要|決定|研究|回覆|明白|清楚|意思|嗯|回你|下[週周次]",
);
const wish = anyOf(
  String.raw`^(?:(?:i|we)(?:['’]d| would)? (?:want|prefer|like)|(?:don['’]?t|do not|never) (?!know|get|think|care|see|follow|remember|have)\w+|you (?:decide|choose|pick))\b`,
  "^(?:我(?:要|想要|選)|不[要用]|你決定)",
);

/** Whether free words after a question's number can be recorded as its answer. */
export const decides = (text: string): boolean =>
  /[\p{L}\p{N}]/u.test(text) &&
  !undecided.test(text) &&
  !hasSecondThoughts(text) &&
  (instructs(text) || wish.test(text) || !commentary.test(text));

const instruction = anyOf(
  String.raw`^(?:(?:please|just|let['’]?s) )?(?:use|go with|stick with|pick|choose|keep|make (?:it|them)|call it|name it|leave it|let|add|show|put|set|drop|remove)\b`,
  "^(?:請|就|先|直接)?(?:用|改用|改成|選|採用|保留|維持|只|讓|叫)",
);

/** Words that begin as a choice does. No count goes on like this, so the number before them is a question's. */
export const instructs = (text: string): boolean => instruction.test(text);

const counted =
  /^(?:(?:more|of|or|to|am|pm|px|[kmg]b|ms|min|sec|percent|people|hour|day|week|month|year|[a-z]+[^\Wsu]s)\b|[個次天週周月年日號點分秒小人位份種行元塊張筆倍]|[^\p{L}])/iu;

/** "2 retries", "3 天": the number before these words may be a quantity. */
export const isCounted = (text: string): boolean => counted.test(text);
