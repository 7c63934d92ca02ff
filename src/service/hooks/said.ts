// What a model has said in a turn, for telling whether it has passed something on.

/** Markdown, line wrapping and punctuation do not count as changes. */
const gist = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** Chinese has no spaces, so there each character counts. */
const wordsOf = (text: string): string[] =>
  text.toLowerCase().match(/\p{Script=Han}|[^\P{L}\p{Script=Han}]{3,}|\p{N}+/gu) ?? [];

const MOST_OF = 0.6;

export class Said {
  readonly text: string;
  readonly #gist: string;
  readonly #words: ReadonlySet<string>;

  constructor(text: string) {
    this.text = text;
    this.#gist = gist(text);
    this.#words = new Set(wordsOf(text));
  }

  /** Word for word. */
  has(text: string): boolean {
    return this.#gist.includes(gist(text));
  }

  /** Word for word, or reworded a little. */
  hasMostOf(text: string): boolean {
    const words = wordsOf(text);
    return this.has(text) || words.filter((word) => this.#words.has(word)).length > MOST_OF * words.length;
  }

  /** As a question's number, which holds in any language: after the mark or "question", or at the head of a line. */
  numbers(number: number, mark: string): boolean {
    const text = this.text.replace(/[*_`]/g, "").replaceAll(mark, "#");
    const after = String.raw`(?:#|\bquestions?|\bq|第|問題)\s*${number}(?!\d)`;
    return new RegExp(String.raw`${after}|^[^\p{N}\n]{0,12}${number}[.):、]\s`, "imu").test(text);
  }
}
