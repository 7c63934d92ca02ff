// What a prompt's own text says about it. The transcript and the prompt hook both read it here, so that they agree.
import { type Mail, mailIn } from "./envelope.ts";
import { withoutHostText } from "./host-text.ts";

/**
 * `text` is without the host's additions and Claude Code's wrapping. Nothing in a `bare` prompt says who sent it, and
 * only the transcript can.
 */
export type Prompt = { text: string } & (
  | { form: "bare" }
  | ({ form: "mail" } & Mail)
  /** What another session started this one with, through the app. */
  | { form: "task" }
  /** A host's or Claude Code's own notice. Its text is empty if it was all the host's additions. */
  | { form: "notice" }
);

const TASK = /^\s*(?:Task|Background) \(from the session that started this one\):/;
/** An envelope is here too: one that cannot be read as mail is still nobody's typing. */
const NOTICE =
  /^\s*(?:Another Claude session sent a message:\s*)?<(?:task-notification>\s*<|(?:scheduled-task|(?:cross-session|agent|teammate)-message) [\w-]+=")/;

/** `texts` are its content blocks. A hook gets them joined into one. */
export function readPrompt(texts: readonly string[]): Prompt {
  const own = texts.flatMap((text) => {
    const rest = withoutHostText(text);
    return rest === text || rest.trim() ? rest : [];
  });
  const text = own.join("\n");
  const mail = mailIn(text);
  if (mail) return { form: "mail", text: mail.parts.join("\n"), ...mail };
  if (TASK.test(text)) return { form: "task", text };
  if (NOTICE.test(text) || (own.length < texts.length && !text.trim())) return { form: "notice", text };
  const command = commandIn(text);
  // What a host appends to a command ends up among its arguments.
  return { form: "bare", text: withoutPasteTags(command === null ? text : withoutHostText(command)) };
}

/** As it was handed to Claude Code, with whatever a host added. */
export const asGiven = (text: string): string => withoutPasteTags(commandIn(text) ?? text);

const COMMAND =
  /^(?:<command-message>[^<]*<\/command-message>\s*)?<command-name>([^<\n]*)<\/command-name>(?:\s*<command-message>[^<]*<\/command-message>)?(?:\s*<command-args>([\s\S]*)<\/command-args>)?$/;

/** A skill command, which the transcript has in tags. */
function commandIn(text: string): string | null {
  const command = COMMAND.exec(text);
  return command && `${command[1]} ${command[2] ?? ""}`.trimEnd();
}

const MOST_PASTES = 100;

function withoutPasteTags(text: string): string {
  // Each tag that is never closed costs a search to the end.
  if (text.split('<pasted_content id="', MOST_PASTES + 2).length > MOST_PASTES + 1) return text;
  return text.replace(
    /(^\n\n)?<pasted_content id="(\w+)">\r?\n([\s\S]*?)\r?\n<\/pasted_content id="\2">(\n+$)?/g,
    (_all, _lead, _id, pasted: string) => pasted,
  );
}
