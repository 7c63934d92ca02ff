import { renderUnicodeCompact } from "uqr";
import { asEntities, escapeMarkdown, fenced, withoutBlockStart, withoutControls, withoutMarks } from "./safe-text.ts";
import { maskSecrets } from "./secrets.ts";
import { aligned, pipeTable } from "./table.ts";

/** Every string in a block is text, whoever wrote it. Structure and the owner's mark come from the block's kind alone. */
export type Block =
  | { kind: "title" | "heading" | "paragraph" | "quote" | "code"; text: string }
  /** An address to scan. */
  | { kind: "qr"; text: string }
  | { kind: "list"; items: readonly string[] }
  /** The first row is the header. One that `showsMark` holds only what the owner has confirmed. */
  | { kind: "table"; rows: readonly (readonly string[])[]; showsMark?: boolean }
  /** One that needs no answer has a `label` in place of the mark. */
  | { kind: "question"; number: number; text: string; details: readonly string[]; label?: string }
  /** A line of ours that needs an answer. */
  | { kind: "marked"; text: string }
  /** Long text to paste. What is private stays out of the repository. */
  | { kind: "fold"; summary: string; text: string; isPrivate?: boolean };

export const heading = (text: string): Block => ({ kind: "heading", text });
export const paragraph = (text: string): Block => ({ kind: "paragraph", text });
export const quote = (text: string): Block => ({ kind: "quote", text });
export const code = (text: string): Block => ({ kind: "code", text });
export const bullets = (items: readonly string[]): Block => ({ kind: "list", items });

/** `file` is Markdown for the repository, `chat` is Markdown for a model to pass on, and `colour` is a terminal that has it. */
export type Medium = "file" | "chat" | "terminal" | "colour";

export function render(blocks: readonly Block[], medium: Medium, mark: string): string {
  const isFile = medium === "file";
  const isMarkdown = isFile || medium === "chat";
  const clean = (text: string) => (isFile ? maskSecrets(withoutControls(text)) : withoutControls(text));
  const safe = (text: string) => (isFile ? escapeMarkdown(withoutMarks(text, mark)) : withoutMarks(text, mark));
  const flat = (text: string) => clean(text).replace(/\s+/g, " ").trim();
  const line = (text: string) => safe(flat(text));
  const lines = (text: string) =>
    clean(text)
      .trim()
      .split("\n")
      .map((it) => (isFile ? withoutBlockStart(safe(it)) : safe(it)));
  const quoted = (rest: readonly string[], indent = "") => rest.map((it) => `${indent}> ${it}`.trimEnd());
  const hanging = (lead: string, text: string, indent: string) => {
    const [first = "", ...rest] = lines(text);
    // A chat gets the words unescaped, so that they can be passed on exactly, unless they would swallow what follows.
    return [`${lead}${medium === "chat" && lead === "" ? withoutBlockStart(first) : first}`, ...quoted(rest, indent)];
  };
  const verbatim = (text: string) => {
    const body = clean(text)
      .split("\n")
      .map((it) => withoutMarks(it, mark));
    return isMarkdown ? [fenced(body.join("\n"))] : body.map((it) => `    ${it}`.trimEnd());
  };
  const bold = (text: string) => (medium === "colour" ? `\x1b[1m${text}\x1b[22m` : text);

  function linesOf(block: Block): string[] {
    switch (block.kind) {
      case "title":
      case "heading":
        return [isMarkdown ? `${block.kind === "title" ? "#" : "##"} ${line(block.text)}` : bold(line(block.text))];
      case "paragraph":
        return hanging("", block.text, "");
      case "quote":
        return quoted(lines(block.text));
      case "code":
        return verbatim(block.text);
      case "qr": {
        // The colours are set because a code in light on dark, or with no margin, scans badly.
        const rows = renderUnicodeCompact(block.text, { border: 2 }).split("\n");
        return [...rows.map((row) => (medium === "colour" ? `\x1b[97;40m${row}\x1b[0m` : row)), "", line(block.text)];
      }
      case "list":
        return block.items.flatMap((item) => hanging("- ", item, "  "));
      case "table": {
        const rows = block.rows.map((row) => row.map(block.showsMark ? flat : line));
        return isMarkdown ? pipeTable(rows) : aligned(rows).map((row) => row.join("  ").trimEnd());
      }
      case "marked":
        return [`${mark} ${line(block.text)}`];
      case "question":
        return [
          ...hanging(`${block.label ?? mark} ${block.number}. `, block.text, "   "),
          ...block.details.flatMap((detail) => hanging("   - ", detail, "     ")),
        ];
      case "fold":
        if (block.isPrivate && isFile) return [];
        return isMarkdown
          ? [
              `<details><summary>${asEntities(withoutMarks(flat(block.summary), mark))}</summary>`,
              "",
              ...verbatim(block.text),
              "",
              "</details>",
            ]
          : [line(block.summary), "", ...verbatim(block.text)];
    }
  }

  // A heading keeps to what it heads, which saves a line on a small screen.
  return blocks
    .map((block) => ({
      text: linesOf(block).join("\n"),
      gap: ["title", "heading"].includes(block.kind) ? "\n" : "\n\n",
    }))
    .filter(({ text }) => text !== "")
    .map(({ text, gap }, index, all) => (index < all.length - 1 ? text + gap : text))
    .join("");
}
