// Messages between people and sessions that ask for nothing and tell nothing.

import { sentencesOf } from "../mail/sentences.ts";

const ACKNOWLEDGEMENT =
  "thanks|thank you|thx|ok(?:ay)?|got it|noted|will do|great|you're welcome|understood|acknowledged|sure|on it|" +
  "(?:i'm |i am )?(?:starting|working on it)(?: now)?|standing by|nothing (?:more |else )?to do|" +
  "謝謝|收到|好的|不客氣|了解|明白|沒問題|馬上處理";
const nothingElse = new RegExp(`^(?:\\P{L}*(?:${ACKNOWLEDGEMENT})){1,4}[^\\p{L}\\p{N}?？]*$`, "iu");
const startsSo = new RegExp(`^\\W*(?:${ACKNOWLEDGEMENT})[^?？]*$`, "iu");

export const onlyAcknowledges = (text: string): boolean => text.length < 80 && nothingElse.test(text);

/** Between members the test is looser, since a wrong guess costs only a reminder. */
export const isCourtesy = (text: string): boolean =>
  text.length < 40 && startsSo.test(text) && !/please|請/i.test(text);

const WAITS = /\b(?:a?wait(?:s|ing)?|blocked (?:on|by))\b|等你|等待|在等/i;
const FOR_OWNER = /\b(?:question|answer|approval|decision|owner|your?)\b|題|回答|核准|決定|所有者/i;

/** Each sentence acknowledges, or says that the member waits for the owner. */
export const onlyWaits = (text: string): boolean =>
  text.length < 120 &&
  !/\b(?:but|however|though)\b|但|不過/i.test(text) &&
  WAITS.test(text) &&
  sentencesOf(text).every((it) => onlyAcknowledges(it) || (WAITS.test(it) && FOR_OWNER.test(it)));

export const warns = (text: string): boolean =>
  /\b(?:careful|warning|beware|heads[ -]up|urgent|danger\w*|leak\w*|by mistake|accident\w*)\b|⚠|注意|小心|警告|緊急|外洩/i.test(
    text,
  );

/** Such as "Do not deploy until Friday." Not "I do not see it", which forbids nothing. */
export const forbids = (text: string): boolean =>
  /(?:^|[.!:;,]\s+|\bplease\s+)\W*(?:do not|don't|never)\b|\b(?:must|should) not\b|不要|請勿|千萬/i.test(text);
