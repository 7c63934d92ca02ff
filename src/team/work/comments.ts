// The owner's comments on lines of a commit.

import { isWorker } from "../charter/charter.ts";
import type { Draft, Team } from "../core/draft.ts";
import type { DiffLine, Message } from "../core/records/mail.ts";
import { checkText } from "../core/text.ts";
import type { Typed } from "../core/typed.ts";
import { queueWords } from "../mail/messages.ts";
import { keepWords } from "../mail/words.ts";
import { authorsOf } from "./facts.ts";

/** The commit's author or, with none on the team, `presenter`, who put it before the owner. The chief is the last resort. */
export const whoTakesComments = (team: Team, commit: string, presenter: string): string =>
  [...authorsOf(team, commit), presenter].find((name) => isWorker(team.charter, name)) ?? team.charter.settings.chief;

export const commentsOn = (team: Team, commit: string): Message[] =>
  (team.find("comments", commit)?.messages ?? []).map((id) => team.get("messages", id));

export function comment(team: Draft, input: { line: DiffLine; source: string; presenter: string; typed: Typed }): void {
  const { line, source, presenter, typed } = input;
  checkText("text", typed.text);
  const words = keepWords(team, typed, { kind: "desk" }, team.now).id;
  const message = queueWords(team, whoTakesComments(team, line.commit, presenter), {
    kind: "comment",
    words,
    line,
    source,
  });
  const earlier = team.find("comments", line.commit)?.messages ?? [];
  team.put("comments", { id: line.commit, messages: [...earlier, message.id] });
}
