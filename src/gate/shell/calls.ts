import type { Where } from "../acts.ts";
import { resolve } from "../paths.ts";
import { guessWrapped } from "../table/index.ts";
import { Args } from "./args.ts";
import { readBash } from "./bash.ts";
import type { Call, Command, Reader, Shell } from "./call.ts";
import { outputOf, savedFiles } from "./output.ts";
import { readPowerShell } from "./powershell.ts";
import { readRoughly } from "./rough.ts";
import { Scope } from "./scope.ts";
import { type Inner, unwrap } from "./unwrap.ts";
import { fields, HOLE, programName, setOf, UNSEEN, unseen, type Word } from "./word.ts";

const DEEPEST = 12;
const GOES_TO = setOf("cd chdir pushd set-location sl push-location");
const GOES_BACK = setOf("popd pop-location");
const SAME_SHELL = setOf("eval invoke-expression builtin command");
/** Variables that say which system a command acts on, and so count even when they were exported earlier. */
const AIMING = ["RAILS_ENV", "NODE_ENV", "APP_ENV", "MIX_ENV", "DATABASE_URL", "PGHOST"];

/** A caller asks several questions about one command, which is read only for the first. */
const lastRead = new WeakMap<Where, { source: string; calls: readonly Call[] }>();

/** Every simple command that `source` would run, in order, with wrappers opened. */
export function callsIn(source: string, where: Where, most = Number.POSITIVE_INFINITY): readonly Call[] {
  const last = lastRead.get(where);
  if (last?.source === source) return last.calls;
  const reader = new CallReader(where, source.length, most);
  reader.script(source, where.shell, new Scope(where.cwd, "here"));
  lastRead.set(where, { source, calls: reader.calls });
  return reader.calls;
}

function innersOf(call: Call): Inner[] {
  const known = unwrap(call);
  return known.length > 0 ? known : guessWrapped(call);
}

class TooMany extends Error {}

const sizeOf = ({ words, env, redirects }: Command): number =>
  Math.max(words.length + env.length + redirects.length, 1);

/** The time to judge a command goes by its words, of which quoted text is one. This stops reading at `most` of them. */
export function hasMoreWordsThan(most: number, source: string, where: Where): boolean {
  try {
    return callsIn(source, where, most).reduce((sum, call) => sum + sizeOf(call), 0) > most;
  } catch (error) {
    if (error instanceof TooMany) return true;
    throw error;
  }
}

class CallReader implements Reader {
  readonly calls: Call[] = [];
  readonly where: Where;
  /** What the command itself has written to files, so that a script it writes and then runs is seen. */
  readonly #files = new Map<string, Word>();
  #wordsLeft: number;
  #budget: number;
  #depth = 0;
  #stopsAtFailure = false;

  constructor(where: Where, size: number, most: number) {
    this.where = where;
    this.#wordsLeft = most;
    this.#budget = 100_000 + 3 * size;
  }

