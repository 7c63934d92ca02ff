import type { Site } from "./call.ts";
import { UNSEEN, type Word } from "./word.ts";

/** A shell's folder and variables. */
export class Scope {
  cwd: string;
  place: Site;
  /** Where the shell would still be if its last `cd` had failed, unless it would then not get this far. */
  cwdIfCdFailed: string | undefined;
  /** For `cd -` and `popd`. */
  readonly earlier: string[] = [];
  readonly #variables = new Map<string, Word>();
  readonly #parent: Scope | undefined;

  constructor(cwd: string, place: Site, parent?: Scope) {
    this.cwd = cwd;
    this.place = place;
    this.#parent = parent;
    this.cwdIfCdFailed = parent?.cwdIfCdFailed;
  }

  get(name: string): Word | undefined {
    return this.#variables.get(name) ?? this.#parent?.get(name);
  }

  set(name: string, word: Word): void {
    this.#variables.set(name, word);
  }

  child(): Scope {
    return new Scope(this.cwd, this.place, this);
  }

  /** For code that may or may not run: what it assigns is unknown afterwards. */
  maybe(read: (branch: Scope) => void): void {
    const branch = this.child();
    read(branch);
    for (const name of branch.#variables.keys()) this.set(name, UNSEEN);
    this.cwd = branch.cwd;
  }
}
