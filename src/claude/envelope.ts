import { sha256 } from "../project/sha256.ts";
import { RETURN_ADDRESS } from "../team/charter/names.ts";

/** The ids of one team's posts. A message id must be a UUID, so the post's number is its last group. */
export class PostIds {
  readonly #prefix: string;

  constructor(teamId: string) {
    this.#prefix = sha256(teamId).replace(/^(.{8})(.{4})(.{3})(.{3}).*/, "$1-$2-4$3-8$4-");
  }

  idOf(post: number): string {
    return this.#prefix + String(post).padStart(12, "0");
  }

  /** The number of the first of our ids in `text`. */
  numberIn(text: string): number | null {
    const digits = new RegExp(`${this.#prefix}(\\d{12})`).exec(text)?.[1];
    return digits ? Number(digits) : null;
  }
}

/** Claude Code would put the same backslash into a tag inside the text. Doing it first keeps the envelope whole. */
const defused = (text: string): string => text.replace(/<(?=\/?cross-session-message)/gi, "<\\");

export const envelope = (text: string, sender: string): string =>
  `<cross-session-message from="${RETURN_ADDRESS}" from-name="${sender}">\n${defused(text)}\n</cross-session-message>`;

/** What is inside a prompt that came from another session. Null for a bare prompt. */
export const contentOf = (prompt: string): string | null =>
  /^\s*<cross-session-message[^>]*>\n?([\s\S]*?)\n?<\/cross-session-message>\s*$/.exec(prompt)?.[1] ?? null;

/** The messages in such a content: several, where Claude Code has merged those that waited for the same turn. */
export const partsOf = (content: string): string[] =>
  content.split(/\n<\/cross-session-message>\n<cross-session-message[^<>]*>\n/);

/** The same for a text as we posted it and as a hook reports it, whatever Claude Code escaped or tidied on the way. */
export const fingerprint = (text: string): string => sha256(text.replace(/[\s\\\p{C}]/gu, ""));