  afford(size: number): boolean {
    if (size > this.#budget) return false;
    this.#budget -= size;
    return true;
  }

  nested(source: () => string, scope: Scope, read: () => Word): Word {
    if (this.#depth > DEEPEST + 1) return UNSEEN;
    this.#depth++;
    try {
      return this.#depth > DEEPEST ? readRoughly(source(), scope, this) : read();
    } finally {
      this.#depth--;
    }
  }

  script(source: string, shell: Shell, scope: Scope, input?: Word): Word {
    if (!this.afford(source.length)) return this.#readOverBudget(source, scope);
    try {
      return shell === "bash" ? readBash(source, scope, this, input) : readPowerShell(source, scope, this);
    } catch (error) {
      if (error instanceof TooMany) throw error;
      // The stack can run out on nesting that the parser does not limit.
      return readRoughly(source, scope, this);
    }
  }

  /** Each wrapper in the text would read all of it again, so only the first two are opened. */
  #readOverBudget(source: string, scope: Scope): Word {
    const depth = this.#depth;
    this.#depth = Math.max(depth, DEEPEST - 1);
    try {
      return readRoughly(source, scope, this);
    } finally {
      this.#depth = depth;
    }
  }

  run(command: Command, scope: Scope, shell: Shell, wrapper?: Call): Word {
    const { cwd, place } = scope;
    const cwdIfCdFailed = this.#stopsAtFailure ? undefined : scope.cwdIfCdFailed;
    const file = (path: Word) => this.#affordable(this.#files.get(resolve(path.value, cwd, this.where)));
    const source = command.redirects.find((redirect) => !redirect.writes)?.target;
    const input = source ? (file(source) ?? unseen(source.text)) : this.#affordable(command.input);
    const name = programName(command.words[0]);
    const exported = AIMING.filter((key) => scope.get(key)).map((key) =>
      unseen(key, `${key}=${scope.get(key)?.value.slice(0, 200)}`),
    );
    const env = [...exported, ...command.env];
    const { words, redirects } = command;
    const call: Call = {
      words,
      redirects,
      env,
      input,
      name,
      cwd,
      cwdIfCdFailed,
      place,
      shell,
      where: this.where,
      wrapper,
    };
    this.#wordsLeft -= sizeOf(call);
    if (this.#wordsLeft < 0) throw new TooMany();
    this.calls.push(call);
    this.#changeScope(call, scope);

    const [program] = command.words;
    const written = program?.value.includes("/") ? file(program) : undefined;
    call.runsDownload = program?.download;
    const inners: Inner[] = written ? [{ script: written, shell: "bash" }] : innersOf(call);
    let output = outputOf(call, file);
    const isShellText = !written || written.download || !/\.(?!sh$|bash$)\w+$/.test(name);
    if (isShellText) for (const inner of inners) output = this.#enter(inner, call, scope);

    const targets = command.redirects.filter((redirect) => redirect.writes).map((redirect) => redirect.target);
    for (const path of [...targets, ...savedFiles(call)]) {
      if (!path.value.startsWith("/dev/")) this.#files.set(resolve(path.value, cwd, this.where), output);
    }
    return output;
  }

  #affordable(word: Word | undefined): Word | undefined {
    return word && !this.afford(word.value.length) ? UNSEEN : word;
  }

  #enter(inner: Inner, call: Call, outer: Scope): Word {
    const scope = inner.place ? new Scope(HOLE, inner.place) : SAME_SHELL.has(call.name) ? outer : outer.child();
    if (inner.folder) scope.cwd = resolve(inner.folder.value, scope.cwd, this.where);
    if ("words" in inner) {
      const env = [...call.env, ...(inner.env ?? [])].slice(-20);
      return this.nested(
        () => inner.words.map((word) => word.text).join(" "),
        scope,
        () => this.run({ words: inner.words, env, redirects: [], input: call.input }, scope, call.shell, call),
      );
    }
    const text = "code" in inner ? inner.code : inner.script;
    if (text.value.trim() === HOLE) call.runsDownload ??= text.download;
    if ("code" in inner || text.value === HOLE) return UNSEEN;
    for (const [at, word] of (inner.parameters ?? []).entries()) scope.set(String(at), word);
    // A hole goes in as a variable that nobody set, and so comes out as a hole again.
    const source = text.value.replaceAll(HOLE, `\${UNSEEN}`);
    const input = text === call.input ? undefined : call.input;
    const first = this.calls.length;
    const output = this.nested(
      () => source,
      scope,
      () => this.script(source, inner.shell, scope, input),
    );
    if (!text.exact) for (const later of this.calls.slice(first)) later.words = later.words.map(guessed);
    return output;
  }

  #changeScope({ name, words, input }: Call, scope: Scope): void {
    if (GOES_BACK.has(name) || (name === "cd" && words[1]?.value === "-")) {
      scope.cwd = scope.earlier.pop() ?? HOLE;
      scope.cwdIfCdFailed = undefined;
    } else if (GOES_TO.has(name)) {
      const folder = new Args(words).texts.find((text) => text !== "/d") ?? this.where.home;
      scope.earlier.push(scope.cwd);
      scope.cwdIfCdFailed = scope.cwd;
      scope.cwd = resolve(folder, scope.cwd, this.where);
    } else if (name === "set") {
      this.#stopsAtFailure ||= new Args(words).has("-e");
    } else if (name === "read" || name === "unset") {
      const [first = UNSEEN] = name === "read" && input ? fields(input) : [];
      for (const variable of new Args(words, "-d -p").texts) scope.set(variable, unseen("…", first.value));
    }
  }
}

const guessed = (word: Word): Word => (word.exact ? { ...word, exact: false } : word);
