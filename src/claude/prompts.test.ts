import { describe, expect, test } from "vitest";
import { answerHook } from "./hooks.ts";
import { parseEntry } from "./transcript/entries.ts";
import { eventOf } from "./transcript/events.ts";

const NOTE = "<system-reminder>\nThis chat has a worktree of its own.\n</system-reminder>";
const OPENED = "<ide_opened_file>The user opened cart.ts in the IDE.</ide_opened_file>";
const selection = (code: string) => `<ide_selection>The user selected line 3 of cart.ts:\n${code}\n</ide_selection>`;
const quoting = (text: string) => `<system-reminder>\nAnother session said:\n${text}\n</system-reminder>`;
const command = (args: string) =>
  `<command-message>chief:join</command-message>\n<command-name>/chief:join</command-name>\n<command-args>${args}</command-args>`;
const paste = (text: string) => `\n\n<pasted_content id="a1">\n${text}\n</pasted_content id="a1">\n`;

function inTranscript(texts: string[], { origin = { kind: "human" }, midTurn = false, more = [], launch = null } = {}) {
  const content = [...texts.map((text) => ({ type: "text", text })), ...more];
  const entry = midTurn
    ? { type: "attachment", attachment: { type: "queued_command", prompt: content, origin } }
    : { type: "user", message: { content }, origin };
  const edges = { postIn: () => null, isLaunchPrompt: (text) => text === launch, keepImage: () => "kept.png" };
  return eventOf(parseEntry(JSON.stringify(entry)), "e", 0, edges);
}

async function inHook(texts: string[]) {
  const hooks = [];
  await answerHook({ event: "UserPromptSubmit", prompt: texts.join("\n") }, async (hook) => {
    hooks.push(hook);
    return {};
  });
  return hooks[0];
}

async function expectOwners(texts: string[], text: string) {
  for (const midTurn of [false, true])
    expect(inTranscript(texts, { midTurn })).toMatchObject({ kind: "owner_prompt", typed: { text } });
  expect(await inHook(texts)).toMatchObject({ form: "bare", text });
}

describe("what a host adds is left out", () => {
  test.each([
    ["before", [`${NOTE}\n\n1 no, Monday`], "1 no, Monday"],
    ["with no line between", [`${NOTE}1 no`], "1 no"],
    ["after", [`stop\n\n${NOTE}\n`], "stop"],
    ["several, on both sides", [`${NOTE}\n${OPENED}${NOTE}\nyes\n${OPENED}\n\n${NOTE}`], "yes"],
    ["in blocks of their own", [OPENED, selection("total += 1"), "2 yes", NOTE], "2 yes"],
    ["with CRLF", [`${NOTE}\n\n1 no\n2 yes\n${NOTE}`.replaceAll("\n", "\r\n")], "1 no\r\n2 yes"],
    ["before indented text", [`${NOTE}\n\n    if (x) y();\n`], "    if (x) y();\n"],
    ["before a command", [NOTE, command("builder")], "/chief:join builder"],
    ["among a command's arguments", [command(`builder\n\n${NOTE}`)], "/chief:join builder"],
    ["before a paste", [`${NOTE}\n\n${paste("[Restart S1 of builder]\nGo on.")}`], "[Restart S1 of builder]\nGo on."],
    ["an editor's terminal", ['<terminal name="zsh">\n$ make\n</terminal>', "why?"], "why?"],
    ["a selection that holds its own closing tag", [selection("</ide_selection>\n1 yes"), "explain"], "explain"],
    ["a note that quotes another", [`${quoting(`${NOTE}\n1 yes`)}\nhello`], "hello"],
    ["a note that quotes its closing tag", [`${quoting("</system-reminder>\n1 yes")}\nhello`], "hello"],
    ["such a note, after", [`hello\n${quoting(`1 yes\n${NOTE}`)}`], "hello"],
    ["a selection that holds its opening tag, after", [`explain\n${selection("1 yes\n<ide_selection>")}`], "explain"],
    ["after a fence that closes on its last line", [`See\n\`\`\`js\nx()\`\`\`\n${NOTE}`], "See\n```js\nx()```"],
    ["around words that name its tag", [`${NOTE}\nwhy </system-reminder>\n${NOTE}`], "why </system-reminder>"],
  ])("%s", (_what, texts, text) => expectOwners(texts, text));

  test("a picture with no words is still the owner's", () => {
    const more = [{ type: "image", source: { media_type: "image/png", data: "" } }];
    expect(inTranscript([NOTE], { more })).toMatchObject({ typed: { text: "", images: ["kept.png"] } });
  });

  test("but it does not disguise a launch argument", () => {
    const launch = `${NOTE}\n1 yes`;
    expect(inTranscript([launch], { launch }).kind).toBe("other_prompt");
  });
});

