// Reads a reply that was written by hand: words, then tool calls that each begin with a line such as `@Bash npm test`.
import { TOOL_PREFIX } from "../claude/hook-replies.ts";
import { messageOf } from "../project/files.ts";
import { call, type Step, say } from "../stage/steps.ts";

export const REPLY_SYNTAX = `Plain text ends the turn. A line that begins with @ begins a tool call, which runs to the next such line:
  Words, if any, come before the calls.
  @tool {"any": "JSON, on one line or more"}     (a team tool by its short name; no JSON for no arguments)
  @Bash a command, unescaped, on one line or more
  @Write path
  the file's content, unescaped
  @Edit path
  <<<<<<<
  old text
  =======
  new text
  >>>>>>>
  @Read path      (likewise @Skill name, @Glob pattern, @Grep pattern, @ToolSearch query)
Write @@word for a line that really begins with @word.`;

const CALL = /^@([a-z][\w-]*)(?:[ \t]+|$)/i;
const EDIT = /^(.+)\n<{7}\n([\s\S]*?)\n={7}\n(?:([\s\S]*?)\n)?>{7}$/;

function readWrite(body: string): object {
  const [path = "", ...lines] = body.split("\n");
  if (!path.trim()) throw new Error("@Write needs a path on its own line, and then the content.");
  return { file_path: path.trim(), content: lines.map((line) => `${line}\n`).join("") };
}

function readEdit(body: string): object {
  const [, path, before, after = ""] = EDIT.exec(body) ?? [];
  if (!path || /^<{7}$/m.test(after))
    throw new Error("@Edit needs a path, and then one block: <<<<<<<, old text, =======, new text, >>>>>>>.");
  return { file_path: path.trim(), old_string: before, new_string: after };
}

const oneLine = (argument: string) => (body: string) => {
  if (!/^.+$/.test(body.trim())) throw new Error(`Give the ${argument} on one line. Words go before the calls.`);
  return { [argument]: body.trim() };
};

/** The tools whose arguments can be written without JSON. */
const plainForms: Record<string, (body: string) => object> = {
  Bash: (body) => ({ command: body.trim() }),
  Write: readWrite,
  Edit: readEdit,
  Read: oneLine("file_path"),
  Skill: oneLine("skill"),
  Glob: oneLine("pattern"),
  Grep: oneLine("pattern"),
  ToolSearch: oneLine("query"),
};

function readArguments(name: string, body: string): object {
  const plainForm = plainForms[name];
  if (plainForm && !/^\s*\{\s*["}]/.test(body)) return plainForm(body);
  if (body.trim() === "") return {};
  if (!body.trim().startsWith("{")) throw new Error(`@${name} takes a JSON object. Words go before the calls.`);
  try {
    return JSON.parse(body) as object;
  } catch (error) {
    throw new Error(`The JSON of @${name} is not valid: ${messageOf(error)}. Words go before the calls.`);
  }
}

function readCall([first = "", ...rest]: readonly string[], tools: readonly string[]): Step {
  const [head = "", name = ""] = CALL.exec(first) ?? [];
  const tool = [TOOL_PREFIX + name, name].find((it) => tools.includes(it));
  if (!tool) {
    const known = tools.map((it) => it.replace(TOOL_PREFIX, "")).join(", ");
    throw new Error(`There is no tool "${name}". For text, write @@${name}. The tools are: ${known}.`);
  }
  return call(tool, readArguments(name, joined([first.slice(head.length), ...rest])));
}

const joined = (lines: readonly string[]): string =>
  lines
    .map((line) => line.replace(/^@(?=@[a-z])/i, ""))
    .join("\n")
    .trimEnd();

/** `tools` are the full names of those that may be called. It throws what the writer needs to be told. */
export function readReply(text: string, tools: readonly string[]): Step[] {
  // Claude Code would only ask again.
  if (text.trim() === "") throw new Error("The reply is empty. It is read from stdin.");
  const sections: string[][] = [[]];
  for (const line of text.split(/\r?\n/)) {
    if (CALL.test(line)) sections.push([]);
    sections.at(-1)?.push(line);
  }
  const [opening = [], ...calls] = sections;
  const words = joined(opening).replace(/^\s*\n/, "");
  return [...(words ? [say(words)] : []), ...calls.map((lines) => readCall(lines, tools))];
}
