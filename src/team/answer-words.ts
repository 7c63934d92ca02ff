/** The words that count as a plain yes, no or always, as regular-expression sources. */
export const YES =
  "yes please|yes|yeah|yep|yup|y|okay|ok|sure|agreed?|approved?|accept(?:ed)?|go ahead|" +
  "是的|是|好的|好啊|好|可以|同意|對|要|行|沒問題|核准|批准";
export const NO =
  "no thanks|nope|no|n|den(?:y|ied)|reject(?:ed)?|不同意|不可以|不要|不是|不行|不好|不用|不對|拒絕|否|不";
export const ALWAYS = "yes,? always|always|一律同意|一律允許|永遠|總是";
/** A yes to a task. */
export const DONE = "done|已完成|完成了|完成|做好了|好了";
export const THANKS = "thanks a lot|thanks|thank you|thx|please|謝謝你|謝謝|感謝|麻煩了";

export const whole = (source: string): RegExp => new RegExp(`^(?:${source})$`, "iu");

/** Full-width letters, digits and punctuation as ASCII. Every character keeps its position. */
export const narrow = (text: string): string =>
  text
    .replace(/[\uff01-\uff5e]/g, (char) => String.fromCharCode(char.charCodeAt(0) - 0xfee0))
    .replace(/[\u3000\u00a0\ufeff\t]/g, " ");
