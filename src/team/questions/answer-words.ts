/** The words that count as a plain yes, no or always, as regular-expression sources. */
export const YES =
  "yes please|yes|yeah|yea|yep|yup|y|okay|ok|sure|agreed?|approved?|accept(?:ed)?|go ahead|go for it|" +
  // Straight after a number, 行 counts lines.
  "(?:是|好|可以|同意|對|要|(?<!\\d)行|沒問題|核准|批准|允許|接受)[的啊啦喔哦呀]?";
export const NO =
  "no thanks|nope|nah|no|n|den(?:y|ied)|reject(?:ed)?|disagree|" +
  "(?:不同意|不可以|不需要|不允許|不要|不是|不行|不好|不用|不對|拒絕|否|不)[了啦喔哦]?";
/** These settle a decision. They may be mere comment or acknowledgement, so they grant no approval and finish no task. */
export const CASUAL_YES =
  "(?:(?:is|are|that['’]?s|it['’]?s|that is) (?:all |both )?)?(?:(?:fine|good|okay|ok)(?: (?:by|with) me)?|great|perfect|alright|all right)|" +
  "(?:that )?(?:sounds?|looks?|seems?) (?:good|great|fine|okay|ok|right)(?: to me)?|(?:that )?works(?: for me)?|" +
  "(?:is|are) (?:a )?yes|lgtm|sgtm|(?:yes |please |just |let['’]?s )?do (?:it|that)|please do|absolutely|definitely|of course|" +
  "sure thing|why not|good idea|correct|confirmed|as recommended|(?:go with )?(?:your|the) recommendations?|" +
  "(?:👍|👌|✅|✔|⭕)[\\u{1f3fb}-\\u{1f3ff}\\ufe0f]?|" +
  "(?:沒意見|贊成|沒錯|當然(?:可以|好)?|很好|不錯|ok的|就這樣做|就這麼辦|(?:就)?[照依按]你?的?(?:建議|說的)(?:做|就好)?)[啊啦喔哦呀吧]?";
export const CASUAL_NO =
  "(?:is|are) a no|no way|no need|(?:please )?(?:don['’]?t|do not)(?: do (?:it|that))?|(?:definitely|absolutely) not|" +
  "(?:i['’]?d )?rather not|not needed|declined?|(?:👎|❌)[\\u{1f3fb}-\\u{1f3ff}\\ufe0f]?|(?:先不[要用]|不必|不贊成|反對)[了啦喔哦]?";
export const ALWAYS = "yes,? always|always(?: allow| yes)?|(?:一律|永遠|總是)(?:同意|允許)|永遠|總是";
/** To a push: "always", for commits that have passed a review. */
export const IF_REVIEWED = "always (?:if|when|once) reviewed|審查通過就一律同意";
/** A yes to a task. */
export const DONE = "done|已完成|完成了|完成|做好了|做完了|好了";
export const THANKS =
  "(?:thanks|thank you)(?: a lot| so much| very much)?|many thanks|thx|cheers|please|" +
  "(?:謝謝|感謝|多謝)[你您]?|謝啦|麻煩[你您]?了|辛苦了|🙏|👍";

export const whole = (source: string): RegExp => new RegExp(`^(?:${source})$`, "iu");

/** Full-width letters, digits and punctuation as ASCII. Every character keeps its position. */
export const narrow = (text: string): string =>
  text
    .replace(/[\uff01-\uff5e]/g, (char) => String.fromCharCode(char.charCodeAt(0) - 0xfee0))
    .replace(/[\u3000\u00a0\ufeff\u200b\u200e\u200f\t]/g, " ");

const courtesy = whole(`[ ,;.!。、]*(?:(?:${THANKS})[ ,;.!。、]*){0,3}`);

/** Nothing but thanks and punctuation, or nothing at all. */
export const isCourtesy = (text: string): boolean => courtesy.test(narrow(text));

const plainYes = whole(`(?:${YES})(?:[ ,.!。]*(?:${THANKS}))?[ .!。]*`);

export const isPlainYes = (text: string): boolean => plainYes.test(narrow(text).trim());

/** "OK" and "好，謝謝" may only acknowledge what we have just said. */
export const isFirmYes = (text: string): boolean =>
  isPlainYes(text) && !/^(?:ok|好.*[謝感])/iu.test(narrow(text).trim());

export const takesBack = (text: string): boolean =>
  /\b(?:no|nope|nah|wait|actually|cancel)\b|不|否|等等|算了/iu.test(narrow(text));

export const saysIfReviewed = (text: string): boolean => new RegExp(IF_REVIEWED, "iu").test(narrow(text));

const startsWithNo = new RegExp(`^(?:${NO})(?!\\p{L})`, "iu");

/** To such a recommendation, a "yes" that accepts it reads as its opposite. */
export const recommendsNo = (recommended: string | null): boolean =>
  startsWithNo.test(narrow(recommended ?? "").trim());

/** Such as "4 yes." */
export const isBareAnswer = (text: string): boolean => isPlainYes(text.replace(/^\P{L}*/u, ""));
