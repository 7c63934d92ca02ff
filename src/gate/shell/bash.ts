import {
  type AndOr,
  type Assignment,
  type Command as CommandNode,
  type For,
  forEachChild,
  parse,
  type Redirection,
  type SyntaxNode,
} from "unbash";
import { type Expansion, expandParts, expandWhole, expandWord } from "./bash-words.ts";
import { commandOf, type Reader, type Redirect } from "./call.ts";
import { readRoughly } from "./rough.ts";
import type { Scope } from "./scope.ts";
import { joined, literal, UNSEEN, unseen, type Word } from "./word.ts";

type Context = { scope: Scope; reader: Reader; input: Word | undefined };

/** Runs every simple command in `source` through the reader, and returns the output of the last. */
export function readBash(source: string, scope: Scope, reader: Reader, input?: Word): Word {
  if (nestsTooDeeply(source) || leavesTooMuchOpen(source)) return readRoughly(source, scope, reader);
  const script = parse(source);
  const output = visit(script, { scope, reader, input });
  const broken = script.errors?.reduce((first, error) => Math.min(first, error.pos), source.length);
  // An open quote or bracket swallows what follows it, which the parser then takes for text.
  if (broken !== undefined) readRoughly(source.slice(broken), scope, reader, true);
  return output;
}

const DEEPEST = 32;
const BRACKETS = /[$<>@?*+!]?\(|\)|\\.|'[^'\n(]{0,200}'|"[^"\n(]{0,200}"/g;

/** The parser's time grows much faster than the number of substitutions that are left open. */
function nestsTooDeeply(source: string): boolean {
  const depths: number[] = [];
  for (const [token] of source.matchAll(BRACKETS)) {
    if (token === ")") depths.pop();
    if (!token.endsWith("(") || token.startsWith("\\")) continue;
    const depth = (depths.at(-1) ?? 0) + (token === "(" ? 0 : 1);
    depths.push(depth);
    if (depth > DEEPEST) return true;
  }
  return false;
}

const MOST_HEREDOCS = 5000;

