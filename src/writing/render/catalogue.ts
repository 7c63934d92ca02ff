import type { Language } from "../../team/core/records/charter.ts";

/** A topic's phrases in both languages. The compiler holds the Chinese to the same keys and arguments as the English. */
export function catalogue<Phrases>(en: Phrases, zhTW: NoInfer<Phrases>): Record<Language, Phrases> {
  return { en, "zh-TW": zhTW };
}

/** A sentence for each case of a union, keyed by its tag. */
export type Sentences<Union, Tag extends keyof Union> = {
  [Name in Union[Tag] & string]: (value: Union & Record<Tag, Name>) => string;
};

export function sentenceFor<Union, Tag extends keyof Union>(
  sentences: Sentences<Union, Tag>,
  tag: Tag,
  value: Union,
): string {
  return (sentences[value[tag] as Union[Tag] & string] as (value: Union) => string)(value);
}

/** The language that a locale such as `zh_TW.UTF-8` asks for. */
export const languageOf = (locale: string | undefined): Language => (/^zh/i.test(locale ?? "") ? "zh-TW" : "en");

export const list = (language: Language, items: readonly (string | number)[]): string =>
  items.join(language === "en" ? ", " : "、");

/** Chinese puts no space between sentences. */
export const inSentences = (language: Language, ...parts: (string | null)[]): string =>
  parts.filter(Boolean).join(language === "en" ? " " : "");

/** Local time, to the minute. Never "5 minutes ago": a page must stay true while nobody rewrites it. */
export function clockTime(at: number): string {
  const time = new Date(at);
  const two = (value: number) => String(value).padStart(2, "0");
  return `${time.getFullYear()}-${two(time.getMonth() + 1)}-${two(time.getDate())} ${two(time.getHours())}:${two(time.getMinutes())}`;
}

/** A word that a POSIX shell or PowerShell reads back as the same text. */
export const shellWord = (text: string): string =>
  /^[\p{L}\p{N}_./:@+-]+$/u.test(text) ? text : `'${text.replaceAll("'", `'"'"'`)}'`;

/** As much of a session's id as people need to tell it from another. */
export const shortId = (session: { id: string }): string => session.id.slice(0, 8);

export const isoTime = (at: number): string => new Date(at).toISOString().replace(".000Z", "Z");
