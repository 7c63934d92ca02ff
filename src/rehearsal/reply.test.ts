import { expect, test } from "vitest";
import { TOOL_PREFIX } from "../claude/hook-replies.ts";
import { call, say, team } from "../stage/steps.ts";
import { readReply } from "./reply.ts";

const tools = ["Bash", "Read", "Write", "Edit", `${TOOL_PREFIX}read`, `${TOOL_PREFIX}status`];
const edit = (old_string, new_string) => call("Edit", { file_path: "a.js", old_string, new_string });

test.for([
  ["Done.\n\n  - one @ a time\n", [say("Done.\n\n  - one @ a time")]],
  ["@status\n", [team("status")]],
  [
    'Looking.\n@read {\n  "id": "M1"\n}\n@Read a.js',
    [say("Looking."), team("read", { id: "M1" }), call("Read", { file_path: "a.js" })],
  ],
  ['@Bash\necho "$x" \\\n  done\n', [call("Bash", { command: 'echo "$x" \\\n  done' })]],
  ["@Bash { a; b; }", [call("Bash", { command: "{ a; b; }" })]],
  ['@Bash {"command": "ls", "timeout": 5}', [call("Bash", { command: "ls", timeout: 5 })]],
  [
    '@Write a b.json\n{"a": 1}\n\n@@media\n@@ -1 +1\n',
    [call("Write", { file_path: "a b.json", content: '{"a": 1}\n\n@media\n@@ -1 +1\n' })],
  ],
  ["@Edit a.js\n<<<<<<<\n  old\n=======\n  new\n  more\n>>>>>>>\n", [edit("  old", "  new\n  more")]],
  ["@Edit a.js\n<<<<<<<\nold\n=======\n>>>>>>>", [edit("old", "")]],
  ["@@builder is on it", [say("@builder is on it")]],
])("%j is read", ([text, steps]) => {
  expect(readReply(text, tools)).toEqual(steps);
});

test.for([
  [" \n", "empty"],
  ["@stauts", /no tool "stauts".*Edit, read, status/],
  ["@read M1", "takes a JSON object"],
  ["@status {}\nAnd then words", "not valid"],
  ["@Read a.js\nAnd then words", "on one line"],
  ["@Write\ncontent", "needs a path"],
  ["@Edit a.js\nold\nnew", "one block"],
  ["@Edit a.js\n<<<<<<<\na\n=======\nb\n>>>>>>>\n<<<<<<<\nc\n=======\nd\n>>>>>>>", "one block"],
])("%j is refused", ([text, reason]) => {
  expect(() => readReply(text, tools)).toThrow(reason);
});
