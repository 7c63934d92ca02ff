import { computed } from "@preact/signals";
import { catalogue } from "../../writing/render/catalogue.ts";
import { desk, isLoaded } from "../live.ts";

/** The charter's, so that a card has the same words as the chat. */
export const language = computed(() =>
  isLoaded.value ? desk.team.value.language : document.documentElement.lang === "zh-TW" ? "zh-TW" : "en",
);

/** One topic's phrases, in whichever language is in force. */
export function wordsFor<Phrases>(en: Phrases, zhTW: NoInfer<Phrases>) {
  const phrases = catalogue(en, zhTW);
  return computed(() => phrases[language.value]);
}
