import type { ParameterExpansionPart, SyntaxNode, Word as WordNode, WordPart } from "unbash";
import type { Reader } from "./call.ts";
import type { Scope } from "./scope.ts";
import { atHome, variable } from "./variables.ts";
import { fields, joined, literal, shownAs, unseen, type Word } from "./word.ts";

/** `enter` reads the commands below a node, and returns their output. */
export type Expansion = { scope: Scope; reader: Reader; enter(node: SyntaxNode & { text: string }): Word };

const MOST_ALTERNATIVES = 32;
const SPLIT = new Set(["SimpleExpansion", "ParameterExpansion", "CommandExpansion"]);

/** As one word, the way an assignment or a redirection takes it. */
export function expandWhole(node: WordNode, context: Expansion): Word {
  return withTilde(node, node.parts ? expandParts(node.parts, context) : literal(node.value), context);
}

/** As arguments: with braces multiplied out and unquoted expansions split. */
export function expandWord(node: WordNode, context: Expansion): Word[] {
  const { parts } = node;
  if (parts?.length === 1 && SPLIT.has(parts[0]?.type ?? "")) return fields(expandParts(parts, context));
  if (!parts?.some((part) => part.type === "BraceExpansion")) return [expandWhole(node, context)];
  let results: Word[][] = [[]];
  for (const part of parts) {
    const word = expandPart(part, context);
    const choices = part.type === "BraceExpansion" && word.exact ? word.value.slice(1, -1).split(",") : [];
    if (choices.length > 1 && choices.length * results.length <= MOST_ALTERNATIVES) {
      results = results.flatMap((start) => choices.map((choice) => [...start, literal(choice)]));
    } else for (const start of results) start.push(word);
  }
  return results.map((pieces) => withTilde(node, joined(pieces), context));
}

const withTilde = (node: WordNode, word: Word, { scope, reader }: Expansion): Word =>
  /^\{?~/.test(node.text) ? atHome(word, scope, reader) : word;

export const expandParts = (parts: readonly WordPart[], context: Expansion): Word =>
  joined(parts.map((part) => expandPart(part, context)));

function expandPart(part: WordPart, context: Expansion): Word {
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
    case "Glob":
      return literal(part.value);
    case "DoubleQuoted":
    case "LocaleString":
      return expandParts(part.parts, context);
    case "BraceExpansion":
      return part.parts ? joined([literal("{"), expandParts(part.parts, context), literal("}")]) : literal(part.text);
    case "SimpleExpansion":
      return variable(part.text.slice(1), part.text, context.scope, context.reader) ?? unseen(part.text);
    case "ParameterExpansion":
      return expandParameter(part, context);
    case "CommandExpansion":
      return shownAs(part.text, context.enter(part));
    case "ProcessSubstitution":
      return { ...unseen(part.text, "/dev/fd/63"), download: context.enter(part).download };
    case "ExtendedGlob":
      context.enter(part);
      return literal(part.operator === "!" ? "*" : part.text);
    case "ArithmeticExpansion":
      context.enter(part);
      return unseen(part.text);
  }
}

function expandParameter(part: ParameterExpansionPart, context: Expansion): Word {
  const { operation, text } = part;
  const { scope, reader } = context;
  const known = part.prefix ? undefined : variable(part.parameter, text, scope, reader);
  if (!operation && !part.index) return known ?? unseen(text);
  if (operation?.type === "Default" && /[-=]/.test(operation.operator)) {
    const fallback = reader.nested(
      () => text,
      scope,
      () => expandWhole(operation.operand, context),
    );
    return known ?? unseen(text, fallback.value);
  }
  context.enter(part);
  const keepsStart = !operation || operation.operator.includes("?") || operation.operator === "%";
  return unseen(text, keepsStart ? known?.value : undefined);
}
