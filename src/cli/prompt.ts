import { createInterface } from "node:readline";

/** One line from the owner's terminal. Null if they pressed Ctrl-C or Ctrl-D. */
export async function askLine(question: string): Promise<string | null> {
  const lines = createInterface({ input: process.stdin, output: process.stdout, prompt: `\n${question} ` });
  lines.on("SIGINT", () => lines.close()).prompt();
  const { value, done } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  return done ? null : value;
}
