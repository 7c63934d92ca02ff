// Tells what a person typed from what the desktop app or an editor put around it.
//
// A host adds whole elements on lines of their own, before or after the prompt. So only those count, and only at the
// edges: a tag inside a sentence, in a code fence or between two typed lines is the owner's.

const HOST_TAGS = [
  "system-reminder",
  "side-sessions-event",
  "ci-monitor-event",
  "in-app-browser-context",
  "browser_instruction",
  "ide_opened_file",
  "ide_selection",
  "ide_diagnostics",
].join("|");

/** `terminal` and `browser` are common words, so they count only with the attribute that the editor gives them. */
const OPENING = new RegExp(`<(?:(${HOST_TAGS})(?: [^<>\\n]{0,500})?>|(terminal) name="|(browser) tabGroupId=")`, "y");
const CLOSING = new RegExp(`</(${HOST_TAGS}|terminal|browser)>$`);
const LONGEST_CLOSING = 40;

/** These quote a file or a screen, which may hold their own closing tag. What follows that is still not the owner's. */
const QUOTING = ["ide_selection", "terminal"];

const SPACE = /\s*/y;
const END_OF_ELEMENT = /[ \t]*(?:\r?\n|<|$)/y;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

const tagAt = (text: string, at: number): string | undefined => matchAt(OPENING, text, at)?.slice(1).find(Boolean);

const afterSpace = (text: string, at: number): number => at + (matchAt(SPACE, text, at)?.[0].length ?? 0);

/** Where the host's element that begins at `start` ends. Null if none begins there. */
function endOfElement(text: string, start: number): number | null {
  const tag = tagAt(text, start);
  if (!tag) return null;
  const closing = `</${tag}>`;
  let end: number | null = null;
  for (let at = text.indexOf(closing, start); at >= 0; at = text.indexOf(closing, at + 1)) {
    if (text[at - 1] !== "\n" && !matchAt(END_OF_ELEMENT, text, at + closing.length)) continue;
    end = at + closing.length;
    if (!QUOTING.includes(tag)) break;
  }
  return end;
}

function withoutLeading(text: string): string {
  let start = 0;
  for (let end: number | null = 0; end !== null; end = endOfElement(text, afterSpace(text, end))) start = end;
  if (start === 0) return text;
  // The first typed line keeps its indentation.
  const gap = text.slice(start, afterSpace(text, start));
  return text.slice(start + gap.lastIndexOf("\n") + 1);
}

/** Where the host's element that ends `text` begins. Null if it ends with none. */
function startOfLastElement(text: string): number | null {
  const tag = CLOSING.exec(text.slice(-LONGEST_CLOSING))?.[1];
  const start = tag ? text.lastIndexOf(`\n<${tag}`) + 1 : 0;
  return start > 0 && tagAt(text, start) === tag ? start : null;
}

const endsInFence = (text: string): boolean => (text.match(/^ {0,3}(?:```|~~~)[^`\n]*$/gm)?.length ?? 0) % 2 === 1;

function withoutTrailing(text: string): string {
  let rest = text.trimEnd();
  const whole = rest.length;
  for (let start = startOfLastElement(rest); start !== null; start = startOfLastElement(rest))
    rest = rest.slice(0, start).trimEnd();
  return rest.length === whole || endsInFence(rest) ? text : rest;
}

export const withoutHostText = (text: string): string => withoutTrailing(withoutLeading(text));
