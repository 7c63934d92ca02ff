import { Args } from "./args.ts";
import type { Call, Shell, Site } from "./call.ts";
import { executedByFind, filled, foundPaths } from "./find.ts";
import { commandsInCode } from "./inline-code.ts";
import { byName, fields, joined, literal, setOf, sliced, UNSEEN, type Word } from "./word.ts";
import { WRAPPERS, type Wrapper } from "./wrappers.ts";

/** What a call runs in its turn: a command, shell text, or code in another language. */
export type Inner = ({ words: readonly Word[] } | { script: Word; shell: Shell } | { code: Word }) & {
  folder?: Word | undefined;
  place?: Site | undefined;
  env?: readonly Word[];
  /** `$0`, `$1` and so on. */
  parameters?: readonly Word[];
};

type Fitted = Wrapper & { path: string[][] };
const wrappers = new Map<string, Fitted[]>();
for (const [key, wrapper] of Object.entries(WRAPPERS)) {
  const [names = [], ...path] = key.split(" ").map((step) => step.split("|"));
  for (const name of names) wrappers.set(name, [...(wrappers.get(name) ?? []), { ...wrapper, path }]);
}

const isSetting = (word: Word | undefined): boolean => /^[A-Za-z_]\w*=/.test(word?.value ?? "");

function inside({ words, input }: Call, wrapper: Fitted): Inner[] | undefined {
  const [folders, scripts, unless] = [wrapper.folder, wrapper.script, wrapper.unless].map((flags) =>
    setOf(flags ?? ""),
  );
  const valued = setOf(`${wrapper.valued ?? ""} ${wrapper.folder ?? ""} ${wrapper.script ?? ""}`);
  const switches = setOf(wrapper.switches ?? "");
  const env: Word[] = [];
  let folder: Word | undefined;
  let operands = 0;
  let at = 1;
  for (let word = words[at]; word; word = words[++at]) {
    const [flag = ""] = word.value.split("=", 1);
    if (word.value === "--") {
      at++;
      if (operands < wrapper.path.length) return undefined;
      if (operands > wrapper.path.length || wrapper.skip !== 1) break;
      at--;
    } else if (flag.startsWith("-")) {
      if (unless?.has(flag)) return [];
      const takesNext = wrapper.switches ? !switches.has(flag) : valued.has(flag);
      const value = flag !== word.value ? sliced(word, flag.length + 1) : takesNext ? words[++at] : undefined;
      if (value && scripts?.has(flag)) return [{ script: value, shell: "bash", place: wrapper.place }];
      if (folders?.has(flag)) folder = value;
      else if (value && isSetting(value)) env.push(value);
    } else if (operands < wrapper.path.length) {
      if (!wrapper.path[operands++]?.includes(word.value)) return undefined;
    } else if (isSetting(word) && !wrapper.joins) env.push(word);
    else if (operands++ >= wrapper.path.length + (wrapper.skip ?? 0)) break;
  }
  const rest = words.slice(at);
  const common = { folder, env, place: wrapper.place };
  if (!wrapper.joins) return rest.length > 0 ? [{ ...common, words: rest }] : undefined;
  const script = rest.length > 0 ? joined(rest, " ") : input;
  return script && [{ ...common, script, shell: "bash" }];
}

/** The words from the first operand on, and the flags before them. */
function leading(words: readonly Word[], valued: string): { args: Args; rest: readonly Word[] } {
  const takesValue = setOf(valued);
  let at = 1;
  for (let flag = words[at]?.value; flag !== undefined && /^[-+]./.test(flag); flag = words[at]?.value) {
    at += takesValue.has(flag) || (/^-[a-z]+o$/.test(flag) && takesValue.has("-o")) ? 2 : 1;
  }
  return { args: new Args(words.slice(0, at), valued), rest: words.slice(at) };
}

/** A script's path as a command of its own, so that its name is judged. */
const asProgram = ([path = UNSEEN, ...rest]: readonly Word[]): Inner => ({
  words: [path.value.includes("/") ? path : { ...path, value: `./${path.value}` }, ...rest],
});

