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

/** `parts` are several where Claude Code has merged the messages that waited for the same turn. */
export type Mail = { sender: string | null; parts: readonly string[] };

const OPENING = /^\s*(?:Another Claude session sent a message:\s*)?<cross-session-message([^>]*)>\r?\n?/;
const CLOSING = "</cross-session-message>";
const FOOTER = /^\s*(?:$|This came from another Claude session)/;
const BETWEEN = /\r?\n<\/cross-session-message>\s+<cross-session-message[^<>]*>\r?\n/;

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", "#39": "'", "#x27": "'" };

const decoded = (text: string): string =>
  text.replace(/&(amp|lt|gt|quot|apos|#39|#x27);/g, (entity, name: string) => ENTITIES[name] ?? entity);

/** What is inside a prompt that came from another session. Null for any other prompt. */
export function mailIn(prompt: string): Mail | null {
  const [opening, attributes = ""] = OPENING.exec(prompt) ?? [];
  const end = opening ? prompt.lastIndexOf(CLOSING) : -1;
  if (!opening || end < opening.length || !FOOTER.test(prompt.slice(end + CLOSING.length))) return null;
  const parts = prompt
    .slice(opening.length, end)
    .replace(/\r?\n$/, "")
    .split(BETWEEN);
  const sender = /\bname="([^"]*)"/.exec(attributes) ?? /\bfrom="([^"]*)"/.exec(attributes);
  // The desktop app escapes what it carries, and says so.
  return { sender: sender?.[1] ?? null, parts: attributes.includes(' encoded="1"') ? parts.map(decoded) : parts };
}

/** The same for a text as we posted it and as a hook reports it, whatever Claude Code escaped or tidied on the way. */
export const fingerprint = (text: string): string => sha256(text.replace(/[\s\\\p{C}]/gu, ""));