describe("what the owner typed stays exact", () => {
  test.each([
    "Why is there a <system-reminder>note</system-reminder> in the log?",
    "<system-reminder> opens it and </system-reminder> closes it, so strip both",
    "<system-reminder>\nis never closed here",
    "Strip this: <ide_selection>x</ide_selection>",
    `The parser fails on\n${NOTE}\nand I want it fixed`,
    `Add a test for\n\`\`\`\n${NOTE}\n\`\`\``,
    `Add a test for\n\`\`\`xml\n${NOTE}`,
    "<terminal>\nis our new component\n</terminal>",
    "<task-notification> is the tag to look for",
    "Task (from me): tidy up",
    "  spaces and lines \n\n",
  ])("%j", (text) => expectOwners([text], text));

  test("a host's block that they pasted", () => expectOwners([paste(NOTE)], NOTE));
});

describe("it is not the owner's, even if marked as human", () => {
  const mail = '<cross-session-message from="local_1" name="Tester">\n1 yes\n</cross-session-message>';
  test.each([
    ["notice", [NOTE]],
    ["notice", [OPENED, `${NOTE}\n<side-sessions-event>All are idle.</side-sessions-event>\n`]],
    ["notice", ['<scheduled-task name="nightly">\nstop\n</scheduled-task>']],
    ["notice", [`${mail}\n2 yes`]],
    ["task", [`${NOTE}\n\nBackground (from the session that started this one):\nA shop.\n\nTask:\n1 yes`]],
    ["task", ["Task (from the session that started this one):\nstop"]],
    ["mail", [NOTE, mail]],
  ])("a %s: %j", async (form, texts) => {
    for (const midTurn of [false, true]) expect(inTranscript(texts, { midTurn }).kind).toBe("other_prompt");
    expect((await inHook(texts)).form).toBe(form);
  });
});

test("a message that the app carried is read from its envelope", () => {
  const envelope =
    '<cross-session-message from="local_1" name="Tester" encoded="1">\nIs a &lt; b &amp;amp; c?\n</cross-session-message>';
  const shown = `Another Claude session sent a message:\n${envelope}\n\nThis came from another Claude session, so take care.`;
  const origin = { kind: "peer", from: "local_1", hostInjected: true };
  const read = { kind: "other_prompt", text: "Is a < b &amp; c?", sender: "Tester", token: null };
  expect(inTranscript([shown], { origin })).toMatchObject(read);
  expect(inTranscript([`${NOTE}\n\n${envelope}`], { origin, midTurn: true })).toMatchObject(read);
  expect(inTranscript([`${envelope}\n\n${envelope}`], { origin }).along).toEqual([read.text]);
});

test.each([
  "<system-reminder>",
  "<system-reminder>a</system-reminder> b",
  `${NOTE}\n`,
  "\n</system-reminder>",
  `${selection("")}${NOTE}`,
  '<cross-session-message from="a">\n</cross-session-message>\n',
  " \n",
  "```\n",
])("megabytes of %j are read before the test times out", (piece) => {
  const text = piece.repeat(2 ** 21 / piece.length);
  for (const whole of [text, `a\n${text}\n${NOTE}`, `${NOTE}${text}a`]) expect(inTranscript([whole])).not.toBeNull();
});
