import MarkdownIt, { type Token } from "markdown-it";
import cjkFriendly from "markdown-it-cjk-friendly";
import { type ComponentChildren, h } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Quote } from "../../api/desk-reads.ts";
import { commonWords } from "../words/common.ts";
import { Button } from "./controls.tsx";
import { Verbatim } from "./copy.tsx";

/**
 * Only what cannot change the words. Escapes, entities and references drop characters, and with `link` off an
 * address is always shown as it is, never behind a label.
 */
const markdown = new MarkdownIt("zero", { linkify: true })
  .enable(["list", "fence", "table", "heading", "blockquote", "hr", "newline", "backticks", "emphasis", "linkify"])
  .use(cjkFriendly);
markdown.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
markdown.validateLink = (url) => /^https?:\/\//i.test(url);
markdown.normalizeLinkText = (url) => url;

const withoutLinks = new MarkdownIt("zero").enable(["backticks", "emphasis"]).use(cjkFriendly);

/** Longer text is shown plain, which takes no time. */
const LONGEST = 20_000;

export type Steps = { ticks: readonly number[]; onTick(step: number, isDone: boolean): void };

type Node = { token: Token; children: Node[] };

function treeOf(tokens: readonly Token[]): Node[] {
  const open: Node[][] = [[]];
  for (const token of tokens) {
    const node = { token, children: token.children ? treeOf(token.children) : [] };
    if (token.nesting < 0) open.pop();
    else open.at(-1)?.push(node);
    if (token.nesting > 0) open.push(node.children);
  }
  return open[0] ?? [];
}

/** In __init__.py, 2**10 to 2**20 and a glob's double stars, the marks are part of the words. So are single stars, always. */
function isBold(nodes: readonly Node[], index: number): boolean {
  const [before, node, after] = [nodes[index - 1], nodes[index], nodes[index + 1]];
  const outside = (before?.token.content.slice(-1) ?? "") + (after?.token.content.charAt(0) ?? "");
  const inside = node?.children.map((child) => child.token.content).join("") ?? "";
  // Chinese has no spaces to set bold text apart.
  const isWithinWord = /[\w/]/.test(outside) && /^[ -~]*$/.test(inside);
  return node?.token.markup === "**" && !isWithinWord && !/^\/|\/$/.test(inside);
}

/** Builds elements, never HTML, so nothing that a session wrote can be anything but text. */
function draw(nodes: readonly Node[], steps: Steps | undefined, counter = { step: 0 }): ComponentChildren[] {
  return nodes.map(({ token, children }, index) => {
    const inner = () => draw(children, steps, counter);
    const { type, tag, content, markup } = token;
    if (type === "inline") return inner();
    if (type === "fence") return h(Verbatim, { text: content.replace(/\n$/, ""), title: token.info.trim() });
    if (type === "heading_open") {
      // Further down, one # is as likely to begin a comment in a script.
      const isHeading = markup !== "#" || token.map?.[0] === 0;
      return isHeading ? h("p", { class: "heading" }, inner()) : h("p", null, "# ", inner());
    }
    if (type === "text" && index === 0 && /^\[[ x]\] /.test(content))
      return (content[1] === "x" ? "☑" : "☐") + content.slice(3);
    // A label stays beside its address, and never hides it.
    if (type === "text" && nodes[index + 1]?.token.tag === "a") return content.replace(/\[([^[\]]+)\]\($/, "$1 (");
    if (type === "code_inline") return h("code", null, content);
    if (tag === "br" || tag === "hr") return h(tag, null);
    if (tag === "a")
      return h("a", { href: String(token.attrGet("href")), target: "_blank", rel: "noopener noreferrer" }, inner());
    if (tag === "em" || (tag === "strong" && !isBold(nodes, index))) return [markup, inner(), markup];
    if (tag === "table") return h("div", { class: "table", tabIndex: 0 }, h("table", null, inner()));
    if (tag === "li") {
      // A list's own numbers may be those of questions, and need not run on.
      const value = token.info === "" ? undefined : Number(token.info);
      return h("li", { value, class: steps && "step" }, steps ? drawStep(children, steps, counter) : inner());
    }
    return token.nesting === 0 ? content : token.hidden ? inner() : h(tag, null, inner());
  });
}

function drawStep([first, ...rest]: readonly Node[], steps: Steps, counter: { step: number }) {
  const step = counter.step++;
  return (
    <>
      <label>
        <input
          type="checkbox"
          checked={steps.ticks.includes(step)}
          onChange={(event) => steps.onTick(step, event.currentTarget.checked)}
        />
        <span>{first?.token.tag === "p" ? draw(first.children, steps, counter) : step + 1}</span>
      </label>
      {draw(first && first.token.tag !== "p" ? [first, ...rest] : rest, steps, counter)}
    </>
  );
}

/** Null where the parser would drop something: deep nesting, or a row wider than its header. */
function parse(text: string): Node[] | null {
  const tokens = text.length > LONGEST ? [] : markdown.parse(text, {});
  const size = (all: string) => all.replace(/[^\p{L}\p{N}]/gu, "").length;
  const kept = tokens.map(({ content, info }) => content + info).join("");
  return size(kept) >= size(text) && tokens.length > 0 ? treeOf(tokens) : null;
}

/** What a member wrote. With `steps`, the items of its lists can be ticked. */
export function Prose({ text, steps }: { text: string; steps?: Steps | undefined }) {
  const tree = useMemo(() => parse(text), [text]);
  return tree ? <div class="prose">{draw(tree, steps)}</div> : <div class="prose exact">{text}</div>;
}

/** One line that a member wrote, for where there is no room for lists or links. */
export function Inline({ text }: { text: string }) {
  const line = text.replace(/(?<!\S)#{2,6} /g, "");
  const nodes = treeOf(line.length > LONGEST ? [] : (withoutLinks.parseInline(line, {})[0]?.children ?? []));
  return nodes.length > 0 ? draw(nodes, undefined) : text;
}

export const Quoted = ({ of: { text, isMarkdown } }: { of: Quote }) =>
  isMarkdown ? <Prose text={text} /> : <p class="exact">{text}</p>;

const FOLDS_PAST = { characters: 700, lines: 12 };

/** For quotes and summaries, of which a long one would push all else off the screen. A question or a reply is never folded. */
export function Folding({ of: quote }: { of: Quote }) {
  const t = commonWords.value;
  const [isOpen, setOpen] = useState(false);
  const { text } = quote;
  if (text.length <= FOLDS_PAST.characters && text.split("\n").length <= FOLDS_PAST.lines) return <Quoted of={quote} />;
  return (
    <div>
      <div class={isOpen ? "" : "folded"} onFocusIn={() => setOpen(true)}>
        <Quoted of={quote} />
      </div>
      <Button look="quiet" onClick={() => setOpen(!isOpen)}>
        {isOpen ? t.less : t.more}
      </Button>
    </div>
  );
}

export const FoldingProse = ({ text }: { text: string }) => <Folding of={{ text, isMarkdown: true }} />;
