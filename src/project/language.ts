import type { Language } from "../team/core/records/charter.ts";
import { serviceFaults } from "../writing/owner/faults.ts";
import { languageOf } from "../writing/render/catalogue.ts";

/** For what is said where the charter's own language cannot be had. */
export function localLanguage(): Language {
  const { LC_ALL, LC_MESSAGES, LANG } = process.env;
  return languageOf(LC_ALL || LC_MESSAGES || LANG);
}

/** What a client says when the service cannot speak for itself. */
export const clientSays = () => serviceFaults[localLanguage()];
