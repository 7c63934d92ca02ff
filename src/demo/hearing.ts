import { demoLines } from "../writing/cli/demo.ts";

// The script reads what the session was really shown, as a model would, in either language.

export type Heard = { words: string; isAnswer: boolean; verdict: "yes" | "no" | "approved" | "declined" | null };

const verdicts = {
  yes: /^\[(For question \d+ that is a yes|第 \d+ 題的回答是「是」)/m,
  no: /^\[(For question \d+ that is a no|第 \d+ 題的回答是「否」)/m,
  approved: /^\[(Approved\.|From now on you may push|已核准|從現在起)/m,
  declined: /^\[(Not approved\.|未核准)/m,
};

/** The owner's latest words in `news`, with the choice that they picked. */
export function ownerIn(news: string): Heard | null {
  const [, ...quotations] = news.split(/^(?:The owner says:|所有者說：)/m);
  const rest = quotations.at(-1);
  if (rest === undefined) return null;
  const [words = ""] = rest.split(/\n\n\[|\n<\/cross-session-message>/);
  const choice = /^\[(?:For question \d+ that chooses:|第 \d+ 題選擇了：)(.*)\]/m.exec(rest)?.[1];
  const verdict = (Object.keys(verdicts) as (keyof typeof verdicts)[]).find((name) => verdicts[name].test(rest));
  return {
    words: (choice ?? words).trim(),
    isAnswer: /^(You asked:|你的問題：)/m.test(news),
    verdict: verdict ?? null,
  };
}

export type Colour = keyof typeof demoLines.en.colours;

export const colours = Object.keys(demoLines.en.colours) as Colour[];

const stemOf = (colour: Colour): string => demoLines["zh-TW"].colours[colour].replace("色", "");

const named = new RegExp(
  `(not |不要|不用)?(#(?:[0-9a-f]{3}){1,2}\\b|\\b(?:${colours.join("|")})\\b|${colours.map(stemOf).join("|")})`,
  "g",
);

/** The first colour that `words` ask for, as CSS writes it. */
export function colourIn(words: string): string | undefined {
  const found = [...words.toLowerCase().matchAll(named)].find(([, negation]) => !negation)?.[2];
  return colours.find((colour) => stemOf(colour) === found) ?? found;
}
