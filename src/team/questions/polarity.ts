// "Yes" accepts the recommendation. This tells when it could sound like something else.

import type { Asked } from "../core/records/questions.ts";
import { fold } from "../core/text.ts";
import { sentencesOf } from "../mail/sentences.ts";
import { isPlainYes, narrow, recommendsNo, YES } from "./answer-words.ts";

const OPENS_YES_OR_NO =
  /(?:^|[,;:]\s*)(?:so |and |but )?(?:should|shall|can|could|may|must|do|does|did|is|are|will|would|want|ok|okay)(?:n['’]t)?\b/i;
const OPEN_ENDED =
  /^(?:so |and |but )?(?:which|what|where|when|who|whom|whose|why|how)\b|\bor\b(?! not)|還是|哪|什麼|怎麼|多少|誰/i;
const CHINESE_YES_OR_NO = /嗎|是否|(.)不\1/u;
const saysYes = new RegExp(`^(?:${YES})(?!\\p{L})`, "iu");
const advisesAgainst = /^(?:don['’]?t|do not|not|never|neither)\b|^先?[不別]/iu;

function invitesYesOrNo(text: string, hasChoices: boolean): boolean {
  const asked = sentencesOf(narrow(text)).findLast((it) => it.endsWith("?"));
  if (!asked || OPEN_ENDED.test(asked)) return false;
  return !hasChoices || OPENS_YES_OR_NO.test(asked) || CHINESE_YES_OR_NO.test(asked);
}

/** As "SQLite, since it is one file" does to "Use SQLite?". */
function agreesWith(text: string, advice: string): boolean {
  const [lead = ""] = fold(advice).split(/[,;:.。、]| (?:because|since|as) | - /);
  return lead !== "" && fold(text).includes(lead);
}

/**
 * As with "Should I drop the table?" and the recommendation "Keep it". Where "Yes" is itself one of the choices, it
 * means that choice, and so what it sounds like.
 */
export function couldMislead({ kind, text, recommended, choices }: Asked): boolean {
  const advice = narrow(recommended ?? "").trim();
  if (kind === "task" || advice === "" || saysYes.test(advice)) return false;
  if (recommendsNo(advice)) return !choices.some(isPlainYes);
  return advisesAgainst.test(advice) || (invitesYesOrNo(text, choices.length > 0) && !agreesWith(text, advice));
}
