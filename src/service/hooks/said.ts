// What a model has said in a turn, for telling whether it has passed something on.

/** Markdown, line wrapping and punctuation do not count as changes. */
const gist = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** Chinese has no spaces, so there each character counts. */
const wordsOf = (text: string): string[] =>
  text.toLowerCase().match(/\p{Script=Han}|[^\P{L}\p{Script=Han}]{3,}|\p{N}+/gu) ?? [];

const isChinese = (text: string): boolean => /\p{Script=Han}/u.test(text);

const MOST_OF = 0.6;
const SOME_OF = 0.2;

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

  #shareOf(text: string): number {
    const words = wordsOf(text);
    return this.has(text) ? 1 : words.filter((word) => this.#words.has(word)).length / Math.max(words.length, 1);
  }

  /** Word for word, or reworded a little. */
  hasMostOf(text: string): boolean {
    return this.#shareOf(text) > MOST_OF;
  }

  /** It may be a summary of the text. In another language we cannot tell, and take it that it is. */
  touchesOn(text: string): boolean {
    return this.#shareOf(text) > SOME_OF || isChinese(text) !== isChinese(this.text);
  }

  /** After the mark or a word such as "question". */
  namesQuestion(number: number, mark: string): boolean {
    const text = this.text.replace(/[*_`]/g, "").replaceAll(mark, "#");
    return new RegExp(String.raw`(?:#|\bquestions?|\bq|第|問題)\s*${number}(?!\d)`, "iu").test(text);
  }

  hasNumber(number: number): boolean {
    return this.#words.has(String(number));
  }
}
