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
const CLOSING = new RegExp(`</(?:${HOST_TAGS}|terminal|browser)>$`);
const LONGEST_CLOSING = 40;

/** These quote a file or a screen, which may hold anything. So they run to their last closing tag. */
const QUOTING = ["ide_selection", "terminal"];

const SPACE = /\s*/y;
const END_OF_ELEMENT = /[ \t]*(?:\r?\n|<|$)/y;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

const tagAt = (text: string, at: number): string | undefined => matchAt(OPENING, text, at)?.slice(1).find(Boolean);

const afterSpace = (text: string, at: number): number => at + (matchAt(SPACE, text, at)?.[0].length ?? 0);

/**
 * Where the host's element that begins at `start` ends. Null if none begins there. It may quote a session or a page,
 * and with that its own tags. What follows a quoted closing tag is still not the owner's.
 */
function endOfElement(text: string, start: number): number | null {
  const tag = tagAt(text, start);
  if (!tag) return null;
  const mayQuoteAnything = QUOTING.includes(tag);
  const tags = new RegExp(`</${tag}>|<${tag}[ >]`, "g");
  tags.lastIndex = start + 1;
  let [depth, end]: [number, number | null] = [1, null];
  for (const { 0: found, index } of text.matchAll(tags)) {
    const [beginsLine, after] = [text[index - 1] === "\n", index + found.length];
    if (!found.startsWith("</")) {
      if (mayQuoteAnything) continue;
      if (depth === 0) break;
      if (beginsLine) depth++;
    } else if (beginsLine || (depth > 0 && matchAt(END_OF_ELEMENT, text, after))) {
      end = after;
      if (!mayQuoteAnything) depth = Math.max(0, depth - 1);
    }
  }
  return end;
}

/** The end of all the elements that follow each other from `start` on. It is `start` if there are none. */
function endOfElements(text: string, start: number): number {
  let last = start;
  for (let end: number | null = start; end !== null; end = endOfElement(text, afterSpace(text, end))) last = end;
  return last;
}

function withoutLeading(text: string): string {
  const start = endOfElements(text, 0);
  if (start === 0) return text;
  // The first typed line keeps its indentation.
  const gap = text.slice(start, afterSpace(text, start));
  return text.slice(start + gap.lastIndexOf("\n") + 1);
}

const endsInFence = (text: string): boolean => (text.match(/`{3,}|^ {0,3}~{3,}/gm)?.length ?? 0) % 2 === 1;

/** Each may cost a search to the end of the text. */
const MOST_TRIES = 100;

function withoutTrailing(text: string): string {
  const whole = text.trimEnd();
  if (!CLOSING.test(whole.slice(-LONGEST_CLOSING))) return text;
  let tries = 0;
  for (let at = whole.indexOf("\n<"); at >= 0 && tries < MOST_TRIES; at = whole.indexOf("\n<", at + 1)) {
    if (!tagAt(whole, at + 1)) continue;
    tries++;
    const [typed, end] = [whole.slice(0, at), endOfElements(whole, at)];
    if (endsInFence(typed)) continue;
    if (end === whole.length) return typed.trimEnd();
    at = Math.max(at, end - 1);
  }
  return text;
}

export const withoutHostText = (text: string): string => withoutTrailing(withoutLeading(text));
