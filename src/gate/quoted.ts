// The stretches of a question's prose that may be shell commands.

const MOST = 20;

const quotations = [
  /```[^\n`]*\n([^`]+)```/g,
  /`([^`\n]+)`/g,
  // Without marks, only where the sentence says that it is run, or it begins with a program that no prose would.
  /(?:\brun(?:ning)?|執行):? *["'「]?([\w./][ -~]*?)(?=["'」?;,]|\.(?:\s|$)|[^ -~]|$)/gi,
  /\b((?:git|gh|npm|pnpm|yarn|cargo|docker|kubectl|terraform|rm) [ -~]*?)(?=["'`?;,]|\.(?:\s|$)|[^ -~]|$)/g,
];

export function quotedCommands(text: string): string[] {
  const found = quotations.flatMap((pattern) => [...text.matchAll(pattern)].map(([, command = ""]) => command.trim()));
  return [...new Set(found)].slice(0, MOST);
}
