// Setup ends by offering to start the team. In a chat, only what the owner then types there takes the offer.
import type { Draft } from "../core/draft.ts";
import { CASUAL_YES, isPlainYes, narrow, whole, YES } from "../questions/answer-words.ts";
import { askToStart } from "../recovery/starting.ts";

const START =
  "(?:please )?start(?: (?:it|them(?: all)?|everyone|the (?:whole )?team))?(?: now)?(?:,? please)?|請?(?:啟動|開始)(?:團隊|吧)?";
const agrees = whole(`(?:(?:${YES})[ ,.!。、]*)?(?:${START}|${CASUAL_YES})[ .!。]*`);

export const saysToStart = (text: string): boolean => isPlainYes(text) || agrees.test(narrow(text).trim());

export function offerStart(team: Draft): void {
  const { setup } = team.values;
  if (setup) team.set({ setup: { ...setup, offer: { state: "open", at: team.now } } });
}

export function answerOffer(team: Draft, typed: string, at: number): void {
  const { setup } = team.values;
  if (setup?.offer?.state !== "open" || at < setup.offer.at) return;
  const starting = saysToStart(typed) ? askToStart(team, { names: [], saidAt: at }) : null;
  team.set({ setup: { ...setup, offer: starting ? { state: "taken", starting } : { state: "declined" } } });
}
