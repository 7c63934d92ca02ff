// The repository is looked at before a command starts, but the command's first steps can change what its later ones
// destroy: `mv data old && rm -r old`, or `git stash && git stash drop`.
import { asPattern, resolve, segments, stepsBelow } from "./paths.ts";
import { Args } from "./shell/args.ts";
import type { Call } from "./shell/call.ts";
import { HOLE } from "./shell/word.ts";
import type { Stake } from "./stakes.ts";

/** Beyond these, following every move for every delete would take too long. */
const MOST_MOVES = 50;

const MAKES_FOLDERS = /^(?:mkdir|git|gh|cp|mv|rsync|tar|unzip|new-item)$/;

/** The verbs of git after which a stake of each kind may hold more than it does now. */
const UNSETTLING: Partial<Record<Stake["kind"], RegExp>> = {
  changes: /^(?:add|unstash|unstage)$/,
  reset: /^(?:add|unstash)$/,
  untracked: /^(?:unstash|unstage|untrack)$/,
  branches: /^(?:commit|rename)$/,
  stashes: /^(?:stash|unstash|drop)$/,
};

function verbOf(args: Args): string {
  const [verb = "", next = "push"] = args.texts;
  if (verb === "stash") return { pop: "unstash", drop: "drop", push: "stash", save: "stash" }[next] ?? "";
  if ((verb === "reset" && !args.has("--hard")) || (verb === "restore" && args.has("-S --staged"))) return "unstage";
  if (verb === "rm" && args.has("--cached")) return "untrack";
  return verb === "branch" && args.has("-m -M --move") ? "rename" : verb;
}

export class EarlierSteps {
  readonly #moves: { from: string[]; to: string }[] = [];
  readonly #gitVerbs = new Set<string>();
  readonly #namesMade = new Set<string>();
  #head = "HEAD";

  note(call: Call): void {
    const { name, words, cwd, where, place } = call;
    if (place !== "here") return;
    if (MAKES_FOLDERS.test(name))
      for (const { value } of words)
        for (const step of segments(value)) this.#namesMade.add(step.replace(/\.git$/, ""));
    if (name === "mv" || name === "move-item") {
      const args = new Args(words, "-t --target-directory");
      const typed = [...args.operands, ...args.values("-t --target-directory")];
      const paths = typed.map(({ value }) => resolve(value, cwd, where));
      const to = paths.pop();
      if (to && this.#moves.length < MOST_MOVES) this.#moves.push({ from: this.#withSources(paths, call), to });
    } else if (name === "git") {
      const args = new Args(words, "-C -c");
      const verb = verbOf(args);
      this.#gitVerbs.add(verb);
      const [, target] = args.texts;
      if (/^(?:checkout|switch)$/.test(verb) && target && !args.has("--")) this.#head = target;
    }
  }

  mayHaveMade(folder: string): boolean {
    return this.#namesMade.has(segments(folder).at(-1) ?? "");
  }

  /** Where that came from which has been moved to `path`, or into it. */
  #movesInto(path: string, call: Call): string[] {
    const overlaps = (to: string) => stepsBelow(path, to, call.where) ?? stepsBelow(to, path, call.where);
    return this.#moves.flatMap(({ from, to }) => (overlaps(to) ? from : []));
  }

  #withSources(paths: readonly string[], call: Call): string[] {
    return [...new Set(paths.flatMap((path) => [path, ...this.#movesInto(path, call)]))].slice(0, MOST_MOVES);
  }

  /** The stake as it has to be looked for now. */
  widen(stake: Stake, call: Call): Stake {
    if (stake.kind === "files") {
      const moved = stake.paths.flatMap((path) => this.#movesInto(path, call)).filter((it) => !it.startsWith(HOLE));
      return { ...stake, paths: [...new Set([...stake.paths, ...moved.map(asPattern)])] };
    }
    if (stake.kind === "changes" && stake.mayBeBranch) return stake;
    const verbs = [...this.#gitVerbs];
    const movesBranch = stake.kind === "reset" && stake.to !== "HEAD";
    const isUnsettled =
      verbs.some((verb) => UNSETTLING[stake.kind]?.test(verb)) ||
      (movesBranch && (verbs.includes("commit") || this.#head.includes(HOLE)));
    if (isUnsettled) return { kind: "repository", folder: stake.folder };
    return movesBranch ? { ...stake, from: this.#head } : stake;
  }
}
