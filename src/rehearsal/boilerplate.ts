// Claude Code puts its own long notes and our hooks' notes into the same block. Only what is known to be its own is
// taken out, so a new version can add noise but cannot hide anything of ours.
import { TOOL_PREFIX } from "../claude/hook-replies.ts";

const ATTRIBUTION = /<system-reminder>\nAttribution for git commits[\s\S]*?<\/system-reminder>/;

/** How its paragraphs begin. */
const OPENINGS = [
  "# Environment\nYou have been invoked",
  "You are powered by the model",
  "Available agent types for the Agent tool",
  "When you launch multiple agents",
];

const DEFERRED_TOOLS = "The following deferred tools are now available";
const SKILLS = "The following skills are available";

function oursIn(paragraph: string, previous = ""): string {
  const lines = paragraph.split("\n");
  if (OPENINGS.some((opening) => paragraph.startsWith(opening))) return "";
  if (previous.startsWith(SKILLS)) return lines.filter((line) => line.startsWith("- chief:")).join("\n");
  if (!paragraph.startsWith(DEFERRED_TOOLS)) return paragraph;
  const ours = lines.filter((line) => line.startsWith(TOOL_PREFIX) || line === "SendMessage");
  return ours.length > 0 ? [lines[0], ...ours].join("\n") : "";
}

export function withoutBoilerplate(text: string): string {
  const paragraphs = text.replace(ATTRIBUTION, "").split("\n\n");
  return paragraphs
    .map((paragraph, index) => oursIn(paragraph, paragraphs[index - 1]))
    .filter(Boolean)
    .join("\n\n")
    .trim();
}
