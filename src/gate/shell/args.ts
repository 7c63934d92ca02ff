import { literal, setOf, sliced, type Word } from "./word.ts";

/** A command's words as flags and operands. Lists of flags are written with spaces between. */
export class Args {
  readonly operands: Word[] = [];
  /** The positions of operands that follow a flag unknown to us, and so may really be its value. */
  readonly doubtful = new Set<number>();
  readonly #flags = new Map<string, Word[]>();

  /** `valued` lists the flags that take a value. A cmdlet's flags ignore case, so they are kept in lower case. */
  constructor(words: readonly Word[], valued = "", cmdlet = false) {
    const takesValue = setOf(valued);
    let waiting: string | undefined;
    let afterFlag = false;
    let ended = false;
    for (const word of words.slice(1)) {
      const { value } = word;
      if (waiting !== undefined) {
        this.#add(waiting, word);
        waiting = undefined;
      } else if (ended || !/^-./.test(value)) {
        if (afterFlag) this.doubtful.add(this.operands.length);
        this.operands.push(word);
        afterFlag = false;
      } else {
        ended = value === "--";
        const name = this.#flag(word, takesValue, cmdlet);
        if (name !== undefined && takesValue.has(name)) waiting = name;
        afterFlag = name !== undefined && waiting === undefined && !ended;
      }
    }
  }

  /** Returns the flag that the next word could be the value of. */
  #flag(word: Word, takesValue: ReadonlySet<string>, cmdlet: boolean): string | undefined {
    const typed = cmdlet ? word.value.toLowerCase() : word.value;
    const cut = typed.indexOf(cmdlet ? ":" : "=");
    const name = cut < 0 ? typed : typed.slice(0, cut);
    if (!cmdlet && !name.startsWith("--") && !takesValue.has(name)) {
      for (let at = 1; /[a-z\d]/i.test(typed.charAt(at)); at++) {
        const letter = `-${typed.charAt(at)}`;
        this.#add(letter);
        if (!takesValue.has(letter)) continue;
        if (at + 1 === typed.length) return letter;
        this.#add(letter, sliced(word, at + 1));
        return undefined;
      }
    }
    this.#add(name, cut < 0 ? undefined : sliced(word, cut + 1));
    return cut < 0 ? name : undefined;
  }

  #add(name: string, value?: Word): void {
    const values = this.#flags.get(name) ?? [];
    if (value) values.push(value);
    this.#flags.set(name, values);
  }

  has(flags: string): boolean {
    return flags.split(" ").some((flag) => this.#flags.has(flag));
  }

  values(flags: string): Word[] {
    return flags.split(" ").flatMap((flag) => this.#flags.get(flag) ?? []);
  }

  value(flags: string): string | undefined {
    return this.values(flags).at(-1)?.value;
  }

  get texts(): string[] {
    return this.operands.map((word) => word.value);
  }
}

export const orHere = (paths: readonly Word[]): readonly Word[] => (paths.length > 0 ? paths : [literal(".")]);