/** The same goes for parameter expansions and heredocs. */
function leavesTooMuchOpen(source: string): boolean {
  /** For each open expansion, the quote that is open inside it. */
  const quotes: string[] = [];
  let heredocs = 0;
  for (const [token] of source.matchAll(/\$\{|[}"']|<<|\\./g)) {
    const quote = quotes.at(-1);
    if (token === "<<") heredocs++;
    else if (token.startsWith("$")) quotes.push("");
    else if (token === quote) quotes[quotes.length - 1] = "";
    else if (quote === "" && token === "}") quotes.pop();
    else if (quote === "" && token.length === 1) quotes[quotes.length - 1] = token;
    if (quotes.length > DEEPEST || heredocs > MOST_HEREDOCS) return true;
  }
  return false;
}

function visit(node: SyntaxNode, context: Context): Word {
  const { scope, reader } = context;
  switch (node.type) {
    case "Command":
      return simpleCommand(node, context);
    case "Pipeline": {
      let { input } = context;
      for (const command of node.commands) {
        input = visit(command, { reader, input, scope: node.commands.length > 1 ? scope.child() : scope });
      }
      return input ?? UNSEEN;
    }
    case "AndOr":
      return andOr(node, context);
    case "Subshell":
    case "Function":
      return visit(node.body, { ...context, scope: scope.child() });
    case "If":
    case "Case":
    case "While":
      scope.maybe((branch) => children(node, { ...context, scope: branch }));
      return UNSEEN;
    case "For":
      return forLoop(node, context);
    case "Redirected": {
      const { redirects, input } = redirections(node.redirects, context);
      reader.run({ ...commandOf([]), redirects }, scope, "bash");
      return visit(node.command, { ...context, input });
    }
    case "CommandExpansion":
    case "ProcessSubstitution":
    case "ArithmeticCommandExpansion":
    case "ParameterExpansion":
      return expansion(context).enter(node);
    default:
      return children(node, context);
  }
}

function children(node: SyntaxNode, context: Context): Word {
  const outputs: Word[] = [];
  forEachChild(node, (child) => {
    outputs.push(visit(child, context));
  });
  if (outputs.length === 1) return outputs[0] ?? UNSEEN;
  const size = outputs.reduce((sum, output) => sum + output.value.length, 0);
  return size > 0 && context.reader.afford(size) ? joined(outputs, "\n") : UNSEEN;
}

const expansion = ({ scope, reader }: Context): Expansion => ({
  scope,
  reader,
  enter: (node) =>
    reader.nested(
      () => node.text,
      scope,
      () => children(node, { reader, scope: scope.child(), input: undefined }),
    ),
});

function andOr(node: AndOr, context: Context): Word {
  const [first, ...rest] = node.commands;
  const before = context.scope.cwd;
  let output = first ? visit(first, context) : UNSEEN;
  /** What follows a `cd` in this list heeds its failure. What follows the list does not, unless `||` deals with it. */
  let unheeded: string | undefined;
  const readRest = (scope: Scope) => {
    for (const command of rest) {
      if (scope.cwd !== before) [unheeded, scope.cwdIfCdFailed] = [before, undefined];
      output = visit(command, { ...context, scope });
    }
  };
  const tests =
    first?.type === "TestCommand" || (first?.type === "Command" && /^(?:\[|test)$/.test(first.name?.text ?? ""));
  const branches = tests || node.operators.includes("||");
  if (branches) context.scope.maybe(readRest);
  else readRest(context.scope);
  if (unheeded !== undefined) context.scope.cwdIfCdFailed = branches ? undefined : unheeded;
  return branches ? { ...UNSEEN, download: output.download } : output;
}

/** What one round of a loop costs besides its text. */
const ROUND = 20;

function forLoop(node: For, context: Context): Word {
  const values = node.wordlist?.flatMap((word) => expandWord(word, expansion(context))) ?? [];
  const each = values.length > 0 && context.reader.afford(values.length * (ROUND + node.body.end - node.body.pos));
  context.scope.maybe((scope) => {
    for (const value of each ? values : [UNSEEN]) {
      scope.set(node.name.value, /[*?]/.test(value.value) ? { ...value, exact: false } : value);
      visit(node.body, { ...context, scope });
    }
  });
  return UNSEEN;
}

function simpleCommand(node: CommandNode, context: Context): Word {
  const { scope, reader } = context;
  const words = (node.name ? [node.name, ...node.args] : []).flatMap((arg) =>
    arg.type === "Word" ? expandWord(arg, expansion(context)) : [assignment(arg, context, true)],
  );
  const env = node.prefix.flatMap((item) =>
    item.type === "Assignment" ? [assignment(item, context, !node.name)] : [],
  );
  const { redirects, input } = redirections(node.redirects, context);
  return reader.run({ words, env, redirects, input }, scope, "bash");
}

function assignment(node: Assignment, context: Context, lasts: boolean): Word {
  const items = node.value.type === "Word" ? [node.value] : node.value.elements;
  const whole = joined(
    items.map((item) => expandWhole(item, expansion(context))),
    "\n",
  );
  const value = node.value.type === "Word" ? whole : unseen(node.name, whole.value);
  if (lasts) context.scope.set(node.name, node.append || node.index ? UNSEEN : value);
  return joined([literal(`${node.name}=`), value]);
}

function redirections(nodes: readonly Redirection[], context: Context) {
  const redirects: Redirect[] = [];
  let { input } = context;
  for (const node of nodes) {
    if (node.type === "HereDoc") {
      input = node.body.parts ? expandParts(node.body.parts, expansion(context)) : literal(node.body.text);
    } else if (node.target) {
      const target = expandWhole(node.target, expansion(context));
      if (node.type === "HereString") input = target;
      else if (!node.operator.endsWith("&") || !/^(?:\d+-?|-)$/.test(target.value)) {
        redirects.push({ target, writes: node.operator.includes(">"), appends: node.operator.includes(">>") });
      }
    }
  }
  return { redirects, input };
}