function shell({ words, input }: Call): Inner[] {
  const { args, rest } = leading(words, "-o -O +o --rcfile");
  const [first] = rest;
  if (args.has("-n --version")) return [];
  if (args.has("-c")) return first ? [{ script: first, shell: "bash", parameters: rest.slice(1) }] : [];
  if (first && !args.has("-s") && !/^(?:-|\/dev\/stdin)$/.test(first.value)) return [asProgram(rest)];
  return input ? [{ script: input, shell: "bash" }] : [];
}

const within = (code: Word): Inner[] => commandsInCode(code).map((script) => ({ script, shell: "bash" }));

function interpreter({ name, words, input }: Call): Inner[] {
  const { args, rest } = leading(words, "-W -X -r -d --require --import --loader");
  if (name === "python" && args.has("-m")) return [{ words: rest }];
  if (args.has(name === "python" ? "-c" : "-e --eval")) return rest[0] ? within(rest[0]) : [];
  if (args.has(name === "php" ? "-r -l" : "-c -E -p -n --print --check --test --version")) return [];
  if (rest.length > 0 && rest[0]?.value !== "-") return [asProgram(rest)];
  return input ? [{ code: input }, ...within(input)] : [];
}

function windowsShell({ words, input }: Call): Inner[] {
  const at = words.findIndex((word) => /^(?:-c|-command|-f|-file|\/\/?[ck])$/i.test(word.value));
  if (/^-f/i.test(words[at]?.value ?? "")) return [asProgram(words.slice(at + 1))];
  const rest = at < 0 ? leading(words, "-ExecutionPolicy").rest : words.slice(at + 1);
  const script = rest.length > 0 ? joined(rest, " ") : input;
  return script ? [{ script, shell: "powershell" }] : [];
}

const SPECIAL = byName<(call: Call) => Inner[]>({
  "sh bash zsh dash ksh ash fish source .": shell,
  "python py node tsx ts-node ruby perl php": interpreter,
  "powershell pwsh cmd": windowsShell,
  "invoke-expression": ({ words, input }) => [
    { script: words.slice(1).at(-1) ?? input ?? UNSEEN, shell: "powershell" },
  ],
  "start-process": ({ words }) => {
    const args = new Args(words, "-filepath -argumentlist -args -verb -workingdirectory -windowstyle", true);
    const [program = UNSEEN, ...rest] = [...args.values("-filepath"), ...args.operands];
    return [{ words: [program, ...[...args.values("-argumentlist -args"), ...rest].flatMap(fields)] }];
  },
  trap: ({ words }) => (words[1] ? [{ script: words[1], shell: "bash" }] : []),
  concurrently: ({ words }) => new Args(words, "-n -c").operands.map((script) => ({ script, shell: "bash" })),
  "xargs parallel": ({ words, input }) => {
    const { args, rest } = leading(words, "-I -n -P -L -d -a -s -E -j -J");
    const listed = rest.findIndex((word) => word.value === ":::");
    const command = listed < 0 ? rest : rest.slice(0, listed);
    const given = listed < 0 ? fields(input ?? UNSEEN) : rest.slice(listed + 1);
    const items = given.map((item) => ({ ...item, exact: false }));
    const marker = args.value("-I -J") ?? (command.some((word) => word.value.includes("{}")) ? "{}" : undefined);
    if (command.length === 0) return [];
    return [{ words: marker === undefined ? [...command, ...items] : filled(command, marker, items) }];
  },
  find: ({ words }) => {
    const found = foundPaths(words);
    return executedByFind(words).map((command) => ({ words: filled(command, "{}", found) }));
  },
  git: ({ words }) => {
    const at = words.findIndex((word, before) => word.value === "foreach" && words[before - 1]?.value === "submodule");
    return at < 0 ? [] : [{ script: joined(leading(words.slice(at), "").rest, " "), shell: "bash" }];
  },
  "yarn pnpm": ({ name, words }) => {
    const nested = words[1]?.value === "workspace" && words.length > 3;
    return nested ? [{ words: [literal(name), ...words.slice(3)] }] : [];
  },
});

export const isWrapper = (name: string): boolean => SPECIAL.has(name) || wrappers.has(name);

export function unwrap(call: Call): Inner[] {
  const special = SPECIAL.get(call.name)?.(call) ?? [];
  if (special.length > 0) return special;
  for (const wrapper of wrappers.get(call.name) ?? []) {
    const inner = inside(call, wrapper);
    if (inner) return inner;
  }
  return [];
}
