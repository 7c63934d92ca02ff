import type { Effect } from "../acts.ts";
import { Args } from "../shell/args.ts";
import type { Call } from "../shell/call.ts";
import type { Harm } from "../stakes.ts";

export type Verdict = Effect | Harm | "pass";

/** For what a pattern cannot say. `rest` holds the operands after the matched ones. No verdict means: try the next row. */
export type Judge = (rest: readonly string[], args: Args, call: Call) => Verdict | undefined;

/**
 * `rows` are tried in order, and the first verdict counts. A row's pattern is a list of steps:
 *
 * - `push|p` is the next operand, in either spelling. `*` stands for any characters.
 * - `...` passes over any number of operands, and `$` allows no more.
 * - `-f|--force` needs one of those flags, anywhere. `!-n` needs its absence.
 *
 * The empty pattern fits every use of the program.
 */
export type Program = {
  /** The flags that take a value. Needed only where a value could be taken for an operand that matters. */
  valued?: string;
  /** The flags that make it a dry run, besides the usual ones. */
  dry?: string;
  rows: Readonly<Record<string, Verdict | Judge>>;
};

/** A key lists the names of programs that behave alike. */
export type World = Readonly<Record<string, Program>>;

type PatternPart = RegExp | "..." | "$";
type Pattern = { steps: PatternPart[]; needs: string[]; forbids: string[] };

const patterns = new Map<string, Pattern>();

function compile(source: string): Pattern {
  const pattern: Pattern = { steps: [], needs: [], forbids: [] };
  for (const step of source.split(" ").filter(Boolean)) {
    if (step.startsWith("-")) pattern.needs.push(step.replaceAll("|", " "));
    else if (step.startsWith("!")) pattern.forbids.push(step.slice(1).replaceAll("|", " "));
    else if (step === "..." || step === "$") pattern.steps.push(step);
    else pattern.steps.push(new RegExp(`^(?:${step.replace(/[.+]/g, "\\$&").replaceAll("*", ".*")})$`, "is"));
  }
  patterns.set(source, pattern);
  return pattern;
}

/** No subcommand is longer, or stands later. The limits keep matching cheap on huge input. */
const LONGEST_STEP = 200;
const LAST_STEP = 64;

/** The position after the operands that fit. */
function follow(steps: readonly PatternPart[], args: Args, at: number): number | undefined {
  const [step, ...later] = steps;
  if (step === undefined) return at;
  const operand = args.operands[at];
  if (step === "$") return operand ? undefined : at;
  if (!operand || at > LAST_STEP) return undefined;
  if (step === "...") return follow(later, args, at) ?? follow(steps, args, at + 1);
  const here = step.test(operand.value.slice(0, LONGEST_STEP)) ? follow(later, args, at + 1) : undefined;
  return here ?? (args.doubtful.has(at) && !READS.test(operand.value) ? follow(steps, args, at + 1) : undefined);
}

/** Such a word is the subcommand, not a flag's value, as in `git --no-pager log push`. */
const READS = /^(?:log|show|diff|grep|get|list|ls|view|describe|status|search|info|run|exec|build|test)$/;

export function judge(program: Program, call: Call): Verdict | undefined {
  const args = new Args(call.words, program.valued, isCmdlet(call));
  if (program.dry && args.has(program.dry)) return "pass";
  for (const [source, row] of Object.entries(program.rows)) {
    const { steps, needs, forbids } = patterns.get(source) ?? compile(source);
    if (!needs.every((flags) => args.has(flags)) || forbids.some((flags) => args.has(flags))) continue;
    const end = follow(steps, args, 0);
    if (end === undefined) continue;
    const verdict = typeof row === "function" ? row(args.texts.slice(end), args, call) : row;
    if (verdict) return verdict;
  }
  return undefined;
}

export const isCmdlet = ({ name }: Call): boolean =>
  /^(?:remove|invoke|set|add|new|out|copy|move|rename|clear|export|tee|expand|compress|install|uninstall)-/.test(name);

export const always = (verdict: Verdict | Judge): Program => ({ rows: { "": verdict } });

export const onServer =
  (effect: Effect): Judge =>
  (_rest, _args, call) =>
    call.place === "server" ? effect : undefined;
